"""No ordinary mishap loses a page or undoes a correction."""

import errno
import os
import shutil
import time
from pathlib import Path

import pytest

from readladder.app.commands import adding
from readladder.app.commands.correcting import HidePage, PinPage
from readladder.app.sources import retired
from readladder.crawler.outcome import Reason
from tests.support.commands import add, correct, refresh, restore
from tests.support.domains import corrected, opened, shown, titles, write_rows, write_texts
from tests.support.fetching import article, prose
from tests.support.services.site import Answer, redirect

pytestmark = pytest.mark.usefixtures("unbuilt")


def parked(asked):
    sale = f"Looking for {asked.path}? This domain may be for sale. Ask our brokers for a price."
    return f"<title>{asked.path[1:]}</title><p>{sale}</p>"


def teaser(title):
    return f"<title>{title}</title><p>{prose(title)[0]}</p>"


def edited(text):
    """Too much to be a copy, and too little to be another text."""
    return " ".join("new" if n % 18 == 9 else word for n, word in enumerate(text.split(" ")))


@pytest.fixture
def site(serve, home):
    site = serve({f"/lesson{n}": article(f"lesson{n}") for n in range(14)})
    add(home, "maths", [site.url + path for path in site.routes])
    return site


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (redirect("/"), "redirected to"),
        (lambda asked: redirect(f"/parked?from={asked.path}"), "redirected to"),
        (lambda asked: redirect(f"/barred?from={asked.path}"), "redirected to"),
        (parked, "unrelated text"),
        (lambda asked: teaser(asked.path[1:]), "most of the text is gone"),
        (Answer(status=404), "gone"),
    ],
    ids=["redirected home", "redirected away", "redirected to a bar", "parked", "paywall", "404"],
)
def test_a_site_that_fails_as_a_whole_keeps_its_pages_until_pruned(answer, cause, site, home):
    before = titles(home)
    site.routes = dict.fromkeys(site.routes, answer) | {"/": article("Home"), "/parked": parked}
    site.routes["/barred"] = Answer(article("Sale"), headers={"X-Robots-Tag": "noindex"})
    for _ in range(2):
        changes = refresh(home, "maths")
        ((source, pages, why),) = [(x.source, x.pages, x.cause) for x in changes.held]
        assert (source, pages, changes.stored) == ("127.0.0.1", 14, 0) and cause in why
        assert titles(home) == before
    add(home, "maths", [site.url + path for path in list(site.routes)[:14]])
    assert titles(home) == before
    assert not refresh(home, "maths", prune=True).held
    assert len(retired(home, "maths")) == 14
    restore(home, "maths")
    with opened(home) as store:
        assert all("Ask our brokers" not in store.page(page).text for page in before)


def test_a_few_pages_that_are_sent_to_the_home_page_stay(site, home):
    site.routes |= dict.fromkeys(list(site.routes)[:3], redirect("/")) | {"/": article("Home")}
    assert [held.pages for held in refresh(home, "maths").held] == [3]
    assert len(titles(home)) == 14


def test_a_sites_own_bar_retires_every_page(site, home):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /"
    assert set(refresh(home, "maths").reasons.values()) == {Reason.ROBOTS}
    assert titles(home) == {}


def test_a_site_that_moves_takes_its_corrections_along(site, serve, home):
    correct(home, "maths", [HidePage(f"{site.url}/lesson1")])
    new = serve(site.routes, "127.0.0.1")
    site.routes = {path: redirect(new.url + path) for path in site.routes}
    changes = refresh(home, "maths")
    assert (changes.held, set(changes.reasons.values())) == ([], {Reason.MOVED})
    assert shown(home) == {new.url + path for path in new.routes} - {f"{new.url}/lesson1"}


def test_a_hidden_address_stays_hidden_when_a_refresh_finds_it_rewritten(site, home):
    correct(home, "maths", [HidePage(page := f"{site.url}/lesson1")])
    site.routes["/lesson1"] = parked
    assert [each.id for each in refresh(home, "maths").replaced] == [page]
    assert page not in shown(home)


@pytest.mark.parametrize("status", [301, 302])
def test_a_hidden_page_stays_hidden_where_its_address_leads(status, site, home):
    correct(home, "maths", [HidePage(f"{site.url}/lesson1")])
    site.routes |= {"/lesson1": redirect("/new", status), "/new": parked}
    refresh(home, "maths")
    assert f"{site.url}/new" in titles(home) and len(shown(home)) == 13


def test_files_that_are_cut_short_are_held_by_refresh_and_named_by_add(home, rows, tmp_path):
    add(home, "maths", [folder := write_texts(tmp_path / "notes", rows[:3])])
    correct(home, "maths", [HidePage(str(folder / "p0.txt"))])
    for file in folder.iterdir():
        os.truncate(file, 200)
    assert [each.pages for each in refresh(home, "maths").held] == [3]
    assert [each.cut_short for each in add(home, "maths", [folder]).replaced] == [True] * 3
    assert len(shown(home)) == 2


def test_a_folder_out_of_reach_keeps_its_pages_and_stops_no_other(
    home, rows, tmp_path, monkeypatch
):
    share, other = (write_texts(tmp_path / row["id"], [row]) for row in rows[:2])
    add(home, "maths", [share, other])
    (other / "new.txt").write_text("A quokka.")

    def stat(path, real=Path.stat, **options):
        if path.is_relative_to(share):
            raise OSError(errno.ESTALE, "Stale file handle")
        return real(path, **options)

    monkeypatch.setattr(Path, "stat", stat)
    monkeypatch.setattr(adding, "access", lambda path, _: not Path(path).is_relative_to(share))
    changes = refresh(home, "maths", prune=True)
    assert [each.location for each in changes.skipped] == [str(share / "p0.txt")]
    assert len(shown(home)) == 3


def test_a_name_that_is_not_utf8_costs_only_its_file(home, rows, tmp_path):
    folder = write_texts(tmp_path / "notes", [rows[0], {**rows[1], "id": os.fsdecode(b"caf\xe9")}])
    for changes in (add(home, "maths", [folder]), refresh(home, "maths")):
        assert [each.location for each in changes.skipped] == [str(folder / "caf?.txt")]
    assert len(shown(home)) == 1


@pytest.mark.parametrize("singly", [False, True])
def test_an_empty_mount_point_keeps_its_pages(singly, home, rows, tmp_path):
    folder = write_texts(tmp_path / "drive", rows[:3])
    add(home, "maths", sorted(folder.iterdir()) if singly else [folder])
    shutil.rmtree(folder)
    folder.mkdir()
    (folder / ".DS_Store").touch()
    (held,) = refresh(home, "maths").held
    assert (held.source, held.pages, held.cause) == (str(folder), 3, "the folder is empty")
    assert len(shown(home)) == 3


@pytest.mark.parametrize(("had", "has"), [(1, 0), (9, 0), (9, 2)])
def test_a_rows_file_that_is_cut_short_keeps_its_pages(had, has, home, rows, tmp_path):
    folder = write_texts(tmp_path / "notes", rows[10:])
    write_rows(folder / "rows.jsonl", rows[:had])
    add(home, "maths", [folder])
    write_rows(folder / "rows.jsonl", rows[:has])
    assert [each.pages for each in refresh(home, "maths").held] == [had - has]
    assert len(refresh(home, "maths", prune=True).retired) == had - has


@pytest.mark.parametrize("keys", [("id", "text"), ("text",)], ids=["ids", "no ids"])
@pytest.mark.parametrize("added", [True, False], ids=["added", "only refreshed"])
def test_an_earlier_batch_stays_when_its_files_name_is_reused(keys, added, home, rows, tmp_path):
    rows, file = [{key: row[key] for key in keys} for row in rows], tmp_path / "batch.jsonl"
    add(home, "maths", [write_rows(file, rows[:3])])
    write_rows(file, rows[3:9])
    changes = add(home, "maths", [file]) if added else refresh(home, "maths")
    assert list(changes.earlier_rows.values()) == [3]
    assert not refresh(home, "maths", prune=True).retired
    assert len(shown(home)) == 9


def test_a_row_that_is_deleted_or_edited_goes_and_its_hide_follows(home, rows, tmp_path):
    texts, file = [{"text": row["text"]} for row in rows[:6]], tmp_path / "rows.jsonl"
    add(home, "maths", [write_rows(file, texts)])
    (hidden,) = (key for key, title in titles(home).items() if title[:30] == texts[1]["text"][:30])
    correct(home, "maths", [HidePage(hidden)])
    write_rows(file, [{"text": texts[1]["text"] + " One more."}, *texts[2:]])
    assert len(refresh(home, "maths").retired) == 2
    assert (len(titles(home)), len(shown(home))) == (5, 4)


def numbered(path, rows):
    return write_rows(path, [{**row, "id": n} for n, row in enumerate(rows, 1)])


def test_two_files_that_share_ids_are_refused_by_name(cli, home, rows, tmp_path):
    files = numbered(tmp_path / "a.jsonl", rows[:3]), numbered(tmp_path / "b.jsonl", rows[3:6])
    for sources in (files, [tmp_path]):
        line = cli("add", "maths", *sources).refusal()
        assert "a.jsonl" in line and "b.jsonl" in line and home.names() == []


def test_of_rows_that_share_an_id_the_last_stands_and_that_is_said(home, rows, tmp_path):
    twice = [*rows[:4], {**rows[4], "id": "p0"}]
    changes = add(home, "maths", [file := write_rows(tmp_path / "rows.jsonl", twice)])
    assert [each.reason for each in changes.skipped] == [Reason.ID_TAKEN]
    write_rows(file, [*twice, rows[5]])
    refresh(home, "maths")
    assert titles(home)["p0"] == rows[4]["title"]


def test_corrections_stay_with_a_text_whose_id_is_taken_by_another(home, rows, tmp_path):
    add(home, "maths", [numbered(tmp_path / "b.jsonl", rows[:3])])
    correct(home, "maths", [HidePage("1"), PinPage("2", 6)])
    changes = add(home, "maths", [numbered(tmp_path / "a.jsonl", rows[3:6])])
    assert [each.corrections_left for each in changes.replaced] == [True, True, False]
    assert not refresh(home, "maths").stored
    assert corrected(home) == ([], {})
    restore(home, "maths")
    assert titles(home) == {str(n): row["title"] for n, row in enumerate(rows[:3], 1)}
    assert corrected(home) == (["1"], {"2": 6})


def test_a_refresh_passes_no_correction_to_the_next_row_with_an_id(home, rows, tmp_path):
    add(home, "maths", [file := numbered(tmp_path / "a.jsonl", rows[:3])])
    correct(home, "maths", [HidePage("1"), PinPage("2", 6)])
    numbered(file, rows[3:6])
    changes = refresh(home, "maths", prune=True)
    assert [each.corrections_left for each in changes.replaced] == [True, True, False]
    assert len(shown(home)) == 3


def test_a_revised_row_keeps_its_corrections(home, rows):
    add(home, "maths", rows[:2])
    correct(home, "maths", [HidePage("p0")])
    revised = {**rows[0], "title": "New", "text": rows[0]["text"][:-200] + " Revised."}
    assert add(home, "maths", [revised]).replaced == []
    assert shown(home) == {"p1"}


@pytest.mark.parametrize("how", ["file", "file, edited", "subfolder", "folder", "swap"])
def test_corrections_follow_renamed_files(how, home, rows, tmp_path):
    folder = tmp_path / "notes"
    unit = write_texts(folder / "unit", rows[:9])
    add(home, "maths", [folder])
    hidden, pinned = unit / "p0.txt", unit / "p1.txt"
    correct(home, "maths", [HidePage(str(hidden)), PinPage(str(pinned), 6)])
    if how == "swap":
        hidden.write_text(rows[1]["text"], "utf-8")
        pinned.write_text(rows[0]["text"], "utf-8")
        hidden, pinned = pinned, hidden
    elif how.startswith("file"):
        hidden, pinned = hidden.rename(unit / "z.txt"), pinned.rename(unit / "a.txt")
        for file in (hidden, pinned) if how == "file, edited" else ():
            file.write_text("A new first line.\n\n" + file.read_text("utf-8"), "utf-8")
    else:
        unit = unit.rename(folder / "term")
        if how == "folder":
            unit = folder.rename(tmp_path / "lessons") / "term"
            add(home, "maths", [unit.parent])
            assert len(shown(home)) == 8
        hidden, pinned = unit / hidden.name, unit / pinned.name
    assert not refresh(home, "maths", prune=how == "folder").held
    assert len(titles(home)) == 9
    assert corrected(home) == ([str(hidden)], {str(pinned): 6})


@pytest.mark.parametrize("how", ["refresh", "add", "add the renamed folder"])
def test_corrections_follow_files_that_are_all_renamed_and_edited(how, home, rows, tmp_path):
    add(home, "maths", [folder := write_texts(tmp_path / "notes", rows[:4])])
    hidden, pinned = str(folder / "p0.txt"), str(folder / "p1.txt")
    correct(home, "maths", [HidePage(hidden), PinPage(pinned, 6)])
    shutil.rmtree(folder)
    folder, prefix = (tmp_path / "new", "p") if "folder" in how else (folder, "q")
    new = [{"id": f"{prefix}{n}", "text": edited(row["text"])} for n, row in enumerate(rows[:4])]
    write_texts(folder, new)
    refresh(home, "maths") if how == "refresh" else add(home, "maths", [folder])
    hidden, pinned = (str(folder / f"{prefix}{n}.txt") for n in (0, 1))
    assert corrected(home) == ([hidden], {pinned: 6})
    add(home, "maths", [{**rows[0], "id": "backup"}])
    assert "backup" not in shown(home)


def test_a_hide_follows_a_file_that_is_renamed_and_added_and_then_edited(home, rows, tmp_path):
    add(home, "maths", [folder := write_texts(tmp_path / "notes", rows[:1])])
    correct(home, "maths", [HidePage(str(folder / "p0.txt"))])
    file = (folder / "p0.txt").rename(folder / "new.txt")
    add(home, "maths", [folder])
    file.write_text(edited(rows[0]["text"]), "utf-8")
    assert add(home, "maths", [folder]).stored and not shown(home)


def test_the_copy_of_a_hidden_page_stays_hidden_when_that_page_is_edited(home, rows):
    add(home, "maths", [rows[0], {**rows[0], "id": "copy"}])
    correct(home, "maths", [HidePage("p0")])
    add(home, "maths", [{**rows[0], "text": edited(rows[0]["text"])}])
    assert not shown(home)


def test_a_hide_can_be_taken_back_by_the_name_of_a_copy(home, rows):
    add(home, "maths", [*rows[:2], {**rows[0], "id": "copy"}])
    correct(home, "maths", [HidePage("p0"), HidePage("p1")])
    correct(home, "maths", [HidePage("copy", undo=True)])
    assert shown(home) == {"copy"}


def test_the_copy_of_a_hidden_page_stays_hidden_when_that_page_goes(home, rows, tmp_path):
    file = write_rows(tmp_path / "rows.jsonl", rows[:4])
    add(home, "maths", [file, {**rows[0], "id": "copy", "title": "Copy"}])
    correct(home, "maths", [HidePage("p0")])
    write_rows(file, rows[1:4])
    assert refresh(home, "maths").retired == ["p0"]
    assert "copy" not in shown(home)
    correct(home, "maths", [HidePage("copy", undo=True)])
    assert "copy" in shown(home)


def test_retired_pages_and_their_originals_expire(home, rows, monkeypatch):
    add(home, "maths", rows[:1])
    add(home, "maths", [{**rows[1], "id": "p0"}])
    now = time.time()
    for days, kept in [(89, 1), (91, 0)]:
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 24 * 3600)
        refresh(home, "maths")
        with opened(home) as store:
            (originals,) = store.db.execute("SELECT count(*) FROM originals").fetchone()
        assert (len(retired(home, "maths")), originals) == (kept, kept + 1)
