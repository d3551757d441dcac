import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from hypothesis import given, settings

from readladder.core.page import Kind
from readladder.core.settings import ReadingSettings
from readladder.crawler.outcome import Reason
from readladder.text.tex.formulas import plain
from tests.support.documents import SENTENCES, page, read
from tests.support.generated import DOCUMENTS, found, visible
from tests.support.office import grid, outline, saved, unzipped, zipped

PARAGRAPH = " ".join(SENTENCES)
SCHEMAS = "http://schemas.openxmlformats.org"
NAMES = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:a="{SCHEMAS}/drawingml/2006/main" '
    f'xmlns:r="{SCHEMAS}/officeDocument/2006/relationships" '
    f'xmlns:mc="{SCHEMAS}/markup-compatibility/2006"'
)


def test_a_word_file():
    document = docx.Document()
    document.add_heading("Circles", 0)
    document.add_paragraph(PARAGRAPH)
    document.add_paragraph().add_run("Parts").bold = True
    document.add_paragraph("an arc", "List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "radius"
    paragraph = document.add_paragraph("The area is ")
    spaces = "http://schemas.openxmlformats.org/"
    for xml in (
        "<m:oMath {}><m:sSup><m:e><m:r><m:t>r</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r>"
        "</m:sup></m:sSup></m:oMath>",
        "<w:del {}><w:r><w:delText> plus</w:delText></w:r></w:del>",
        "<w:r {}><w:rPr><w:vanish/></w:rPr><w:t>the answer key</w:t></w:r>",
        '<w:ins {}><w:r><w:t xml:space="preserve"> times pi.</w:t></w:r></w:ins>',
    ):
        names = f'xmlns:m="{spaces}officeDocument/2006/math" '
        names += f'xmlns:w="{spaces}wordprocessingml/2006/main"'
        paragraph._p.append(parse_xml(xml.format(names)))
    document.add_heading("References", 1)
    document.add_paragraph("Euclid (1482). Elements.")
    read_back = page(saved(document), "/notes.DOCX")
    assert read_back.title == "Circles"
    assert [(kind, plain(text)) for kind, text, *_ in read_back.blocks] == [
        (Kind.PARAGRAPH, PARAGRAPH),
        (Kind.HEADING, "Parts"),
        (Kind.ITEM, "an arc"),
        (Kind.CELL, "radius"),
        (Kind.PARAGRAPH, "The area is r² times pi."),
    ]


def test_a_word_file_that_is_damaged_or_unpacks_too_far():
    assert read(saved(docx.Document())[:5000], "/a.docx").outcome.reason is Reason.UNREADABLE
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2_000_000)
    assert read(file.getvalue(), "/a.docx").outcome.reason is Reason.UNREADABLE
    outcome = read(file.getvalue(), "/a.docx", settings=ReadingSettings(max_unpacked_mb=1)).outcome
    assert outcome.reason is Reason.TOO_LARGE


def word_file(body, **parts):
    """Each of the other parts is related by its name, which is also its id."""
    links = "".join(f'<Relationship Id="{n}" Type="x/{n}" Target="{n}.xml"/>' for n in parts)
    return zipped(
        {f"word/{name}.xml": f"<w:part {NAMES}>{xml}</w:part>" for name, xml in parts.items()}
        | {"word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>"}
        | {"word/document.xml": f"<w:document {NAMES}><w:body>{body}</w:body></w:document>"}
    )


def lines(body, **parts):
    return outline(page(word_file(body, **parts), "/a.docx"))


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


STYLES = (
    '<w:style w:styleId="Key"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Answer"><w:basedOn w:val="Key"/></w:style>'
    '<w:style w:styleId="Old"><w:basedOn w:val="Old"/><w:rPr><w:dstrike/></w:rPr></w:style>'
    '<w:style w:styleId="Greek"><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr></w:style>'
    '<w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
)


@pytest.mark.parametrize(
    ("middle", "shown"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "µ"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>', "✓"),
        (run("m", '<w:rStyle w:val="Greek"/>'), "µ"),
        (run("-", '<w:rStyle w:val="Up"/>') + run("3", '<w:position w:val="6"/>'), "⁻³"),
        (run("x", '<w:rStyle w:val="Answer"/>'), ""),
        (run("x", '<w:rStyle w:val="Answer"/><w:vanish w:val="0"/>'), "x"),
        (run("x", '<w:rStyle w:val="Old"/>'), ""),
        (run("x", '<w:color w:val="FFFFFF"/>'), ""),
        (run("x", '<w:color w:val="FFFFFF"/><w:shd w:fill="000080"/>'), "x"),
        (f"<w:moveFrom>{run('x')}</w:moveFrom><w:moveTo>{run('y')}</w:moveTo>", "y"),
        (f"<w:fldSimple>{run('x')}</w:fldSimple>", "x"),
        (field("begin") + run("code") + field("separate") + run("x") + field("end"), "x"),
        (f'<w:hyperlink r:id="dangling">{run("x")}</w:hyperlink>', "x"),
        ('<w:r><w:footnoteReference w:id="9"/></w:r>', ""),
        ('<w:r><w:br w:type="page"/></w:r>', " "),
        (run("&lt;b&gt;"), "<b>"),
        (field("begin") + run(r'SYMBOL 109 \f "Symbol"') + field("end"), "µ"),
        (field("begin") + run(r"EQ \s\up6(") + run("2)") + field("end"), "²"),
        (r'<w:fldSimple w:instr=" EQ \F(3;4) "/>', " 3/4 "),
        (run("m", '<w:rStyle w:val="Greek"/><w:rFonts w:asciiTheme="minorHAnsi"/>'), "m"),
    ],
    ids=range(20),
)
def test_a_run_is_read_as_it_is_shown(middle, shown):
    body = paragraph(run("Take 50"), middle, run("g now."))
    assert lines(body, styles=STYLES) == [f"Take 50{shown}g now."]


def test_paragraphs_that_are_hidden_or_joined():
    body = (
        paragraph(run("Axolotl."), properties='<w:pStyle w:val="Answer"/>')
        + paragraph(run("W"), properties='<w:framePr w:dropCap="drop"/>')
        + paragraph(run("ater is "), properties="<w:rPr><w:del/></w:rPr>")
        + paragraph(run("wet."))
    )
    assert lines(body, styles=STYLES) == ["Water is wet."]


def test_items_have_the_numbers_that_word_shows():
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (start, form, text) in enumerate(
            [(3, "decimal", "%1."), (1, "lowerLetter", "%1%2)")]
        )
    )
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{again * (n - 1)}</w:num>'
        for n in (1, 2)
    )
    body = "".join(
        paragraph(
            run("go"),
            properties=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{name}"/></w:numPr>',
        )
        for name, level in [(1, 0), (1, 1), (0, 0), (1, 0), (1, 1), (2, 0)]
    )
    shown = ["- 3. go", "-- 3a) go", "go", "- 4. go", "-- 4a) go", "- 1. go"]
    assert lines(body, numbering=numbering) == shown


def test_boxes_diagrams_and_notes_follow_the_sentence_that_holds_them():
    box = f"<w:txbxContent>{paragraph(run('In a box.'))}</w:txbxContent>"
    drawing = (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent>"
        '<w:drawing><a:inline><a:docPr descr="A rain cloud"/><a:relIds r:dm="data"/></a:inline>'
        "</w:drawing></w:r>"
    )
    note = '<w:r><w:footnoteReference w:id="4"/></w:r>'
    assert lines(
        paragraph(run("Rain"), drawing, run("falls."), note),
        data="<a:p><a:r><a:t>Evaporation</a:t></a:r></a:p>",
        footnotes=f'<w:footnote w:id="4">{paragraph(run("Or snow."))}</w:footnote>',
    ) == ["Rain falls.¹", "In a box.", "A rain cloud", "- Evaporation", "- 1 Or snow."]


def test_a_table_keeps_its_empty_and_merged_cells():
    table = (document := docx.Document()).add_table(3, 3)
    for (row, column), text in {(0, 0): "Age", (0, 2): "Night", (1, 1): "5", (2, 2): "10"}.items():
        table.cell(row, column).text = text
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Two"
    rows = [["Age", "", "Night"], ["Two", "5", ""], ["", "", "10"]]
    assert grid(page(saved(document), "/a.docx")) == rows


def test_a_strict_file_with_missing_and_broken_parts_is_read_under_any_name():
    (document := docx.Document()).add_paragraph(PARAGRAPH)
    parts = unzipped(saved(document)) | {"word/numbering.xml": b"<broken"}
    del parts["word/settings.xml"], parts["docProps/core.xml"]
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/"
    parts = {
        name: data.replace(f"{SCHEMAS}/wordprocessingml/2006/".encode(), strict)
        for name, data in parts.items()
    }
    for location in ("/a.docx", "https://school.example/download?id=7"):
        assert page(zipped(parts), location).text == PARAGRAPH


@settings(max_examples=25, deadline=None)
@given(DOCUMENTS)
def test_a_generated_document_keeps_every_visible_word_in_order(nodes):
    document = docx.Document()
    document.styles.add_style("hidden", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    effects = {"raised": "superscript", "lowered": "subscript", "struck": "strike"}

    def write(line, runs):
        for text, style in runs:
            added = line.add_run(text, "hidden" if style == "hidden" else None)
            if style not in ("", "hidden"):
                setattr(added.font, effects.get(style, style), True)
            line.add_run(" ")

    for kind, runs, depth in nodes:
        if kind == "table":
            table = document.add_table(len(runs), len(runs[0]))
            for row, cells in zip(table.rows, runs, strict=True):
                for cell, content in zip(row.cells, cells, strict=True):
                    write(cell.paragraphs[0], content)
        else:
            styles = {"heading": f"Heading {depth}", "bullet": "List Bullet", "step": "List Number"}
            write(document.add_paragraph(style=styles.get(kind)), runs)
    assert found(page(saved(document), "/a.docx").blocks) == visible(nodes)
