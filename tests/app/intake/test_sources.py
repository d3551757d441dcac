"""What the operator can add, list, level, take out and bring back."""

import pytest

from readladder.app.builds import building
from readladder.app.builds.pins import groups_of
from readladder.app.commands.correcting import PinSource
from readladder.app.intake.inputs import Upload
from readladder.app.sources import skipped
from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.crawler.outcome import Reason
from readladder.python.api import Domain
from tests.support.commands import add, correct, refresh, restore, retire
from tests.support.domains import corrected, ids, opened, shown, titles, write_rows, write_texts
from tests.support.fetching import JEWELLERY, article, seeded, wiki_on


def given(home):
    """The level that each page's group has."""
    with opened(home) as store:
        return {page: group.level for group, pages in groups_of(store).items() for page in pages}


def listed(home):
    with opened(home) as store:
        return {concept.name: concept.aliases for concept in store.concepts()}


def test_uploads_are_named_by_the_operator_and_never_missing(unbuilt, home, rows, tmp_path):
    files = {
        "../../unit/Cells.md": "# Cells\n\nAll living things are made of cells.",
        "rows.jsonl": '{"text": "A row with no id."}\n',
        "cut.pdf": "%PDF-1.7\nnothing more",
    }
    uploads = [Upload(name, tmp_path / f"tmp{number}") for number, name in enumerate(files)]
    for upload in uploads:
        upload.file.write_text(files[upload.name])
    changes = add(home, "maths", uploads)
    assert [each.location for each in changes.skipped] == ["upload:cut.pdf"]
    assert skipped(home, "maths") == changes.skipped and "/tmp" not in str(changes.skipped)
    for upload in uploads:
        upload.file.unlink()
    assert not refresh(home, "maths", prune=True).retired
    row, cells = sorted(titles(home).items())
    assert row[0].startswith("upload:rows.jsonl#") and cells == ("upload:unit/Cells.md", "Cells")


def test_an_upload_that_takes_anothers_ids_costs_only_those_rows(unbuilt, home, rows, tmp_path):
    clash = [{**rows[1], "id": "p0"}, rows[2]]
    files = write_rows(tmp_path / "a", rows[:1]), write_rows(tmp_path / "b", clash)
    changes = add(home, "maths", [Upload(f"{file.name}.jsonl", file) for file in files])
    assert [each.reason for each in changes.skipped] == [Reason.ID_TAKEN]
    assert titles(home) == {"p0": rows[0]["title"], "p2": rows[2]["title"]}


def test_rows_are_checked_before_anything_is_stored(home):
    with pytest.raises(BadInput, match='Document 2: the row has no "text"'):
        add(home, "maths", [{"Text": "A number."}, {"body": "A number."}])
    assert home.names() == []


def test_a_source_is_listed_retired_and_restored(cli, home, maths, rows, tmp_path):
    folder = write_texts(tmp_path / "notes", [{"id": n, "text": f"A quokka {n}."} for n in "ab"])
    add(home, maths, [folder], level=2)
    notes = next(row for row in cli("sources", maths, "--json").rows if row["name"] == str(folder))
    assert (notes["pages"], notes["given_level"], notes["refreshable"]) == (2, 2, True)
    assert len(cli("sources", maths, "notes", "--json").rows) == 2
    assert "restore maths --change 1" in cli("retire", maths, "notes").out
    assert len(ids(home, maths)) == 40
    assert {row["reason"] for row in cli("restore", maths, "--list", "--json").rows} == {"removed"}
    assert "Restored 2 pages" in cli("restore", maths).out
    assert Domain(home, maths).search("quokka").total == 2
    assert "nothing to restore" in cli("restore", maths).refusal()


@pytest.mark.parametrize("part", ["", "unit", "unit/p0.txt"])
def test_a_refresh_leaves_out_what_was_retired(part, unbuilt, home, rows, tmp_path):
    folder = write_texts(tmp_path / "notes", rows[2:4])
    unit = write_texts(folder / "unit", rows[:2])
    add(home, "maths", [folder])
    gone = retire(home, "maths", [str(folder / part)]).retired
    (unit / "p0.txt").write_text(rows[0]["text"] + " More.", "utf-8")
    assert not refresh(home, "maths").stored
    assert restore(home, "maths", [str(folder / part)]).pages == sorted(gone)
    assert (refresh(home, "maths").stored, len(shown(home))) == (1, 4)


@pytest.mark.parametrize("renamed", ["", "notes/answers", "notes"])
def test_a_retired_folder_stays_out_until_it_is_named(renamed, unbuilt, home, rows, tmp_path):
    folder = write_texts(tmp_path / "notes", rows[:1])
    answers = write_texts(folder / "answers", rows[1:3])
    add(home, "maths", [folder])
    retire(home, "maths", [str(answers)])
    if renamed == "notes":
        answers = (folder := folder.rename(tmp_path / "new")) / "answers"
    elif renamed:
        answers = answers.rename(folder / "new")
    else:
        (answers / "more.txt").write_text("A quokka.")
    assert {each.reason for each in add(home, "maths", [folder]).skipped} == {Reason.REMOVED}
    refresh(home, "maths")
    assert len(shown(home)) == 1
    add(home, "maths", [answers])
    assert not refresh(home, "maths").retired
    assert len(shown(home)) == 1 + len(list(answers.iterdir()))


def test_a_retired_book_stays_out_when_its_file_changes(unbuilt, home, rows, tmp_path):
    add(home, "maths", [file := write_rows(tmp_path / "rows.jsonl", rows[:2])])
    retire(home, "maths", ["a.example"])
    write_rows(file, rows[:4])
    refresh(home, "maths")
    assert shown(home) == {"p1", "p3"}
    restore(home, "maths")
    write_rows(file, rows[:5])
    refresh(home, "maths")
    assert len(shown(home)) == 5


def test_a_retired_part_of_a_site_stays_out_of_its_crawl(unbuilt, home, serve):
    site = serve({"/": article("Home", links=["/old/a"]), "/old/a": article("A")})
    add(home, "maths", [site.url], depth=1)
    retire(home, "maths", [f"{site.url}/old"])
    assert not add(home, "maths", [site.url], depth=1).stored
    assert add(home, "maths", [f"{site.url}/old/a"]).stored == 1
    retire(home, "maths", ["127.0.0.1"])
    assert add(home, "maths", [site.url], depth=1).stored == 2


def test_a_list_that_drops_only_an_alias_says_so(unbuilt, home, rows):
    add(home, "maths", rows[:1], [Concept("prime", ("primtal",))])
    assert add(home, "maths", rows[:1], [Concept("prime")]).concepts.lost == ("primtal",)


def test_a_held_loss_is_reported_with_its_cause_and_cure(cli, home, rows, tmp_path):
    add(home, "maths", [file := write_rows(tmp_path / "rows.jsonl", rows[:2])])
    file.write_text("")
    said = cli("refresh", "maths").out
    assert f"Kept 2 of the 2 pages of {file} (the file has no pages now)" in said
    assert "--prune" in said and len(ids(home, "maths")) == 2


def test_a_page_that_was_off_the_subject_can_be_restored_for_good(home, serve):
    pages = {f"/{n}": article(f"Ring {n}", "ring") for n in range(24)}
    site = serve(pages | {"/gold": article("Gold", "ring", words=JEWELLERY)})
    found = {f"term{n}": list(pages)[n::8] for n in range(8)} | {"ring": ["/gold"]}
    wiki = wiki_on(site, found)
    seeded(home, found, wiki)
    (gold,) = skipped(home, "maths")
    assert gold.reason is Reason.OFF_SUBJECT
    assert restore(home, "maths", [gold.location]).pages == [gold.location]
    seeded(home, found, wiki)
    assert "Gold" in titles(home).values()


def test_rows_that_are_added_again_are_no_longer_listed_as_removed(unbuilt, home, rows):
    add(home, "maths", rows[:1])
    retire(home, "maths", ["documents"])
    assert [each.reason for each in skipped(home, "maths")] == [Reason.REMOVED]
    add(home, "maths", rows[:1])
    assert skipped(home, "maths") == []


def test_one_source_can_be_refreshed_alone(unbuilt, home, rows, tmp_path):
    folders = [write_texts(tmp_path / row["id"], [row]) for row in rows[:2]]
    add(home, "maths", folders)
    for folder in folders:
        (folder / "new.txt").write_text(f"New in {folder.name}.")
    assert refresh(home, "maths", source=str(folders[1])).stored == 1
    assert str(folders[1] / "new.txt") in titles(home)


def test_each_batch_keeps_the_level_that_it_came_with(unbuilt, home, rows, tmp_path):
    for row, level in zip(rows, [2, 6, None], strict=False):
        add(home, "maths", [write_rows(tmp_path / "batch.jsonl", [row])], level=level)
    refresh(home, "maths")
    assert given(home) == {"p0": 2, "p1": 6}


def test_a_folders_level_reaches_its_later_files_and_yields_to_a_pin(unbuilt, home, rows, tmp_path):
    folder = write_texts(tmp_path / "notes", rows[:1])
    add(home, "maths", [folder, rows[9]], level=2)
    unit = write_texts(folder / "unit", rows[1:2])
    refresh(home, "maths")
    first, second = str(folder / "p0.txt"), str(unit / "p1.txt")
    assert given(home) == {first: 2, second: 2, "p9": 2}
    correct(home, "maths", [PinSource(str(unit), 5), PinSource("b.example", 7)])
    assert given(home) == {first: 2, second: 5, "p9": 7}
    correct(home, "maths", [PinSource(str(unit)), PinSource("b.example")])
    assert given(home) == {first: 2, second: 2}


def test_rows_levels_count_on_request(unbuilt, home, rows, tmp_path):
    def written(*levels):
        labelled = [{**row, "level": level} for row, level in zip(rows, levels, strict=False)]
        return write_rows(tmp_path / "rows.jsonl", labelled)

    add(home, "maths", [written(1, "2,5", "hard", 9)])
    assert given(home) == {}
    assert add(home, "maths", [tmp_path / "rows.jsonl"], row_levels=True).rows_without_level == 2
    assert given(home) == {"p0": 1, "p1": 2.5}
    written(1, 3, 4, 9, 5)
    refresh(home, "maths")
    assert given(home) == {"p0": 1, "p1": 3, "p2": 4, "p4": 5}


def test_a_pinned_source_is_placed_at_its_level_on_average(cli, home, maths):
    assert "(20 pages) at level 5" in cli("pin", maths, "--source", "a.example", 5).out
    levels = [page.level for page in Domain(home, maths).pages() if page.source == "a.example"]
    assert sum(levels) / len(levels) == pytest.approx(5, abs=0.05) and len(set(levels)) > 10


def test_many_corrections_make_one_build_or_none(cli, home, maths, monkeypatch):
    builds = []
    monkeypatch.setattr(building, "publish", builds.append)
    assert "no page 'nowhere'" in cli("hide", maths, "p5", "nowhere").refusal()
    assert cli("pin", maths, "p0", 2, "p1", 3.5).code == cli("hide", maths, "p2", "p3").code == 0
    assert corrected(home) == (["p2", "p3"], {"p0": 2, "p1": 3.5})
    assert len(builds) == 2


def test_a_short_list_says_what_it_replaced_and_can_be_taken_back(cli, home, maths, rows, tmp_path):
    before = listed(home)
    (tmp_path / "one.txt").write_text("quokka\n")
    file = write_rows(tmp_path / "one.jsonl", rows[:1])
    said = cli("add", maths, file, "--concepts", "one.txt").out
    assert f"A list of 1 replaced {len(before)} concepts" in said
    assert f"list of {len(before)} concepts" in cli("restore", maths, "--concepts").out
    assert listed(home) == before


def test_concepts_and_aliases_come_and_go_singly(cli, home, rows):
    add(home, "maths", rows[:6])
    extracted = {each.concept for each in Domain(home, "maths").concepts()}
    assert (
        "now a fixed list"
        in cli("add-concept", "maths", "quokka", "--alias", "Q", "--alias", "R").out
    )
    assert extracted and set(listed(home)) == extracted | {"quokka"}
    assert (
        "already names 'quokka'" in cli("add-concept", "maths", "wombat", "--alias", "q").refusal()
    )
    assert "no concept" in cli("remove-concept", "maths", "wombat").refusal()
    assert cli("remove-concept", "maths", "q", min(extracted)).code == 0
    assert listed(home)["quokka"] == ("R",) and min(extracted) not in listed(home)
