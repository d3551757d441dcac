"""OCR, with the real models."""

import io

import docx
import pytest

from readladder.app.pictures.recognising import STAGE
from readladder.core.page import Role
from readladder.crawler.pictures import ocr
from tests.support.commands import add, rebuild
from tests.support.documents import SENTENCES, pdf
from tests.support.office import saved
from tests.support.pictures import as_file, halves, printed

pytestmark = pytest.mark.skipif(not ocr.is_installed(), reason="the ocr extra is not installed")

SUM = "Then 12 + 7 = 19, and 19 is a prime number."


def scan(*lines):
    sheet = [(72, 780 - 16 * n, 11, line) for n, line in enumerate(lines)]
    return printed(pdf([sheet]))[0].crop((100, 0, 1100, 750))


def pages(home):
    with home.store("d") as store:
        return [store.page(page_id) for page_id in store.page_ids()]


def test_scans_come_after_the_text_is_published_and_survive_a_kill(home, tmp_path, monkeypatch):
    (unit := tmp_path / "unit").mkdir()
    (unit / "a.pdf").write_bytes(
        as_file([scan(*SENTENCES[:2]), scan(SUM).rotate(2, fillcolor=255)])
    )
    (unit / "b.txt").write_text(" ".join(SENTENCES[2:]))
    real, calls = ocr.recognise, []

    def recognise(data):
        assert home.build("d").manifest.pages == 1
        calls.append(data)
        return real(data)

    def kill(stage, done, total):
        if (stage, done, total) == (STAGE, 1, 2):
            raise KeyboardInterrupt

    monkeypatch.setattr(ocr, "recognise", recognise)
    with pytest.raises(KeyboardInterrupt):
        add(home, "d", [unit], progress=kill)
    first = calls[0]
    assert add(home, "d", [unit]).stored == 1
    assert calls.count(first) == 1
    found = pages(home)[0]
    assert " ".join(found.text.split()) == " ".join([*SENTENCES[:2], SUM])
    assert [each.role for each in found.pictures] == [Role.RECOGNISED] * 2


def test_a_photo_on_its_side_is_a_page_and_a_plain_picture_is_none(home, tmp_path, unbuilt):
    (unit := tmp_path / "unit").mkdir()
    (unit / "sheet.jpg").write_bytes(
        as_file([scan(*SENTENCES[:3]).rotate(90, expand=True)], "JPEG")
    )
    (unit / "flag.png").write_bytes(halves())
    (skip,) = add(home, "d", [unit]).skipped
    assert skip.location.endswith("flag.png")
    assert SENTENCES[1] in pages(home)[0].text


def test_a_scan_keeps_its_blanks_and_a_sketch_has_its_words_as_a_caption(home, tmp_path, unbuilt):
    gap = [(72, 760, 11, "A spider has"), "138 759 m 190 759 l S", (194, 760, 11, "legs in all.")]
    table = ["70 700 150 20 re S", (74, 705, 11, "An ant has six legs.")]
    sketch = [(72, 780, 11, "Thorax"), (250, 700, 11, "Abdomen")]
    sheets = [each.crop((100, 0, 1100, 750)) for each in printed(pdf([gap + table, sketch]))]
    (tmp_path / "a.pdf").write_bytes(as_file(sheets))
    add(home, "d", [tmp_path / "a.pdf"])
    assert [(each.kind, each.text) for each in pages(home)[0].blocks if not each.picture] == [
        ("paragraph", "A spider has ____ legs in all."),
        ("paragraph", "An ant has six legs."),
        ("caption", "Thorax; Abdomen"),
    ]


def test_a_scanned_power_is_never_read_as_a_larger_number():
    line = [(72, 760, 11, "It holds 25 x 10"), (150, 765, 7, "4"), (158, 760, 11, "seeds in all.")]
    (found,) = ocr.recognise(as_file([printed(pdf([line]))[0].crop((100, 0, 1100, 750))], "PNG"))
    assert ("25" in found.text, "104" in found.text) == (True, False)


def test_a_thin_strip_is_not_blown_up():
    assert ocr.recognise(halves(size=(6, 900))) == []


def test_the_extra_is_asked_for_and_used_once_it_is_there(home, tmp_path, monkeypatch, unbuilt):
    (document := docx.Document()).add_paragraph(SENTENCES[0])
    document.add_picture(io.BytesIO(picture := as_file([scan(SUM)], "PNG")))
    (unit := tmp_path / "unit").mkdir()
    (unit / "a.docx").write_bytes(saved(document))
    (unit / "b.png").write_bytes(picture)
    with monkeypatch.context() as without:
        without.setattr(ocr, "is_installed", lambda: False)
        assert 'pip install ".[ocr]"' in add(home, "d", [unit]).skipped[0].detail
        assert rebuild(home, "d").changes.unchanged == 0
    assert SUM not in pages(home)[0].text
    rebuild(home, "d")
    assert SUM in pages(home)[0].text
    (tmp_path / "c.docx").write_bytes(saved(document))
    assert add(home, "d", [tmp_path / "c.docx"]).stored == 1
    assert all(SUM in each.text for each in pages(home))
