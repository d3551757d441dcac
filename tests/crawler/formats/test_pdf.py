import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readladder.core.page import Kind
from readladder.core.settings import ReadingSettings
from readladder.crawler.outcome import Reason
from readladder.text.tex.formulas import plain
from tests.support.documents import SENTENCES, page, pdf, read, texts
from tests.support.office import grid, outline
from tests.support.services.browser import chromium

PARAGRAPH = " ".join(SENTENCES)
FIRST, SECOND, THIRD = (" ".join(SENTENCES[n : n + 2]) for n in (0, 2, 4))
SCAN = "595 0 0 842 0 0 cm BI/W 2/H 1/BPC 8/CS/G/F/AHx ID 00ff> EI"
BOOK = "https://school.example/book.pdf"


def typeset(text, top, left=72, width=80):
    return [(left, top - 14 * n, 11, line) for n, line in enumerate(textwrap.wrap(text, width))]


def test_a_pdfs_lines_are_rejoined():
    sheet = [
        (72, 760, 20, "Circles"),
        *typeset(PARAGRAPH, 720),
        (72, 600, 15, "Parts"),
        (72, 570, 11, "Any piece of the line around a circle, which is known as the circum-"),
        (72, 556, 11, "ference, is an arc."),
        (72, 530, 11, "• a chord"),
        (72, 516, 11, "•a sector"),
        (290, 40, 11, "1"),
    ]
    found = page(pdf([sheet], "Microsoft Word - draft3.doc"), BOOK)
    assert found.title == "Circles"
    assert [(kind, text[-25:]) for kind, text, *_ in found.blocks] == [
        (Kind.PARAGRAPH, PARAGRAPH[-25:]),
        (Kind.HEADING, "Parts"),
        (Kind.PARAGRAPH, "circumference, is an arc."),
        (Kind.ITEM, "a chord"),
        (Kind.ITEM, "a sector"),
    ]


def test_a_sentence_runs_on_past_the_head_of_the_next_sheet():
    lines = textwrap.wrap(PARAGRAPH, 80)
    sheets = [
        [(72, 800, 11, f"Geometry, page {n}"), *typeset(" ".join(lines[2 * n : 2 * n + 2]), 740)]
        for n in range((len(lines) + 1) // 2)
    ]
    assert texts(pdf(sheets), BOOK) == [PARAGRAPH]


def test_a_long_pdf_becomes_parts_that_start_at_its_chapters():
    sheets = [
        [(72, 760, 18, f"Chapter {n // 3 + 1}")] * (n % 3 == 0)
        + [line for top in range(720, 200, -110) for line in typeset(f"No. {n}. {PARAGRAPH}", top)]
        for n in range(12)
    ]
    pages = read(pdf(sheets, "Geometry"), BOOK, settings=ReadingSettings(part_words=1200)).pages
    assert [(each.id, each.title) for each in pages] == [
        (f"{BOOK}#page={3 * n + 1}", f"Chapter {n + 1} (pp. {3 * n + 1}–{3 * n + 3})")
        for n in range(4)
    ]
    assert {(each.url == each.id, each.source) for each in pages} == {(True, "Geometry")}
    assert sum(each.text.count(PARAGRAPH) for each in pages) == 60
    small = read(pdf(sheets), BOOK, settings=ReadingSettings(part_words=100)).pages
    assert len({each.id for each in small}) == len(small) > 12


@pytest.mark.parametrize(
    ("data", "reason", "detail"),
    [
        (pdf([[], []]), Reason.NO_TEXT, ""),
        (pdf([[(72, 40, 8, "Scanned with an app"), SCAN]]), Reason.NO_TEXT, "OCR"),
        (pdf([[]] * 4), Reason.TOO_LARGE, "reading.max_pdf_pages"),
        (b"%PDF-1.7 and no more", Reason.UNREADABLE, "damaged"),
        (b"", Reason.UNREADABLE, "damaged"),
    ],
    ids=range(5),
)
def test_a_pdf_without_pages_says_why(data, reason, detail):
    outcome = read(data, "/a.pdf", settings=ReadingSettings(max_pdf_pages=3)).outcome
    assert outcome.reason is reason
    assert detail in outcome.detail


@pytest.mark.parametrize(
    "order",
    [lambda line: 0, lambda line: -line[0], lambda line: (-line[1], line[0])],
    ids=["by column", "from the right", "by row"],
)
def test_columns_are_read_one_by_one_however_they_are_drawn(order):
    columns = [
        line
        for n, text in enumerate([FIRST, SECOND, THIRD])
        for line in typeset(text, 700, 50 + 170 * n, 28)
    ]
    sheet = [(50, 760, 18, "Circles"), *sorted(columns, key=order), (50, 560, 14, "More")]
    found = texts(pdf([sheet + typeset(FIRST, 540, 50, 95)]), BOOK)
    assert found == [FIRST, SECOND, THIRD, "More", FIRST]


@pytest.mark.parametrize(
    ("above", "below", "word"),
    [
        ("side-", "effects", "side-effects"),
        ("long-", "term", "long-term"),
        ("well-", "being", "well-being"),
        ("non-", "invasive", "non-invasive"),
        ("mitogen-", "activated", "mitogen-activated"),
        ("treat-", "ment", "treatment"),
        ("break-", "fast", "breakfast"),
        ("blod-", "trycket", "blodtrycket"),
        ("x-", "ray", "x-ray"),
        ("2-", "3", "2-3"),
        ("pre-", "and postnatal", "pre- and postnatal"),
        ("co-operate or co-", "operate", "co-operate or co-operate"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(above, below, word):
    sheet = [(72, 700, 11, f"The word is {above}"), (72, 686, 11, f"{below} here.")]
    assert texts(pdf([sheet]), BOOK) == [f"The word is {word} here."]


def test_the_other_lines_tell_whether_a_hyphen_is_the_authors():
    def read_after(lines):
        lines = [*lines, "for our health-", "care and well-", "being."]
        return page(pdf([[(72, 800 - 14 * n, 11, e) for n, e in enumerate(lines)]]), BOOK).text

    assert read_after(["A treat-", "ment"]).endswith("healthcare and well-being.")
    assert read_after(textwrap.wrap(PARAGRAPH, 60)).endswith("health-care and well-being.")


ANSWER, BOX = (72, 600, 11, "An axolotl."), "70 595 90 20 re f"
PICTURE = "90 0 0 20 70 595 cm BI/W 90/H 1/BPC 8/CS/G/F/AHx ID " + "00ff" * 45 + "> EI"


@pytest.mark.parametrize(
    ("drawn", "shows"),
    [
        ([ANSWER, "1 g", BOX], False),
        ([ANSWER, "1 1 0 rg", BOX, "0 g 70 603 90 1 re f"], False),
        ([BOX, ANSWER], False),
        (["1 0 0 rg", BOX, ANSWER], False),
        (["3 Tr", ANSWER], False),
        (["70 598 90 1 re f 1 g", ANSWER], False),
        ([BOX, "1 g", ANSWER], True),
        ([ANSWER, "70 595 90 20 re S"], True),
        ([ANSWER, "1 1 0 rg", BOX, "0 g", ANSWER], True),
        (
            ["BT/F 11 Tf 72 600 Td(An a)Tj(xolotl.)Tj ET", "60 590 99 30 re 65 595 89 20 re f*"],
            True,
        ),
        ([ANSWER, PICTURE], False),
        (["3 Tr", ANSWER, PICTURE], True),
    ],
    ids=range(12),
)
def test_only_text_that_shows_or_that_a_picture_may_show_is_read(drawn, shows):
    assert texts(pdf([[*typeset(FIRST, 700), *drawn]]), BOOK) == [FIRST] + [ANSWER[3]] * shows


@pytest.mark.parametrize("length", [1, 2, 5])
def test_heads_and_feet_of_any_length_are_dropped(length):
    lines = textwrap.wrap(PARAGRAPH, 50)
    notes = [f"Riverside Trust, note {letter}" for letter in "ABCDE"[:length]]
    sheets = [
        [(72, top - 11 * n, 9, note) for top in (810, 100) for n, note in enumerate(notes)]
        + typeset(" ".join(lines[4 * number : 4 * number + 4]), 700, width=50)
        + [(280, 30, 9, f"Page {number + 1} of 3")]
        for number in range(3)
    ]
    assert texts(pdf(sheets), BOOK) == [PARAGRAPH]


def test_lines_that_differ_in_a_dose_are_no_running_head():
    doses = ["Give 5 ml.", "Give 10 ml.", "Give 20 ml."]
    sheets = [
        [(72, 780, 11, dose), *typeset(text, 700)]
        for dose, text in zip(doses, [FIRST, SECOND, THIRD], strict=True)
    ]
    assert texts(pdf(sheets), BOOK)[::2] == doses


@pytest.mark.parametrize(
    ("cap", "rest", "opening"), [("A", "bout", "About"), ("A", "circle", "A circle")]
)
def test_a_drop_cap_joins_its_word(cap, rest, opening):
    sheet = [(72, 686, 30, cap), *typeset(f"{rest} or so. {FIRST}", 700, 95)]
    assert texts(pdf([sheet]), BOOK) == [f"{opening} or so. {FIRST}"]


def test_signs_prices_and_a_last_number_are_no_bullets_contents_or_page_numbers():
    lines = ["12", "- 7", "Total cost ........ 15", "The answer is", "42"]
    sheet = [(72, 790 - 30 * n, 11, line) for n, line in enumerate(lines)]
    assert texts(pdf([[(72, 820, 11, SENTENCES[0]), *sheet]]), BOOK)[1:] == lines


def test_an_accent_that_is_drawn_apart_joins_its_letter():
    sheet = [(72, 700, 10, "Sj"), (82, 700, 10, "¨"), (80.9, 700, 10, "ogren wrote of dry eyes.")]
    assert texts(pdf([sheet]), BOOK) == ["Sjögren wrote of dry eyes."]


@pytest.mark.parametrize("stated", ["PowerPoint Presentation", "Untitled-1", "Staff rota", ""])
def test_the_printed_title_stands_in_for_a_false_one(stated):
    sheet = [(72, 760, 20, "Circles"), *typeset(FIRST, 720)]
    assert page(pdf([sheet], stated), BOOK).title == "Circles"


PRINTED = f"""<meta charset=utf-8><style>td, th {{ padding: 2px }}</style><h1>Doses</h1>
<p>Give <s>10</s>5 ml. There are 7 × 10<sup>9</sup> cells in H<sub>2</sub>O,
<u>or</u> 2<sup>2<sup>3</sup></sup> or 0.<span style="text-decoration: overline">3</span>.
<span style="color: white">axolotl</span>
<p style="color: white; background: linear-gradient(navy, blue)">Call 999.
<table><tr><th>Age<th>Day<th>Night
<tr><td>1 year<td>2.5 ml<td><tr><td>2 years<td><td>5 ml
<tr><td>3 years<td style="width: 90px">ask a doctor or a nurse first<td>10 ml</table>
<ol start=3><li>Wash your hands<ul><li>With soap</ul><li>Dry them</ol>
<h2 style="break-before: page">Circles</h2>
<div style="columns: 2; text-align: justify"><p>{PARAGRAPH}</div>"""


def test_a_page_printed_by_a_browser():
    with chromium() as browser:
        (tab := browser.new_page()).set_content(PRINTED)
        found = page(tab.pdf(print_background=True), BOOK)
    assert found.title == "Doses"
    assert outline(found) == [
        "Give 5 ml. There are 7 × 10⁹ cells in H₂O, or 2^(2³) or 0.3\u0305.",
        "Call 999.",
        *("- 3. Wash your hands", "-- With soap", "- 4. Dry them", "## Circles", PARAGRAPH),
    ]
    assert grid(found) == [
        ["Age", "Day", "Night"],
        ["1 year", "2.5 ml", ""],
        ["2 years", "", "5 ml"],
        ["3 years", "ask a doctor or a nurse first", "10 ml"],
    ]
    assert [block.anchor for block in found.blocks[-3:]] == ["page=1", "page=2", "page=2"]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 12)), min_size=6, unique=True))
def test_no_layout_loses_or_repeats_a_word(places):
    sheet = [(40 + 90 * x, 600 - 15 * y, 11, f"w{x}n{y}") for x, y in places]
    words = plain(page(pdf([sheet]), BOOK).text).split()
    assert sorted(words) == sorted(line[3] for line in sheet)


def test_text_beside_headings_in_the_margin_stays_whole():
    sheet = [
        line
        for top, name in [(760, "Shape"), (500, "Size")]
        for line in [(40, top, 11, name), *typeset(PARAGRAPH, top, 150, 32)]
    ]
    assert texts(pdf([sheet], "Shape and size"), BOOK) == ["Shape", PARAGRAPH, "Size", PARAGRAPH]


def test_a_table_beside_a_column_that_starts_lower_stays_whole():
    rows = [["Age", "Day", "Night"], *([f"{n} years", f"{n} ml", f"{2 * n} ml"] for n in (2, 3, 4))]
    cells = [
        (300 + 90 * x, 760 - 23 * y, 11, text)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]
    found = page(pdf([typeset(PARAGRAPH, 715, 40, 40) + cells], "Doses"), BOOK)
    assert (outline(found), grid(found)) == ([PARAGRAPH], rows)


def test_a_head_on_the_second_sheet_alone_cuts_no_sentence():
    first, second = PARAGRAPH.split(" every ")
    head = [(72, 790, 11, "Geometry notes"), (500, 790, 11, "2")]
    assert texts(pdf([typeset(first, 200), head + typeset(f"every {second}", 750)]), BOOK) == [
        PARAGRAPH
    ]
