"""A better reader reaches the pages that are already stored."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from readladder.app.commands.correcting import HidePage
from readladder.app.intake import reading_inputs, rereading
from readladder.app.intake.inputs import Upload
from readladder.app.sources import retired
from readladder.crawler.fetch import results
from readladder.crawler.formats import stamps
from readladder.crawler.formats.documents import Reading, read_document
from readladder.crawler.outcome import Outcome, Reason
from tests.support.commands import add, correct, rebuild, refresh
from tests.support.documents import pdf
from tests.support.domains import opened, shown, titles, write_texts
from tests.support.fetching import article
from tests.support.services.site import Answer


def restamp(monkeypatch, stamp):
    monkeypatch.setattr(stamps, "_stamp", lambda *_: stamp)


def use_reader(monkeypatch, stamp, change):
    def read(document, settings):
        reading = read_document(document, settings)
        return replace(reading, pages=tuple(change(*reading.pages)))

    restamp(monkeypatch, stamp)
    for module in (reading_inputs, rereading, results):
        monkeypatch.setattr(module, "read_document", read)


def test_rebuild_reads_outdated_pages_without_their_sources(
    unbuilt, home, rows, serve, tmp_path, monkeypatch
):
    site, file = serve({"/a": article("A")}), write_texts(tmp_path / "notes", rows[:1]) / "p0.txt"
    add(home, "maths", [file, Upload("b.txt", file), f"{site.url}/a", rows[1]])
    assert rebuild(home, "maths").changes.unchanged == 0
    file.unlink()
    site.log.clear()
    use_reader(monkeypatch, "better", lambda page: [replace(page, title="Mended")])
    changes = rebuild(home, "maths").changes
    assert (changes.stored, changes.unchanged, site.log) == (3, 1, [])
    assert list(titles(home).values()).count("Mended") == 3
    assert retired(home, "maths") == [] and rebuild(home, "maths").changes.unchanged == 0


def test_a_changed_reader_reads_only_its_own_format_again(unbuilt, home, rows, tmp_path):
    folder = write_texts(tmp_path / "notes", rows[:2])
    (folder / "long.pdf").write_bytes(pdf([[(70, 700, 11, "Magnets pull iron nails to them.")]]))
    add(home, "maths", [folder])
    reading = replace(home.settings.reading, part_words=999)  # It bears on PDF files alone.
    changes = rebuild(
        replace(home, settings=replace(home.settings, reading=reading)), "maths"
    ).changes
    assert changes.stored + changes.unchanged == 1


def test_a_page_stays_if_the_new_reader_fails_on_it(unbuilt, home, rows, tmp_path, monkeypatch):
    add(home, "maths", [write_texts(tmp_path / "notes", rows[:1])])
    failure = Outcome("p0.txt", Reason.UNREADABLE)
    restamp(monkeypatch, "worse")
    monkeypatch.setattr(rereading, "read_document", lambda *_: Reading((), failure))
    assert rebuild(home, "maths").changes.skipped == [failure]
    assert len(shown(home)) == 1


def test_a_hidden_document_stays_hidden_when_it_is_cut_anew(
    unbuilt, home, rows, tmp_path, monkeypatch
):
    folder = write_texts(tmp_path / "notes", rows[:2])
    add(home, "maths", [folder])
    correct(home, "maths", [HidePage(str(folder / "p0.txt"))])
    use_reader(
        monkeypatch,
        "in parts",
        lambda page: [replace(page, id=f"{page.id}#{n}", blocks=page.blocks[n::2]) for n in (0, 1)],
    )
    rebuild(home, "maths")
    assert shown(home) == {f"{folder / 'p1.txt'}#{n}" for n in (0, 1)}


def test_refresh_reads_pages_of_format_1_though_their_sources_are_unchanged(
    unbuilt, home, rows, serve, tmp_path, monkeypatch
):
    def page(asked):
        same = asked.headers["If-None-Match"]
        return Answer(status=304) if same else Answer(article("A"), headers={"ETag": '"1"'})

    site = serve({"/a": page})
    add(home, "maths", [write_texts(tmp_path / "notes", rows[:1]), f"{site.url}/a"])
    with closing(sqlite3.connect(home.domain("maths").store)) as db, db:
        db.execute("DELETE FROM provenance")  # A migrated store has none.
    use_reader(monkeypatch, "better", lambda page: [replace(page, title="Mended")])
    assert rebuild(home, "maths").without_original == 2
    assert refresh(home, "maths").stored == 2
    assert refresh(home, "maths").unchanged == 2 and site.log[-1].headers["If-None-Match"]
    with opened(home) as store:
        assert store.originals.lacking() == 0


def test_a_hide_covers_a_copy_that_a_newer_reader_reads(unbuilt, home, rows, tmp_path, monkeypatch):
    file = write_texts(tmp_path / "notes", rows[:1]) / "p0.txt"
    add(home, "maths", [Upload("key.txt", file), rows[1]])
    correct(home, "maths", [HidePage("key.txt")])
    use_reader(monkeypatch, "better", lambda page: [replace(page, blocks=page.blocks * 2)])
    assert add(home, "maths", [Upload("key (1).txt", file)]).stored == 1
    assert len(shown(home)) == 1
