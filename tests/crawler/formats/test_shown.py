"""What a page shows is kept, what its author hid is not, and what is in doubt is not guessed."""

import textwrap

import docx
import nbformat
import pptx
import pytest
from docx.enum.text import WD_TAB_LEADER
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.enum.shapes import MSO_SHAPE

from readladder.core.page import Role
from readladder.crawler.outcome import Reason
from tests.support.documents import MENU, PROSE, SENTENCES, html, page, pdf, read, texts
from tests.support.office import grid, saved

CM = 360_000
PARAGRAPH = " ".join(SENTENCES)
TEXT = (72, 760, 11, SENTENCES[0])
ANSWER = (72, 600, 11, "An axolotl.")


def font(names):
    """Helvetica, as /G, with other names for the codes from 1."""
    encoding = f"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1{names}]>>"
    return f"/G<</Type/Font/Subtype/Type1/BaseFont/Helvetica{encoding}>>"


def in_font(text, top=700):
    return f"BT/G 11 Tf 72 {top} Td({text})Tj ET"


def underlined(found):
    return [block.text[start:end] for block in found.blocks for start, end in block.underlined]


def test_a_pdfs_text_is_gone_where_it_is_clipped_away():
    assert texts(pdf([[TEXT, "q 0 0 50 50 re W n", ANSWER, "Q"]]), "/a.pdf") == [SENTENCES[0]]


@pytest.mark.parametrize(
    ("kind", "flags", "shows"), [("FreeText", 4, 1), ("FreeText", 2, 0), ("Text", 4, 0)]
)
def test_only_a_note_that_is_typed_on_the_page_is_read(kind, flags, shows):
    note = f"/Annots[<</Subtype/{kind}/F {flags}/Rect[70 590 300 610]/Contents(Use 5 ml.)>>]"
    assert texts(pdf([[TEXT]], page=note), "/a.pdf") == [SENTENCES[0]] + ["Use 5 ml."] * shows


def test_a_sign_with_no_name_is_shown_and_not_guessed():
    found = page(
        pdf([[TEXT, in_font("It fell to \\0010.5 that night.")]], fonts=font("/g7")), "/a.pdf"
    )
    assert found.blocks[1].text == "It fell to […] that night."
    assert [each.role for each in found.pictures] == [Role.INSET]


HALF = [(72, 700, 11, "It is"), (95, 705, 8, "1"), (95, 695, 8, "2"), "94.5 703 5.5 0.4 re f"]


@pytest.mark.parametrize(
    ("after", "text"),
    [
        ([(104.5, 700, 11, "at most.")], "It is 1/2 at most."),
        ([(101.5, 700, 11, "at here.")], r"It is \(\frac{1}{2}\)at here."),
        ([(101, 708, 8, "3"), (110, 700, 11, "here.")], "It is […] here."),
    ],
)
def test_a_fraction_keeps_its_factor_apart_and_its_power(after, text):
    assert page(pdf([[TEXT, *HALF, *after]]), "/a.pdf").blocks[1].text == text


def test_a_power_over_an_index_is_shown_and_not_guessed():
    formula = [(72, 700, 11, "Add up x"), (115, 705, 8, "2"), (115, 697, 8, "1")]
    found = page(pdf([[TEXT, *formula, (124, 700, 11, "and stop.")]]), "/a.pdf")
    assert found.blocks[1].text == "Add up […] and stop."


@pytest.mark.parametrize("sign", ["5", ","])
def test_a_garbled_ligature_is_mended_where_its_words_prove_it(sign):
    line = "This informa#on is an introduc#on to mo#on, and H2O is water."
    assert texts(pdf([[(72, 700, 11, line.replace("#", sign))]]), "/a.pdf") == [
        line.replace("#", "ti")
    ]


def test_a_garbled_layer_is_no_text():
    shifted = PARAGRAPH.translate({code: code + 3 for code in range(97, 120)})
    sheet = [(72, 700 - 14 * n, 11, line) for n, line in enumerate(textwrap.wrap(shifted, 80))]
    reading = read(pdf([sheet]), "/a.pdf")
    assert (reading.outcome.reason, len(reading.unread)) == (Reason.NO_TEXT, 1)
    assert "garbled" in reading.outcome.detail


@pytest.mark.parametrize(
    "text",
    [
        "Mae'r haul yn cynhesu'r mor ac mae rhywfaint o'r dwr yn troi'n nwy sydd wedyn yn codi "
        "ac yn oeri nes ffurfio cymylau uwchben y mynyddoedd",
        "Die Sonne erwärmt das Meer, und ein Teil des Wassers verdunstet, steigt auf und kühlt ab",
        "12.50 13.75 -0.25 1,200 3,400 5.6% 7.8% (9.1) (2.3) 4/5 6/7 2019-20 2020-21 8.9 10.11",
    ],
)
def test_another_language_or_a_row_of_figures_is_not_garbled(text):
    sheet = [(72, 700 - 14 * n, 11, line) for n, line in enumerate(textwrap.wrap(text, 80))]
    assert " ".join(texts(pdf([sheet]), "/a.pdf")) == text


@pytest.mark.parametrize(("step", "left"), [(1, 40), (2, 540), (3, 40)])
def test_numbers_in_the_margin_cut_no_sentence(step, left):
    lines = textwrap.wrap(PARAGRAPH, 50)
    sheet = [
        each
        for n, line in enumerate(lines, 1)
        for each in [(left, 700 - 14 * n, 9, n)] * (n % step == 0) + [(72, 700 - 14 * n, 11, line)]
    ]
    assert " ".join(texts(pdf([sheet]), "/a.pdf")) == PARAGRAPH


def test_underlining_and_blanks_in_every_format():
    rules = ["100 698 29 0.6 re f", "152 698 60 0.6 re f"]
    in_pdf = pdf([[(72, 700, 11, "They"), (100, 700, 11, "watch"), (133, 700, 11, "the"), *rules]])
    line = (document := docx.Document()).add_paragraph("They ")
    line.add_run("watch").underline = True
    line.add_run(" the\t")
    line.paragraph_format.tab_stops.add_tab_stop(9 * CM, leader=WD_TAB_LEADER.LINES)
    gap = '<span style="display: inline-block; width: 5em; border-bottom: 1px solid"></span>'
    for data, name in [
        (in_pdf, "/a.pdf"),
        (saved(document), "/a.docx"),
        (html(f"<p>They <u>watch</u> the {gap}"), "/a.html"),
        ("They <u>watch</u> the <u>&nbsp;&nbsp;&nbsp;</u>", "/a.md"),
    ]:
        found = page(data, name)
        assert (found.text, underlined(found)) == ("They watch the ____", ["watch"]), name


@pytest.mark.parametrize("hidden", ["display: none", "visibility: hidden", "opacity: 0"])
def test_a_pop_up_stands_in_brackets_after_its_word(hidden):
    shown = "display: inline; visibility: visible; opacity: 1"
    style = f"<style>.w b {{{hidden}}} .w:hover b {{{shown}}}</style>"
    body = '<p>A <span class="w">chord<b>a line across</b></span> is straight.'
    assert texts(html(body, head=style)) == ["A chord (a line across) is straight."]


def test_a_page_that_is_laid_out_in_tables_is_not_kept_as_its_footer():
    prose = "<br><br>".join(f"{n}. {PARAGRAPH}" for n in range(30))
    inner = f"<table><tr><th>Circles<tr><td><font>{prose}</font></table>"
    footer = (
        "<div><p>This page is kept by the maths department.<p>Write to us if it is wrong.</div>"
    )
    assert page(html(f"<ul>{MENU}</ul>{inner}{footer}")).text.count(SENTENCES[0]) == 30


def test_embedded_files_are_links():
    body = '<embed src="a.pdf"><object data="b.pdf"></object><iframe src="c.pdf#page=2"></iframe>'
    assert [link[-5:] for link in read(html(PROSE + body)).links] == ["a.pdf", "b.pdf", "c.pdf"]


def deck_of(boxes, cover=None):
    deck = pptx.Presentation()
    (slide := deck.slides.add_slide(deck.slide_layouts[5])).shapes.title.text = "Acids"
    for left, top, text in boxes:
        slide.shapes.add_textbox(left * CM, top * CM, 10 * CM, 2 * CM).text = text
    if cover:
        shape = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *(int(each * CM) for each in cover[:4]))
        if not cover[4]:
            shape.fill.background()
    return page(saved(deck), "/a.pptx")


def test_a_slides_columns_are_read_one_by_one_and_a_grid_is_a_table():
    boxes = [(1, 5, "Acids"), (13, 5, "Alkalis"), (1, 8, "Are sour."), (13, 8, "Are soapy.")]
    assert deck_of(boxes).text.split("\n\n") == ["Acids", "Are sour.", "Alkalis", "Are soapy."]
    assert grid(deck_of([*boxes, (1, 11, "pH 3"), (13, 11, "pH 9")]))[2] == ["pH 3", "pH 9"]


@pytest.mark.parametrize(
    ("cover", "shows"),
    [((0, 7, 12, 4, 1), 0), ((1, 8, 5, 1.1, 1), 0), ((0, 7, 12, 4, 0), 1), ((0, 12, 12, 4, 1), 1)],
)
def test_a_slides_text_is_gone_only_under_an_opaque_shape(cover, shows):
    found = deck_of([(1, 5, "What is it?"), (1, 8, "An axolotl")], cover)
    assert ("axolotl" in found.text) == shows


def test_a_cell_under_a_shape_is_gone_and_shapes_that_a_line_joins_are_a_diagram():
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    table = shapes.add_table(2, 2, CM, CM, 12 * CM, 4 * CM).table
    for cell, text in zip(
        table.iter_cells(), ["Class", "Animal", "Amphibian", "Axolotl"], strict=True
    ):
        cell.text = text
    shapes.add_shape(MSO_SHAPE.RECTANGLE, 7 * CM, 3 * CM, 6 * CM, 2 * CM)
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    cell, lamp = (shapes.add_shape(MSO_SHAPE.OVAL, x * CM, CM, 4 * CM, 2 * CM) for x in (1, 12))
    cell.text, lamp.text = "Cell", "Lamp"
    (wire := shapes.add_connector(1, 0, 0, 0, 0)).begin_connect(cell, 3)
    wire.end_connect(lamp, 1)
    found = page(saved(deck), "/a.pptx")
    assert "Amphibian" in found.text and "Axolotl" not in found.text
    assert sum(bool(block.picture) for block in found.blocks) == 1


@pytest.mark.parametrize(
    ("left", "height", "fill", "gone"),
    [(0, 0.6, "solid", 1), (0, 1.3, "solid", 2), (0, 1.3, "no", 0), (9, 1.3, "solid", 0)],
)
def test_a_line_of_a_word_file_is_gone_only_under_an_opaque_box(left, height, fill, gone):
    document, lines = docx.Document(), ["An axolotl.", "It is a salamander.", "It has gills."]
    document.add_paragraph(PARAGRAPH)
    first, *_ = map(document.add_paragraph, lines)
    box = f"""<w:drawing {nsdecls("w", "wp", "a")} xmlns:s="s"><wp:anchor behindDoc="0">
      <wp:positionH relativeFrom="column"><wp:posOffset>{left * CM}</wp:posOffset></wp:positionH>
      <wp:positionV relativeFrom="paragraph"><wp:posOffset>0</wp:posOffset></wp:positionV>
      <wp:extent cx="{6 * CM}" cy="{int(height * CM)}"/><wp:wrapNone/><a:graphic><a:graphicData>
      <s:wsp><s:spPr><a:prstGeom prst="rect"/><a:{fill}Fill/></s:spPr></s:wsp>
      </a:graphicData></a:graphic></wp:anchor></w:drawing>"""
    first.add_run().element.append(parse_xml(box))
    assert texts(saved(document), "/a.docx") == [PARAGRAPH, *lines[gone:]]


@pytest.mark.parametrize(("style", "shows"), [("", False), ("animation: rise 1s", True)])
def test_a_word_with_no_opacity_is_gone_unless_it_fades_in(style, shows):
    body = f"<style>.a {{opacity: 0; {style}}}</style><p>It is an <span class=a>axolotl</span>.</p>"
    assert ("axolotl" in page(html(PROSE + body)).text) == shows


def test_a_collapsed_output_is_hidden_and_a_picture_stands_above_the_line_under_it():
    output = nbformat.v4.new_output("stream", name="stdout", text="axolotl")
    cells = [
        nbformat.v4.new_markdown_cell(f"{PARAGRAPH}\n\n![A pond](pond.png)\n*Figure 1*"),
        nbformat.v4.new_code_cell("print(x)", outputs=[output], metadata={"collapsed": True}),
    ]
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()
    blocks = page(notebook, "/a.ipynb").blocks
    assert [each.text for each in blocks] == [PARAGRAPH, "A pond", "Figure 1", "print(x)"]


def test_the_cases_of_structure(data):
    def case(name):
        return read((data / name).read_bytes(), f"/{name}").pages

    assert underlined(case("../cases/word-underline/nouns.docx")[0]) == ["watch", "play"]
    assert grid(case("../cases/slide-two-columns/acids.pptx")[0])[0] == ["Acids", "Alkalis"]
    assert len(case("../cases/epub-nested-contents/tales.epub")) == 5
    assert len(case("formats/real/childrens-literature.epub")) > 15
    assert case("../cases/pdf-garbled-font/rain.pdf") == ()
    assert Role.EXCERPT in [each.role for each in case("formats/real/google-doc.pdf")[0].pictures]


def test_a_pdfs_bold_words_are_its_terms():
    bold = "/G<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>"
    line = [(72, 745, 11, "It is called a"), "BT/G 11 Tf 139 745 Td(radius)Tj ET"]
    found = page(pdf([[TEXT, *line]], fonts=bold), "/a.pdf")
    assert [term for block in found.blocks for term in block.terms] == ["radius"]


@pytest.mark.parametrize(("opacity", "shows"), [("0.0", False), ("0%", False), ("0.5", True)])
def test_no_opacity_may_be_written_in_any_way(opacity, shows):
    body = f'<p>It is an <span style="opacity: {opacity}">axolotl</span>.</p>'
    assert ("axolotl" in page(html(PROSE + body)).text) == shows
