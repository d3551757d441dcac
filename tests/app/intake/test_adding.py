import random
import shutil

import pytest

from readladder.app.demo import SAMPLE
from readladder.python.api import Domain
from tests.support.commands import add, rebuild, refresh
from tests.support.domains import ids, seen, write_rows, write_texts


@pytest.fixture
def folder(tmp_path, rows):
    return write_texts(tmp_path / "notes", rows[:3])


@pytest.mark.parametrize("concepts", [SAMPLE / "concepts.txt", None], ids=["listed", "extracted"])
def test_a_domain_has_no_memory_of_its_history(concepts, home, rows, tmp_path):
    add(home, "at-once", [write_rows(tmp_path / "all.jsonl", rows)], concepts)
    shuffled = random.Random(0).sample(rows, len(rows))
    drafts = [{**row, "text": row["text"][:300]} for row in shuffled[:5]]
    for number, part in enumerate([drafts, shuffled[20:], shuffled[:20]]):
        add(home, "in-parts", [write_rows(tmp_path / f"{number}.jsonl", part)], concepts)
    assert seen(home, "in-parts") == seen(home, "at-once")
    rebuild(home, "in-parts")
    assert seen(home, "in-parts") == seen(home, "at-once")


def test_a_given_list_replaces_the_domains_and_is_then_kept(home, maths, folder, tmp_path):
    (tmp_path / "two.txt").write_text("Number\nunheard-of thing\n")
    add(home, maths, [folder], tmp_path / "two.txt")
    add(home, maths, [folder])
    number, unheard = Domain(home, maths).concepts()
    assert (number.concept, unheard.concept) == ("Number", "unheard-of thing")
    assert number.pages > 0
    assert (unheard.level, unheard.pages) == (None, 0)


def test_adding_a_folder_again_updates_what_changed(home, folder):
    assert add(home, "notes", [folder]).stored == 3
    with (folder / "p1.txt").open("a") as file:
        file.write("\n\nA quokka counts too.")
    (folder / "p2.txt").unlink()
    changes = add(home, "notes", [folder])
    assert (changes.stored, changes.unchanged, changes.retired) == (1, 1, [])
    assert [hit.path for hit in Domain(home, "notes").search("quokka").hits] == ["p1.txt"]
    assert len(ids(home, "notes")) == 3


def test_refresh_retires_files_that_are_gone_and_says_which(cli, home, folder, rows):
    add(home, "notes", [folder])
    (folder / "p2.txt").unlink()
    (folder / "p9.txt").write_text(rows[9]["text"], encoding="utf-8")
    assert f"Retired {folder / 'p2.txt'}" in cli("refresh", "notes").out
    assert ids(home, "notes") == {str(folder / f"p{number}.txt") for number in (0, 1, 9)}


def test_a_missing_folder_keeps_its_pages_until_it_is_pruned(home, folder):
    add(home, "notes", [folder])
    shutil.rmtree(folder)
    assert [held.source for held in refresh(home, "notes").held] == [str(folder)]
    assert len(ids(home, "notes")) == 3
    assert len(refresh(home, "notes", prune=True).retired) == 3
    assert Domain(home, "notes").search("number").total == 0


def test_a_bad_file_in_a_folder_is_reported_and_the_rest_goes_in(cli, home, folder, rows):
    (folder / "cut.pdf").write_bytes(b"%PDF-1.7\nnothing more")
    lines = write_rows(folder / "more.jsonl", rows[5:7])
    lines.write_text(lines.read_text() + "{oops\n")
    run = cli("add", "notes", folder)
    assert run.code == 0
    assert "cut.pdf" in run.out
    assert "line 3" in run.out
    assert len(ids(home, "notes")) == 5
    assert len(cli("status", "notes", "--skipped", "--json").rows) == 2


def test_a_list_of_urls_in_a_folder_is_not_fetched(home, folder):
    (folder / "links.txt").write_text("http://127.0.0.1:9/a\nhttp://127.0.0.1:9/b\n")
    changes = add(home, "notes", [folder])
    assert [outcome.location for outcome in changes.skipped] == [str(folder / "links.txt")]


def test_reusing_a_file_name_for_the_next_batch_loses_nothing(home, rows, tmp_path):
    for batch in (rows[:2], rows[2:4]):
        add(home, "notes", [write_rows(tmp_path / "batch.jsonl", batch)])
    assert ids(home, "notes") == {"p0", "p1", "p2", "p3"}


def test_copies_become_one_page_and_come_back_when_it_changes(cli, home, maths, rows, tmp_path):
    copy = {**rows[0], "id": "z-copy"}
    assert "duplicate" in cli("add", maths, write_rows(tmp_path / "copy.jsonl", [copy])).out
    assert home.build(maths).duplicates == {"z-copy": "p0"}
    add(home, maths, [write_rows(tmp_path / "new.jsonl", [{"id": "p0", "text": "Moved."}])])
    assert {"z-copy", "p0"} <= ids(home, maths)


def test_sections_may_share_a_url_and_a_title_and_their_labels_are_ignored(home, rows, tmp_path):
    sections = [{**row, "url": "https://a.example/", "title": "One"} for row in rows[:2]]
    add(home, "plain", [write_rows(tmp_path / "plain.jsonl", sections)])
    labelled = [{**row, "level": 7} for row in sections]
    add(home, "labelled", [write_rows(tmp_path / "labelled.jsonl", labelled)])
    assert ids(home, "plain") == {"p0", "p1"}
    assert seen(home, "plain") == seen(home, "labelled")
