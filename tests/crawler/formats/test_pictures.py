"""Each format's pictures: where they stand, and what is decoded of them."""

import io
import json
from base64 import b64encode

import docx
import pptx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image as Pillow
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE

from readladder.core.page import Block, Kind, Picture
from readladder.core.settings import ReadingSettings
from readladder.crawler.formats import libreoffice
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.held import held_pictures
from readladder.crawler.pictures.decoding import decoded
from readladder.crawler.pictures.image import DAMAGED, ORNAMENT, Absent, Image
from readladder.crawler.pictures.links import local_name
from tests.support.documents import PROSE, SENTENCES, SETTINGS, html, in_site, page, pdf, read
from tests.support.office import grid, saved, zipped
from tests.support.pictures import BLUE, GREEN, RED, WHITE, colours, halves, pixels
from tests.support.services import require

CM = 360_000
INLINE = f"data:image/png;base64,{b64encode(halves()).decode()}"
TEXT = (72, 760, 11, SENTENCES[0])


def held(data, name):
    """The page, and what is found at each of its links."""
    data = data.encode() if isinstance(data, str) else data
    found = page(data, name)
    links = [each.link for each in found.pictures]
    return found, list(held_pictures(Document(name, data), links, SETTINGS).values())


def slide():
    deck = pptx.Presentation()
    (first := deck.slides.add_slide(deck.slide_layouts[1])).shapes.title.text = "Circles"
    first.placeholders[1].text = SENTENCES[0]
    return deck, first.shapes


def word():
    (document := docx.Document()).add_paragraph(SENTENCES[0])
    document.add_picture(io.BytesIO(halves()))
    return saved(document)


def powerpoint():
    deck, shapes = slide()
    shapes.add_picture(io.BytesIO(halves()), CM, 15 * CM)
    return saved(deck)


def open_document():
    frame = '<frame width="5cm"><image href="Pictures/a.png"/></frame>'
    content = f"<document><body><p>{SENTENCES[0]}{frame}</p></body></document>"
    return zipped({"content.xml": content, "Pictures/a.png": halves()})


def e_book():
    item = '<item id="a" href="text/a.html" media-type="text/html"/><itemref idref="a"/>'
    return zipped(
        {
            "META-INF/container.xml": '<c><r full-path="p.opf"/></c>',
            "p.opf": f"<package>{item}</package>",
            "text/a.html": html(f'{PROSE}<img src="../art/a%20b.png">'),
            "art/a b.png": halves(),
        }
    )


def notebook():
    output = {"output_type": "display_data", "metadata": {}, "data": {"image/png": INLINE[22:]}}
    cell = {"cell_type": "code", "metadata": {}, "source": "plot(x)", "outputs": [output]}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("/a.docx", word),
        ("/a.pptx", powerpoint),
        ("/a.odt", open_document),
        ("/a.epub", e_book),
        ("/a.ipynb", notebook),
        ("/a.html", lambda: html(f'{PROSE}<img src="{INLINE}">')),
        ("/a.md", lambda: f"{SENTENCES[0]}\n\n![]({INLINE})"),
    ],
)
def test_a_file_holds_its_picture_after_its_text(name, make):
    found, (image,) = held(make(), name)
    assert found.blocks[-1].kind is Kind.PICTURE
    assert len(found.pictures[0].link) < 100
    assert colours(image.data) == {RED, BLUE}


def test_what_is_cropped_off_or_covered_is_not_in_the_picture():
    deck, shapes = slide()
    shapes.add_picture(io.BytesIO(halves()), CM, 17 * CM, 2 * CM, CM).crop_right = 0.5
    shapes.add_picture(io.BytesIO(halves()), 9 * CM, 17 * CM, 4 * CM, CM)
    shapes.add_shape(MSO_SHAPE.RECTANGLE, 11 * CM, 17 * CM, 3 * CM, CM)
    _, (cropped, covered) = held(saved(deck), "/a.pptx")
    assert (colours(cropped.data), colours(covered.data)) == ({RED}, {RED, WHITE})


def test_a_chart_keeps_its_figures_and_is_drawn_by_libreoffice(monkeypatch):
    deck, shapes = slide()
    (figures := CategoryChartData()).categories = ["May", "June"]
    figures.add_series("Rain", [12.5, -3])
    shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, CM, 9 * CM, 12 * CM, 8 * CM, figures)
    require(libreoffice.program(), "LibreOffice")
    found, (image,) = held(saved(deck), "/a.pptx")
    assert grid(found) == [["", "Rain"], ["May", "12.5"], ["June", "-3"]]
    assert image.width / image.height == pytest.approx(1.5, 0.05)
    assert len(colours(image.data)) > 1
    monkeypatch.setattr(libreoffice, "program", lambda: None)
    assert "install LibreOffice" in held(saved(deck), "/a.pptx")[1][0].cause


def test_a_pdfs_drawing_stands_between_its_paragraphs_with_its_labels():
    triangle = ["1 0 0 rg 100 600 m 300 600 l 300 700 l f 0 g", (190, 588, 10, "4 cm")]
    logo = "0 0 1 rg 500 780 m 560 780 l 530 830 l f 0 g"
    sheets = [
        [logo, TEXT, *triangle, (72, 540, 11, SENTENCES[1])],
        [logo, (72, 700, 11, "The end.")],
    ]
    found, (image,) = held(pdf(sheets), "/a.pdf")
    assert [block.text for block in found.blocks] == [
        SENTENCES[0],
        "4 cm",
        SENTENCES[1],
        "The end.",
    ]
    assert pixels(image.data).getpixel((image.width - 30, image.height // 2))[0] > 250
    assert image.width / image.height == pytest.approx(204 / 118, 0.05)


def test_a_caption_at_the_top_of_a_sheet_cuts_no_sentence():
    triangle, caption = "1 0 0 rg 100 680 m 300 680 l 300 780 l f 0 g", "Figure 1.2: A red sail"
    sheets = [
        [TEXT, (72, 80, 11, "The wind blows, and the boat goes as fast as")],
        [triangle, (100, 660, 11, caption), (72, 620, 11, "its sail will let it.")],
    ]
    *_, sentence, picture, below = held(pdf(sheets), "/a.pdf")[0].blocks
    assert sentence.text.endswith("as fast as its sail will let it.")
    assert (picture.kind, below.kind, below.text) == ("picture", "caption", caption)


def test_a_picture_that_a_slide_only_links_to_is_missing_alone():
    slide = (deck := pptx.Presentation()).slides.add_slide(deck.slide_layouts[1])
    slide.placeholders[1].text = SENTENCES[0]
    for colour in (RED, GREEN):
        shape = slide.shapes.add_picture(io.BytesIO(halves(colour)), 0, 0, 900_000)
    shape.element.xpath(".//a:blip")[0].attrib.clear()
    causes = {getattr(each, "cause", "")[:16] for each in held(saved(deck), "/a.pptx")[1]}
    assert causes == {"", "the file doesn't"}


def test_a_web_page_keeps_its_figures_and_not_its_furniture():
    body = (
        '<a href="/wiki/File:Leaf.jpg"><img src="data:," data-src="leaf.jpg" width="300"></a>'
        '<img srcset="s.jpg 300w, l.jpg 900w" alt="A root hair">'
        '<img src="site-logo.png"><img src="t.gif" width="1" height="1"><img src="i.png" width=16>'
        '<a href="/shop"><img src="advert.png"></a><div hidden><img src="answer.png"></div>'
    )
    assert page(in_site(PROSE + body)).pictures == [
        Picture("leaf.jpg", 300, credit="/wiki/File:Leaf.jpg"),
        Picture("l.jpg"),
    ]


def test_an_svg_keeps_its_drawing_and_nothing_that_runs_or_loads():
    drawing = (
        '<svg viewBox="0 0 200 100" onload="go()"><script>go()</script><text>Stem</text>'
        '<metadata>Ann</metadata><a href="javascript:go()"><rect width="9" height="9"/></a>'
        '<style>@import "//other.example/a.css";</style><foreignObject><p>x</p></foreignObject>'
        '<image href="file:///etc/passwd"/></svg>'
    )
    for image in (*held(html(PROSE + drawing), "/a.html")[1], decoded(drawing.encode(), SETTINGS)):
        text = image.data.decode()
        assert all(kept in text for kept in ('viewBox="0 0 200 100"', "Stem", "<rect"))
        assert not any(gone in text for gone in ("go()", "Ann", "other", "passwd", "foreign"))


def test_a_photo_is_set_upright_and_scaled_down_without_its_metadata():
    (exif := Pillow.Exif()).update({0x0112: 6, 0x013B: "Ann Artist"})
    image = decoded(halves(size=(4000, 1000), kind="JPEG", exif=exif), SETTINGS)
    assert (image.width, image.height) == (500, 2000)
    assert b"Artist" not in image.data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (halves(size=(1001, 1000)), "max_picture_megapixels"),
        (halves() + bytes(10**6), "max_picture_mb"),
        (halves()[:90], DAMAGED.cause),
        (b"<html>Not found", DAMAGED.cause),
        (halves(size=(32, 32)), ORNAMENT.cause),
    ],
    ids=range(5),
)
def test_a_picture_that_is_not_shown_has_a_cause(data, cause):
    found = decoded(data, ReadingSettings(max_picture_mb=1, max_picture_megapixels=1))
    assert cause in found.cause
    assert bool(cause) == bool(found.cause)


@given(st.sampled_from(["PNG", "JPEG", "GIF", "TIFF", "WEBP"]), st.integers(0, 300), st.binary())
def test_no_damage_to_a_picture_is_an_error(kind, at, noise):
    data = halves(kind=kind)
    damaged = data[:at] + noise + data[at + len(noise) :]
    assert isinstance(decoded(damaged, SETTINGS), Image | Absent)
    assert not read(damaged, "/a.png").pages


@given(st.lists(st.sampled_from(["..", ".", "", "a", "%2e%2e", "\\", "C:"])).map("/".join))
def test_no_link_leads_out_of_its_folder(link):
    name = local_name(link, "unit/page.md") or "a"
    assert ".." not in name.split("/")
    assert not name.startswith("/")


def test_a_block_with_a_picture_is_stored_whole():
    for block in (
        Block(Kind.PICTURE, "", picture=Picture("a.png", 9, credit="/c")),
        Block(Kind.PARAGRAPH, "A cat", underlined=((2, 5),)),
    ):
        assert Block.unpacked(json.loads(json.dumps(block.packed()))) == block
