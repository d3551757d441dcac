"""What colour hides, and the formatting that carries meaning, in each format."""

import io

import docx
import pptx
import pytest
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape
from pptx.dml.color import RGBColor as SlideColour
from pptx.util import Cm

from readladder.core.page import Block, Kind
from readladder.crawler.formats import libreoffice
from readladder.crawler.html.fragment import read_fragment
from readladder.webui.render.article import article
from readladder.webui.render.marking import shown, with_marks
from tests.support.documents import PROSE, SENTENCES, html, page, pdf
from tests.support.office import saved, zipped
from tests.support.pictures import halves

ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "fo", "draw", "table", "svg")
)


def as_shown(blocks):
    return str(article(blocks, escape))


def word():
    (document := docx.Document()).add_heading("Tides", 1)
    document.add_paragraph(SENTENCES[0])
    return document


def open_text(styles, body):
    content = (
        f"<office:document-content {ODF}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text><text:h>Tides</text:h>"
        f"<text:p>{SENTENCES[0]}</text:p>{body}</office:text></office:body></office:document-content>"
    )
    parts = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}
    return page(zipped(parts), "/a.odt")


def style(name, family, properties):
    return (
        f'<style:style style:name="{name}" style:family="{family}">'
        f"<style:{family}-properties {properties}/></style:style>"
    )


def in_word(ink, ground, behind):
    document = word()
    document.add_picture(io.BytesIO(halves()))
    cell = document.add_table(2, 2, "Table Grid").cell(1, 1)
    run = cell.paragraphs[0].add_run("neap")
    run.font.color.rgb = RGBColor.from_string(ink)
    holder = {
        "run": run._r.get_or_add_rPr(),
        "paragraph": cell.paragraphs[0]._p.get_or_add_pPr(),
        "cell": cell._tc.get_or_add_tcPr(),
    }[behind]
    holder.append(parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:fill="{ground}"/>'))
    return page(saved(document), "/a.docx")


def in_open_text(ink, ground, behind):
    family = {"run": "text", "cell": "table-cell"}.get(behind, behind)
    body = (
        '<table:table><table:table-row><table:table-cell table:style-name="G">'
        '<text:p text:style-name="G"><text:span text:style-name="G"><text:span text:style-name="I">'
        "neap</text:span></text:span></text:p></table:table-cell></table:table-row></table:table>"
        '<text:p><draw:frame text:anchor-type="as-char"><draw:image/></draw:frame></text:p>'
    )
    styles = style("G", family, f'fo:background-color="#{ground}"')
    return open_text(styles + style("I", "text", f'fo:color="#{ink}"'), body)


def in_html(ink, ground, behind):
    tag = {"run": "span", "paragraph": "p", "cell": "td"}[behind]
    sheet = f"<style>table {tag} {{ background: #{ground} }} span {{ color: #{ink} }}</style>"
    return page(html(f"{PROSE}<table><td><p><span><b>neap</b></span></table>", head=sheet))


def on_slide(ink, ground, behind):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Tides", SENTENCES[0]
    place = Cm(1), Cm(15), Cm(9), Cm(2)
    add = slide.shapes.add_textbox if behind != "cell" else None
    box = add(*place) if add else slide.shapes.add_table(1, 1, *place).table.cell(0, 0)
    (run := box.text_frame.paragraphs[0].add_run()).text = "neap"
    run.font.color.rgb = SlideColour.from_string(ink)
    if behind == "run":
        marker = f'<a:highlight {nsdecls("a")}><a:srgbClr val="{ground}"/></a:highlight>'
        run.font._element.append(parse_xml(marker))
    else:
        box.fill.solid()
        box.fill.fore_color.rgb = SlideColour.from_string(ground)
    return page(saved(deck), "/a.pptx")


def in_pdf(ink, ground, _):
    ink, ground = (" ".join(f"{n / 255:.3f}" for n in bytes.fromhex(e)) for e in (ink, ground))
    lines = [(72, 700, 11, SENTENCES[0]), f"{ground} rg 60 590 200 30 re f {ink} rg"]
    return page(pdf([[*lines, (72, 600, 11, "neap")]]), "/a.pdf")


@pytest.mark.parametrize("made", [in_word, in_open_text, in_html, on_slide, in_pdf])
@pytest.mark.parametrize(
    ("ink", "ground", "behind", "is_seen"),
    [
        ("000000", "000000", "run", False),
        ("1F4E79", "1F4E79", "paragraph", False),
        ("FFEE00", "FFF000", "cell", False),
        ("F2F2F2", "FFFFFF", "cell", False),
        ("FFFFFF", "1F4E79", "run", True),
        ("FFFFFF", "1F4E79", "paragraph", True),
        ("FFFFFF", "1F4E79", "cell", True),
    ],
)
def test_text_is_kept_only_if_it_shows_against_its_ground(made, ink, ground, behind, is_seen):
    assert ("neap" in made(ink, ground, behind).text) == is_seen


def test_a_black_highlighter_hides_plain_text_and_a_table_style_may_show_white():
    document = word()
    for text, colour in [("neap", WD_COLOR_INDEX.BLACK), ("spring", WD_COLOR_INDEX.YELLOW)]:
        document.add_paragraph("It is ").add_run(text).font.highlight_color = colour
    table = document.add_table(2, 2, "Light List Accent 1")  # Only its first row is filled.
    for row, text in enumerate(["Height", "ebb"]):
        table.cell(row, 1).paragraphs[0].add_run(text).font.color.rgb = RGBColor(255, 255, 255)
    blocks = page(saved(document), "/a.docx").blocks
    assert [each.text for each in blocks[1:]] == ["It is", "It is spring", "Height"]
    assert '<mark class="highlight">spring</mark>' in as_shown(blocks)


def test_a_black_highlighter_hides_plain_text_in_open_document():
    body = '<text:p>It is <text:span text:style-name="G">neap</text:span></text:p>'
    assert open_text(style("G", "text", 'fo:background-color="#000000"'), body).text.endswith(
        "It is"
    )


@pytest.mark.parametrize(
    ("wrap", "between", "is_seen"),
    [("run-through", 0, True), ("run-through", 20, False), ("parallel", 0, False)],
)
def test_white_text_stays_only_where_a_floating_picture_may_be_behind_it(wrap, between, is_seen):
    styles = style("F", "graphic", f'style:wrap="{wrap}" style:vertical-rel="paragraph"')
    body = (
        '<text:p><draw:frame draw:style-name="F" svg:height="3cm"><draw:image/></draw:frame>'
        f'</text:p>{"<text:p>Wait.</text:p>" * between}<text:p><text:span text:style-name="I">neap'
        "</text:span></text:p>"
    )
    found = open_text(styles + style("I", "text", 'fo:color="#ffffff"'), body)
    assert ("neap" in found.text) == is_seen


@pytest.mark.parametrize(
    ("rule", "is_seen"), [("color: navy; background-color: navy", False), ("color: #fff", True)]
)
def test_with_a_sheet_missing_only_a_rule_that_states_both_colours_hides(rule, is_seen):
    head = f'<link rel="stylesheet" href="site.css"><style>.a {{ {rule} }}</style>'
    found = page(html(f"{PROSE}<p>It is <span class=a>neap</span>", head=head))
    assert ("neap" in found.text) == is_seen


def test_struck_text_is_shown_as_struck_and_is_no_part_of_the_text():
    document = word()
    paragraph = document.add_paragraph("Write ")
    paragraph.add_run("could of 10").font.strike = True
    power = paragraph.add_run("2").font
    power.strike = power.superscript = True
    paragraph.add_run(" could have, and stress the ")
    paragraph.add_run("second").bold = True
    paragraph.add_run(" word.")
    block = page(saved(document), "/a.docx").blocks[-1]
    assert block.text == "Write could have, and stress the second word."
    assert as_shown([block]).replace("</s><s>", "") == (
        "<p>Write <s>could of 10²</s> could have, and stress the <b>second</b> word.</p>\n"
    )
    assert Block.unpacked(block.packed()) == block
    marked = str(shown(article(with_marks([block], 0, "0.0.11"), escape)))
    assert "<b>second</b>" in marked


def test_a_pdf_keeps_what_is_struck_and_a_wide_gap():
    lines = [(72, 700, 10, SENTENCES[0]), (72, 650, 10, "Spell it seperate separate from now on.")]
    lines += ["105 653 m 144 653 l S"]
    lines += [(72, 600, 10, "4 + 5 = 9"), (200, 600, 10, "6 + 1 = 7")]
    found = page(pdf([lines]), "/a.pdf")
    assert "seperate" not in found.text
    assert "Spell it <s>seperate</s> separate" in as_shown(found.blocks)
    assert '9<span class="gap"> </span>6' in as_shown(found.blocks)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["b", "i", "s", "u", "span"]), st.integers(0, 99)), min_size=1
    )
)
def test_each_word_is_shown_as_it_was_set(runs):
    markup = " ".join(f"<{tag}>word{n}</{tag}>" for tag, n in [("span", 100), *runs])
    first = read_fragment(f"<p>{markup}")
    again = read_fragment(as_shown([each.block for each in first]))
    assert first[0].text.split() == ["word100", *(f"word{n}" for tag, n in runs if tag != "s")]
    assert (again[0].text, again[0].emphasis) == (first[0].text, first[0].emphasis)
    struck = " ".join(text for _, text in again[0].struck)
    assert struck.split() == [f"word{n}" for tag, n in runs if tag == "s"]
    for kind, name in [("bold", "b"), ("italic", "i")]:
        set_ = " ".join(first[0].text[a:b] for a, b, each in first[0].emphasis if each == kind)
        assert set_.split() == [f"word{n}" for tag, n in runs if tag == name]


@pytest.mark.parametrize(
    ("sheet", "rows"),
    [
        (".q { display: inline-flex; flex-flow: column } .a { border-bottom: thin solid }",
         "<i class=a>mass</i><i>volume</i>"),
        (".q { display: inline-grid } .a { border-top: 1px solid }",
         "<i>mass</i><i class=a>volume</i>"),
        (".q { display: inline-block } .a { display: block; border-top: 1px solid }",
         "mass<span class=a>volume</span>"),
        (".q { display: inline-block }", "<u>mass</u><br>volume"),
    ],
)  # fmt: skip
def test_two_rows_with_a_rule_between_them_are_a_fraction(sheet, rows):
    markup = f"<style>{sheet}</style><p>density = <span class=q>{rows}</span>"
    assert read_fragment(markup)[0].text == "density = mass/volume"


def test_typed_fractions_and_sums_side_by_side_keep_their_layout():
    document = word()
    paragraph = document.add_paragraph()
    for text in ["5", "  −  ", "x + 1", "  = 2"]:
        paragraph.add_run(text).underline = text[0] != " "
    document.add_paragraph("12\t4")
    document.add_paragraph("2 × 3 = 6\t\t4 × 5 = 20")
    *_, stack, sums = page(saved(document), "/a.docx").blocks
    assert stack.kind is Kind.CODE
    assert stack.text.splitlines() == ["5    x + 1", "── − ───── = 2", "12     4"]
    assert as_shown([sums]) == '<p>2 × 3 = 6<span class="gap"> </span>4 × 5 = 20</p>\n'


@pytest.mark.parametrize("form", ["breaks", "empty line", "text", "pdf"])
def test_stanzas_stay_apart(form):
    lines = ["The tide comes in,", "The gulls go by,", "The sand is wet,", "The rocks are dry,"]
    stanzas, document = ["\n".join(lines[:2]), "\n".join(lines[2:])], word()
    for text in stanzas if form == "breaks" else [*lines[:2], "", *lines[2:]]:
        document.add_paragraph(text)
    placed = [(72, y, 11, text) for y, text in zip([650, 636, 608, 594], lines, strict=True)]
    data, name = {
        "text": ("\n\n".join([SENTENCES[0], *stanzas]), "/a.txt"),
        "pdf": (pdf([[(72, 700, 11, SENTENCES[0]), *placed]]), "/a.pdf"),
    }.get(form, (saved(document), "/a.docx"))
    blocks = page(data, name).blocks
    assert [each.text[:16] for each in blocks if each.parted] == [lines[2]]


@pytest.mark.parametrize("can_draw", [True, False])
def test_a_slides_diagram_stands_for_its_labels_and_its_picture(can_draw, monkeypatch):
    monkeypatch.setattr(libreoffice, "program", lambda: "soffice" if can_draw else None)
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[5]).shapes
    shapes.title.text = "A flower"
    shapes.add_picture(io.BytesIO(halves()), Cm(8), Cm(5), Cm(8))
    for top, text in [(5, "petal"), (8, "stem"), (14, "Which part makes pollen?")]:
        shapes.add_textbox(Cm(1), Cm(top), Cm(4), Cm(1)).text = text
        shapes.add_connector(1, Cm(5), Cm(top), Cm(9), Cm(7))
    found = page(saved(deck), "/a.pptx")
    texts = [each.text for each in found.blocks if each.text]
    assert len(found.pictures) == (1 if can_draw else 2)
    assert ("petal; stem" in texts, "petal" in texts) == (can_draw, not can_draw)
    assert "Which part makes pollen?" in texts
