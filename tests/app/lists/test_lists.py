"""Reading lists over HTTP: what they survive, and what they never show."""

import gzip
import json
import shutil

import pytest

from readladder.app.commands.correcting import BlockHost, HidePage
from readladder.app.storage.writer import writing
from readladder.core.errors import BadInput
from readladder.core.page import page_key
from readladder.webui.pages import list_editing, lists
from tests.support.commands import (
    add,
    correct,
    exclude,
    export_domain,
    import_domain,
    refresh,
    retire,
)
from tests.support.domains import sample_rows, write_rows
from tests.support.serving import home_at, serving, text_at, tree
from tests.support.teacher import Teacher, pupil

GONE = "no longer available"


def names(client, link):
    found = tree(pupil(client, link)).xpath("//ol[@class='texts']/li")
    return [" ".join(each.xpath(".//p")[0].text_content().split()) for each in found]


def markdown(*sections):
    return "# Notes\n\n" + "".join(f"## {heading}\n\n{text}\n\n" for heading, text in sections)


@pytest.fixture(scope="module")
def rows():
    return sample_rows()[:8]


def test_a_list_follows_its_texts_through_renames_and_renumbering(tmp_path, rows):
    home, files = home_at(tmp_path / "home"), tmp_path / "files"
    one, two, three, four, five, six = (row["text"].replace("\n", " ") for row in rows[:6])
    files.mkdir()
    (files / "a.md").write_text(markdown(("Tasks", one), ("Tasks", two), ("End", three)))
    (files / "b.txt").write_text(four)
    (files / "c.txt").write_text(five)
    add(home, "maths", [files])
    keys = {page.path: page.key for page in home.build("maths").catalog}
    with serving(home) as client:
        teacher = Teacher(client, "maths")
        link = teacher.collect(keys["a.md"], 0, 1, 2, title="Week 1")
        teacher.collect(keys["b.txt"])
        teacher.collect(keys["c.txt"])

        later = markdown(("New", six), ("More", rows[6]["text"]), ("Tasks", two), ("Last", three))
        (files / "a.md").write_text(later)
        (files / "b.txt").unlink()
        (files / "moved.txt").write_text(f"{four} That is all.")
        (files / "c.txt").write_text(rows[7]["text"])
        refresh(home, "maths", prune=True)

        shown = names(client, link)
        assert [GONE in each for each in shown] == [True, False, False, False, True]
        assert shown[1:3] == ["Notes: Tasks", "Notes: Last"]
        assert "section=2#s2" in pupil(client, link).text
        sheet = text_at(pupil(client, f"{link}/sheet"))
        kept = [text[-60:].strip() in sheet for text in (one, two, three, four, five, six)]
        assert kept == [False, True, True, True, False, False]
        assert "has changed since you added it" in text_at(client.get(f"{link}/edit"))


def test_what_is_hidden_blocked_or_retired_never_shows_and_can_come_back(tmp_path, rows):
    home = home_at(tmp_path / "home")
    own = write_rows(tmp_path / "own.jsonl", [{**rows[2], "source": "Own"}])
    add(home, "maths", [write_rows(tmp_path / "rows.jsonl", [*rows[:2], rows[4]]), own])
    with serving(home) as client:
        teacher = Teacher(client, "maths")
        link = teacher.collect(page_key("p4"), title="Week 1")
        for row in rows[:3]:
            teacher.collect(page_key(row["id"]))
        assert GONE not in text_at(pupil(client, link))
        correct(home, "maths", [BlockHost("b.example")])
        retire(home, "maths", ["Own"])
        assert text_at(pupil(client, link)).count(GONE) == 2
        exclude(home, "maths", [HidePage("p0")])  # which acts with no new build
        for path in (link, f"{link}/sheet"):
            shown = text_at(pupil(client, path))
            assert shown.count(GONE) == 3
            assert rows[4]["title"] in shown
            for row in rows[:3]:
                assert row["title"] not in shown
                assert row["text"][-40:] not in shown
                assert row["url"] not in pupil(client, path).text
        assert rows[0]["title"] in text_at(client.get(f"{link}/edit"))
        correct(home, "maths", [HidePage("p0", undo=True)])
        assert names(client, link)[1] == rows[0]["title"]


def test_a_list_is_made_during_a_change_and_travels_to_other_servers(copy, tmp_path):
    home = home_at(copy)
    with serving(home) as client, writing(home, "traps") as writer, writer.store.transaction():
        writer.store.set("busy", True)
        link = Teacher(client, "traps").collect(page_key("snare"), title="Wire")
        before = text_at(pupil(client, f"{link}/sheet"))
    assert "creativecommons.org/licenses/by/4.0" in before

    export_domain(home, "traps", file := tmp_path / "traps.gz")
    import_domain(other := home_at(tmp_path / "other"), file)
    for each in other.folder.glob("domains/traps/store.sqlite*"):
        each.unlink()
    shutil.rmtree(other.folder / "locks")
    with serving(home_at(other.folder, read_only=True)) as client:
        files = set(other.folder.rglob("*"))
        assert text_at(pupil(client, f"{link}/sheet")) == before
        assert client.get(f"{link}/edit").status_code == 403
        assert set(other.folder.rglob("*")) == files

    header, rest = gzip.decompress(file.read_bytes()).split(b"\n", 1)
    (faulty := json.loads(header))["lists"][0]["id"] = "../CURRENT"
    file.write_bytes(gzip.compress(json.dumps(faulty).encode() + b"\n" + rest))
    with pytest.raises(BadInput, match="not a whole"):
        import_domain(other, file, "faulty")
    assert other.names() == ["traps"]


def test_a_path_and_three_levels_are_drafted_and_gaps_are_named(copy):
    with serving(home_at(copy)) as client:
        teacher = Teacher(client, "demo")
        detail = client.get("/api/domains/demo/concept", params={"name": "prime number"}).json()
        shown = text_at(pupil(client, teacher.draft("path", concept="prime number")))
        assert all(each["concept"] in shown for each in [*detail["path"], detail])

        found = client.get("/api/domains/traps/search?q=snare").json()["hits"][0]
        level = int(found["level"] + 0.5)
        link = Teacher(client, "traps").draft("mixed", topic="snare", levels=[7, 6, level])
        columns = [
            each.text_content() for each in tree(pupil(client, link)).find_class("groups")[0]
        ]
        assert all("Snares" in each for each in columns)
        teacher.post(tree(client.get(f"{link}/edit")).xpath("//@formaction")[-1], do="remove")
        assert "nothing at this level" in text_at(pupil(client, f"{link}/sheet?group=7"))
        assert pupil(client, f"{link}/sheet?group=9").status_code == 404

        spread = tree(pupil(client, teacher.draft("mixed", topic="prime"))).find_class("groups")[0]
        assert [bool(each.find_class("name")) for each in spread] == [True] * 3

        for topic, levels, why in [
            ("prime", [1, 1, 2], "three different"),
            ("volcanoes", [1, 2, 3], "No page here has “volcanoes”"),
        ]:
            refused = teacher.post("/d/demo/lists/mixed", topic=topic, levels=levels)
            assert why in text_at(refused, status=400)
            assert tree(refused, 400).xpath("//input[@name='topic']/@value") == [topic]


def test_a_text_is_listed_once_and_a_stale_form_does_no_harm(copy, monkeypatch):
    with serving(home_at(copy)) as client:
        teacher = Teacher(client, "traps")
        link = teacher.collect(page_key("trap"), title="<b>Traps")
        for page in ("snare", "snare", "trap"):
            teacher.collect(page_key(page))
        monkeypatch.setattr(lists, "_A_SHEET", 10)
        sheet = pupil(client, f"{link}/sheet")
        assert "no room for this text" in text_at(sheet)
        assert not tree(sheet).xpath("//main//script | //main//img | //h1/b")
        assert "javascript:" not in "".join(tree(sheet).xpath("//@href"))

        first = tree(client.get(f"{link}/edit")).xpath("//@formaction")[0]
        for action in ("up", "remove", "remove", "down"):
            assert teacher.post(first, do=action).status_code == 303
        assert names(client, link) == ["Snares"]
        refused = teacher.post(f"{link}/edit", title=" ", note="Keep me")
        assert "Keep me" in text_at(refused, "//textarea", 400)
        assert pupil(client, link[:-10] + link[-10:].upper()).status_code == 200
        assert pupil(client, "/d/traps/lists/..%2FCURRENT").status_code == 404


def test_only_the_operator_makes_changes_or_sees_which_lists_there_are(client):
    for route in list_editing.router.routes:
        path = route.path.format(domain="demo", key="k", list_id="l", item_id="i")
        assert "Sign in" in text_at(client.request(min(route.methods), path), status=403), path
    assert "Add to a list" not in client.get("/d/demo?q=prime").text
