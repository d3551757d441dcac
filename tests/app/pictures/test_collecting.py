"""Pictures from folders, uploads, archives and sites, through a domain's life."""

import io
import os
import shutil

import docx
import pytest
from warcio.warcwriter import WARCWriter

from readladder.app.commands.pictures import HidePicture, SetPictures
from readladder.app.intake.inputs import uploads_of
from tests.support.commands import add, export_domain, import_domain, rebuild, refresh, restore
from tests.support.documents import PROSE, SENTENCES, html, pdf
from tests.support.fetching import article, seeded, wiki_on
from tests.support.office import saved, zipped
from tests.support.pictures import BLUE, GREEN, RED, colours, halves
from tests.support.services.site import Answer, redirect
from tests.support.zims import zim_file

pytestmark = pytest.mark.usefixtures("unbuilt")

PNG = {"Content-Type": "image/png"}


def lesson(*links, head=""):
    return html(PROSE + "".join(f'<img src="{link}">' for link in links), head=head)


def shown(home, domain="d"):
    """For each picture of each page, its colours, or else why it is missing."""
    with home.store(domain) as store:
        return [
            colours(store.pictures.image(slot.digest).data) if slot.digest else slot.cause
            for slot in store.pictures.slots()
        ]


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def word_file(*colours):
    (document := docx.Document()).add_paragraph(" ".join(SENTENCES))
    document.add_picture(io.BytesIO(halves(*colours)), 900_000)
    return saved(document)


@pytest.mark.parametrize("way", ["folder", "upload", "zip", "uploaded zip"])
def test_a_page_has_what_came_with_it_and_nothing_else(home, tmp_path, way):
    (outside := tmp_path / "secret.png").write_bytes(halves(GREEN, GREEN))
    links = ("../art/a.png", "/art/a.png", "../../secret.png", outside, "bad.png", "linked.png")
    sheet = '<link rel="stylesheet" href="a_files/s.css">'
    files = {
        "text/a.html": lesson(*links, head=sheet) + '<p class="key">Numbat<img src="key.png">',
        "text/a_files/s.css": ".key { display: none }",
        "text/key.png": halves(GREEN, RED),
        "text/bad.png": halves()[:80],
        "art/a.png": halves(),
    }
    unit = folder_of(tmp_path / "unit", files)
    (unit / "text" / "linked.png").symlink_to(outside)
    (packed := tmp_path / "unit.zip").write_bytes(zipped(files))
    sources = {
        "folder": [unit],
        "upload": uploads_of((f"unit/{name}", unit / name) for name in files),
        "zip": [packed],
        "uploaded zip": uploads_of([("unit.zip", packed)]),
    }
    changes = add(home, "d", sources[way])
    assert (changes.stored, changes.skipped, len(changes.missing_pictures)) == (1, [], 4)
    assert [each for each in shown(home) if isinstance(each, set)] == [{RED, BLUE}] * 2
    with home.store("d") as store:
        assert "Numbat" not in store.page(store.page_ids()[0]).text
        assert store.db.execute("SELECT count(*) FROM pictures").fetchone() == (1,)


def test_a_refresh_follows_a_picture_and_an_unplugged_folder_loses_none(home, tmp_path):
    unit = folder_of(tmp_path / "unit", {"a.html": lesson("a.png"), "a.png": halves()})
    add(home, "d", [unit])
    (unit / "a.png").write_bytes(halves(GREEN))
    os.utime(unit / "a.png", (1, 1))
    refresh(home, "d")
    assert shown(home) == [{GREEN, BLUE}]
    shutil.move(unit, tmp_path / "away")
    rebuild(home, "d")
    assert shown(home) == [{GREEN, BLUE}]
    shutil.move(tmp_path / "away", unit)
    (unit / "a.png").unlink()
    assert len(refresh(home, "d").missing_pictures) == 1
    assert refresh(home, "d").missing_pictures == []


def test_a_reader_that_fails_costs_one_line(home, tmp_path, monkeypatch):
    files = {"a.docx": word_file(RED, BLUE), "b.pdf": pdf([[(72, 700, 11, SENTENCES[0])]])}
    for name in ("pdf.reader.sheet_of", "word.drawings.word_pictures"):
        monkeypatch.setattr(f"readladder.crawler.formats.{name}", lambda *_: [][0])
    changes = add(home, "d", [folder_of(tmp_path / "unit", files)])
    (skip,), (missing,) = changes.skipped, changes.missing_pictures
    assert changes.stored == 1
    assert all("failed on it (IndexError)" in each.detail for each in (skip, missing))


def test_each_version_of_a_file_shows_its_own_picture(home, tmp_path):
    (file := tmp_path / "a.docx").write_bytes(word_file(RED, BLUE))
    add(home, "d", [file])
    file.write_bytes(word_file(GREEN, BLUE))
    add(home, "d", [file])
    assert shown(home) == [{GREEN, BLUE}]
    (document := docx.Document()).add_paragraph("Bees live in a hive, and one queen lays the eggs.")
    file.write_bytes(saved(document))
    change = add(home, "d", [file]).change
    assert shown(home) == []
    restore(home, "d", change=change)
    assert shown(home) == [{GREEN, BLUE}]


def test_a_rebuild_gives_an_older_page_the_pictures_in_its_original(home, tmp_path):
    (file := tmp_path / "a.docx").write_bytes(word_file(RED, BLUE))
    add(home, "d", [file])
    file.unlink()
    with home.store("d") as store:
        store.db.execute("DELETE FROM slots")
        store.db.execute("UPDATE provenance SET stamp = 'Word 2, HTML 2'")
    rebuild(home, "d")
    assert shown(home) == [{RED, BLUE}]


def test_an_export_has_the_pictures_that_readers_get(home, tmp_path):
    files = {"a.html": lesson("a.png", "b.png"), "a.png": halves(), "b.png": halves(GREEN)}
    (other := tmp_path / "b.docx").write_bytes(word_file(GREEN, RED))
    add(home, "d", [folder_of(tmp_path / "unit", files), other])
    with home.store("d") as store:
        hidden = store.pictures.slots()[1].digest
    HidePicture("d", hidden).run(home)
    SetPictures("d", str(other), False).run(home)
    export_domain(home, "d", tmp_path / "d.readladder")
    import_domain(home, tmp_path / "d.readladder", "e")
    rebuild(home, "e")
    assert shown(home, "e") == [{RED, BLUE}, ""]


def test_archives_hold_their_pictures(home, tmp_path):
    pages = {"wiki/Ring": lesson("../art/a%20b.png"), "art/a b.png": ("image/png", halves())}
    with (warc := tmp_path / "a.warc").open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for path, kind, body in [
            ("b.png", "image/png", halves(GREEN)),
            ("", "text/html", lesson("b.png").encode()),
        ]:
            writer.write_record(
                writer.create_warc_record(
                    f"https://a.example/{path}", "resource", io.BytesIO(body), len(body), kind
                )
            )
    add(home, "d", [zim_file(tmp_path / "a.zim", pages, False), warc])
    assert shown(home) == [{RED, BLUE}, {GREEN, BLUE}]


def test_a_crawl_fetches_pictures_last_and_under_its_rules(home, serve):
    inner = serve({"/a.png": Answer(halves(), headers=PNG)}, "127.0.0.2")
    links = ("/moved.png", "/barred/a.png", f"{inner.url}/a.png", "/busy.png")
    site = serve(
        {
            "/robots.txt": "User-agent: *\nDisallow: /barred/",
            "/a": lesson(*links),
            "/b": article("Rings").replace("</article>", '<img src="/moved.png"></article>'),
            "/moved.png": redirect("/a.png"),
            "/a.png": Answer(halves(), headers=PNG),
            "/busy.png": Answer(status=503),
        }
    )
    add(home, "d", [f"{site.url}/a", f"{site.url}/b"])
    assert site.paths[:3] == ["/robots.txt", "/a", "/b"]
    assert (site.paths.count("/a.png"), inner.paths) == (1, [])
    _, barred, private, _, shared = shown(home)
    assert (barred, private[:15], shared) == (
        "barred by robots.txt",
        "private address",
        {RED, BLUE},
    )
    site.routes["/busy.png"] = Answer(halves(GREEN), headers=PNG)
    site.log.clear()
    rebuild(home, "d")
    assert site.paths == []
    refresh(home, "d")
    assert (shown(home)[3], site.paths.count("/a.png")) == ({GREEN, BLUE}, 0)


@pytest.mark.parametrize("most", [0, 1])
def test_seeding_fetches_so_many_pictures_a_page(home_with, serve, most, monkeypatch):
    monkeypatch.undo()  # Seeding reports on its build.
    text = article("Ring", "ring").replace("</article>", '<img src="/a.png"><img src="/b.png">')
    site = serve({"/ring": text, "/a.png": Answer(halves(), headers=PNG)})
    seeded(home_with(pictures_per_page=most), ["ring"], wiki_on(site, {"ring": ["/ring"]}))
    assert [path for path in site.paths if path.endswith(".png")] == ["/a.png"] * most
