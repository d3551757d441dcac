"""A PDF's powers at any height, its line drawings, and a scan's tables."""

import pytest
from PIL import Image, ImageDraw

from readladder.core.page import GAP
from readladder.crawler.formats.documents import Document, read_document
from readladder.crawler.formats.recognised import read_recognised
from readladder.crawler.pictures.image import Recognised
from readladder.crawler.pictures.strokes import as_inked
from tests.support.documents import SENTENCES, SETTINGS, page, pdf
from tests.support.office import grid
from tests.support.pictures import as_file

OPENING = [(72, 760 - 14 * n, 11, text) for n, text in enumerate(SENTENCES[:3])]


@pytest.mark.parametrize("rise", [4, 7, 9, 12])
@pytest.mark.parametrize("drawn_last", [False, True])
def test_a_power_stays_with_its_base(rise, drawn_last):
    start, power = (72, 600, 12, "Work out 5"), (130.5, 600 + rise, 9, "3")
    rest = (139, 600, 12, "and halve the answer.")
    line = [start, rest, power] if drawn_last else [start, power, rest]
    found = page(pdf([[*OPENING, *line]]), "/a.pdf")
    assert found.blocks[-1].text == "Work out 5³ and halve the answer."


def test_a_small_sign_on_the_line_may_be_an_index_and_is_shown_as_printed():
    line = [(72, 600, 12, "Work out a"), (130.5, 600, 9, "3"), (139, 600, 12, "from the rule.")]
    found = page(pdf([[*OPENING, *line]]), "/a.pdf")
    assert f"Work out {GAP} from the rule." in found.text
    assert len(found.pictures) == 1


def strokes(*lines):
    return " ".join("{} {} m {} {} l S".format(*each) for each in lines)


DRAWINGS = {
    "wires": strokes(
        (100, 500, 100, 600), (100, 500, 300, 500), (300, 500, 300, 600), (100, 600, 196, 600),
        (202, 600, 300, 600), (196, 588, 196, 612), (202, 594, 202, 606),
    ),
    "a triangle": "100 500 m 300 500 l 200 620 l h S",
    "an L": "100 500 m 300 500 l 300 560 l 220 560 l 220 620 l 100 620 l h S",
    "axes": "100 620 m 100 500 l 300 500 l S",
    "a bar model": "100 520 200 30 re S 100 550 120 30 re S 220 550 80 30 re S",
    "joined boxes": "170 520 70 30 re S 170 590 70 30 re S 205 550 m 205 590 l S",
}  # fmt: skip


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_line_drawing_with_a_label_in_it_is_a_figure(name):
    found = page(pdf([[*OPENING, DRAWINGS[name], (185, 530, 10, "6 cm")]]), "/a.pdf")
    assert [each.text for each in found.blocks if each.picture] == ["6 cm"]


def test_each_question_stays_above_its_own_drawing():
    asked = [
        f"{name} drew the shape below, so find the size of each angle in it." for name in "ABCD"
    ]
    lines = [(72, 760 - 150 * n, 11, text) for n, text in enumerate(asked)]
    lines += [f"100 {y} m 300 {y} l 200 {y + 80} l h S" for y in (650, 500, 350, 200)]
    blocks = page(pdf([lines]), "/a.pdf").blocks
    assert [each.text for each in blocks] == [text for each in asked for text in (each, "")]


def test_a_rectangle_is_a_figure_if_it_has_measures():
    box, measures = "100 500 200 80 re S", [(185, 488, 10, "6 cm"), (304, 535, 10, "2 cm")]
    assert len(page(pdf([[*OPENING, box, *measures]]), "/a.pdf").pictures) == 1
    assert not page(pdf([[*OPENING, box]]), "/a.pdf").pictures


def test_a_box_with_round_corners_is_no_figure():
    box = (
        "110 500 m 390 500 l 400 500 400 500 400 510 c 400 590 l 400 600 400 600 390 600 c "
        "110 600 l 100 600 100 600 100 590 c 100 510 l 100 500 100 500 110 500 c S"
    )
    found = page(pdf([[*OPENING, box, (110, 580, 10, "Your answer")]]), "/a.pdf")
    assert not found.pictures
    assert "Your answer" in found.text


@pytest.mark.parametrize("uprights", [(100, 250, 400), (250,)])
def test_a_table_with_little_in_it_stays_a_table(uprights):
    rules = [(100, y, 400, y) for y in (510, 535, 560)] + [(x, 510, x, 560) for x in uprights]
    cells = [
        (110, 543, 10, "Day"),
        (260, 543, 10, "Rain"),
        (110, 518, 10, "1"),
        (260, 518, 10, "4"),
    ]
    found = page(pdf([[*OPENING, strokes(*rules), *cells]]), "/a.pdf")
    assert grid(found) == [["Day", "Rain"], ["1", "4"]]


def line(text, left, top, confidence=1.0):
    right, bottom = left + 16 * len(text), top + 40
    return Recognised(
        text, [[left, top], [right, top], [right, bottom], [left, bottom]], confidence
    )


def test_a_scanned_tables_close_cells_keep_their_columns():
    document = Document("/a.pdf", as_file([Image.new("L", (600, 800), 200)]))
    rows = [["Site", "May", "Jun", "Jul"], ["Pond", "12", "", "31"], ["Wood", "7", "15", "9"]]
    lines = [line(text, 50, 50 + 45 * n) for n, text in enumerate(SENTENCES[:3])]
    lines += [
        line(text, 50 + 80 * x, 300 + 50 * y)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
        if text
    ]
    (link,) = read_document(document, SETTINGS).unread
    assert grid(read_recognised(document, {link: lines}, SETTINGS).pages[0]) == rows


def test_a_border_parts_what_was_recognised_as_one_line():
    pixels = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(pixels).line([(90, 20), (91, 280)], "black", 2)
    lines = [line("12 31", 50, 50), line("71519", 50, 150)]
    words = [[line("12", 50, 50), line("31", 98, 50)], lines[1:]]
    found = [(each.text, each.confidence) for each in as_inked(lines, words, pixels)]
    assert found == [("12", 1), ("31", 1), ("71519", 0)]


def test_an_unsure_unit_after_a_blank_costs_only_itself():
    pixels = Image.new("RGB", (600, 200), "white")
    ImageDraw.Draw(pixels).line([(215, 85), (330, 85)], "black", 2)
    lines = [line("The sum is", 50, 50), line("kg", 335, 50, confidence=0.5)]
    (found,) = as_inked(lines, [[], []], pixels)
    assert (found.text, found.confidence) == (f"The sum is ____ {GAP}", 1)
