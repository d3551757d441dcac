"""PowerPoint, OpenDocument text and EPUB."""

import pptx
import pytest
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE

from readladder.core.settings import ReadingSettings
from readladder.crawler.outcome import Reason
from tests.support.documents import page, read
from tests.support.office import grid, outline, saved, unzipped, zipped

CM = 360_000


def deck():
    slides = (presentation := pptx.Presentation()).slides
    for title, point in [("Magnets", "Pull on iron"), ("Key", "Axolotl"), ("Poles", "About 10")]:
        slide = slides.add_slide(presentation.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, point
        slide.notes_slide.notes_text_frame.text = "Narwhal"
    slides[1].element.set("show", "0")
    for text, name, value in [("4", "baseline", "30000"), (" or so", "strike", "sngStrike")]:
        (run := slide.placeholders[1].text_frame.paragraphs[0].add_run()).text = text
        run.font._element.set(name, value)
    for top, text in [(12, "Lower"), (10, "Upper"), (40, "Parked")]:
        slide.shapes.add_textbox(CM, top * CM, CM, CM).text = text
    table = slide.shapes.add_table(2, 2, CM, 15 * CM, CM, CM).table
    table.cell(0, 0).text, table.cell(1, 1).text = "North", "South"
    return saved(presentation)


def test_a_deck_gives_what_its_audience_sees():
    found = page(deck(), "/a.pptx")
    assert found.title == "Magnets"
    assert outline(found) == ["- Pull on iron", "## Poles", "- About 10⁴", "Upper", "Lower"]
    assert grid(found) == [["North", ""], ["", "South"]]


@pytest.mark.parametrize("behind", ["nothing", "a shape elsewhere", "a shape", "a background"])
def test_white_text_on_a_slide_is_kept_only_where_it_shows(behind):
    presentation = pptx.Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[1])
    if behind == "a background":
        (fill := presentation.slide_master.background.fill).solid()
        fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_1
    elif behind != "nothing":
        slide.shapes.add_shape(MSO_SHAPE.OVAL, 0, 6 * CM * (behind == "a shape"), 9 * CM, CM)
    line = slide.placeholders[1].text_frame.paragraphs[0]
    line.text = "It is"
    first, second = line.add_run(), line.add_run()
    first.text, second.text = " an", " axolotl"
    first.font.color.rgb = RGBColor(255, 255, 255)
    second.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    shows = behind in ("a shape", "a background")
    assert outline(page(saved(presentation), "/a.pptx")) == ["- It is" + " an axolotl" * shows]


ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "table", "draw")
)
CONTENT = f"""<office:document-content {ODF}><office:automatic-styles>
<style:style style:name="Key" style:family="text"><style:text-properties text:display="none"/>
</style:style><style:style style:name="A" style:family="text" style:parent-style-name="Key"/>
<style:style style:name="Up" style:family="text">
<style:text-properties style:text-position="super 58%"/></style:style>
<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="a"
style:num-suffix=")"/></text:list-style></office:automatic-styles><office:body><office:text>
<text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes><text:h>Cells</text:h>
<text:p>Count<text:s/>10<text:span text:style-name="Up">9</text:span><draw:frame><draw:text-box>
<text:p>In a box.</text:p></draw:text-box></draw:frame> cells.<text:note><text:note-citation
>1</text:note-citation><text:note-body><text:p>Roughly.</text:p></text:note-body></text:note>
<text:span text:style-name="A">Axolotl.</text:span>
<office:annotation><text:p>Narwhal.</text:p></office:annotation></text:p>
<text:list text:style-name="L"><text:list-item><text:p>Look</text:p></text:list-item></text:list>
<table:table><table:table-row><table:table-cell table:number-columns-repeated="2"/>
<table:table-cell><text:p>Night</text:p></table:table-cell></table:table-row><table:table-row>
<table:table-cell><text:p>Two</text:p></table:table-cell></table:table-row></table:table>
<text:list text:style-name="L" text:continue-numbering="true"><text:list-item><text:p>Draw</text:p>
</text:list-item></text:list></office:text></office:body></office:document-content>"""
ODT = zipped({"content.xml": CONTENT})


def test_an_open_document_text():
    found = page(ODT, "/a.odt")
    assert found.title == "Cells"
    shown = ["Count 10⁹ cells.¹", "In a box.", "- a) Look", "- b) Draw", "- 1 Roughly."]
    assert outline(found) == shown
    assert grid(found) == [["", "", "Night"], ["Two", "", ""]]


def book(ncx=False, **more):
    bodies = {
        "cover": '<section epub:type="titlepage"><p>By a teacher.</p></section>',
        "one": '<h1 id="a">Bees</h1><p>Bees hum.<i class="key"> Axolotl.</i></p>'
        '<h1><a id="b"/>Wasps</h1><p>Wasps <span epub:type="pagebreak">7</span>sting.</p>',
        "rest": "<p>They&nbsp;nest.</p>",
        "two": "<h1>Ants</h1><p>Ants dig.</p>",
        "end": "<h1>References</h1><p>Li, A. (2020). Ants and Bees, pp. 1-4.</p>",
    }
    links = {"one.xhtml#a": "Bees", "one.xhtml#b": "Wasps", "two.xhtml": "Ants"}
    items = "".join(
        f'<item id="{name}" href="{name}.xhtml" media-type="application/xhtml+xml"/>'
        for name in bodies
    )
    if ncx:
        items += '<item href="toc" media-type="application/x-dtbncx+xml"/>'
        entry = '<navPoint><navLabel><text>{1}</text></navLabel><content src="{0}"/></navPoint>'
    else:
        items += '<item href="toc" properties="nav"/>'
        entry = '<li><a href="{}">{}</a></li>'
    spine = "".join(f'<itemref idref="{name}"/>' for name in [*bodies, "dangling"])
    head = '<?xml version="1.0"?><html><head><title/><link rel="stylesheet" href="s.css"/></head>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
            "b/p.opf": f"<package><title>Insects</title>{items}{spine}</package>",
            "b/toc": f"<nav>{''.join(entry.format(*link) for link in links.items())}</nav>",
            "b/s.css": ".key { display: none }",
        }
        | {f"b/{name}.xhtml": f"{head}<body>{body}</body></html>" for name, body in bodies.items()}
        | more
    )


@pytest.mark.parametrize("ncx", [False, True])
def test_an_epub_gives_a_page_for_each_chapter(ncx):
    pages = read(book(ncx), "/a.epub").pages
    assert [(each.id, each.title, each.source, outline(each)) for each in pages] == [
        ("/a.epub#b/one.xhtml:a", "Bees", "Insects", ["Bees hum."]),
        ("/a.epub#b/one.xhtml:b", "Wasps", "Insects", ["Wasps sting.", "They nest."]),
        ("/a.epub#b/two.xhtml", "Ants", "Insects", ["Ants dig."]),
    ]


@pytest.mark.parametrize(("locked", "chapters"), [("b/two.xhtml", 0), ("b/font.otf", 3)])
def test_only_locked_text_is_drm(locked, chapters):
    listing = f'<encryption><CipherReference URI="{locked}"/></encryption>'
    reading = read(book(**{"META-INF/encryption.xml": listing}), "/a.epub")
    assert (len(reading.pages), "DRM" in reading.outcome.detail) == (chapters, not chapters)


@pytest.mark.parametrize(
    ("name", "make", "part"),
    [
        ("/a.pptx", deck, "ppt/slides/slide1.xml"),
        ("/a.odt", lambda: ODT, "content.xml"),
        ("/a.epub", book, "b/two.xhtml"),
    ],
)
def test_damage_and_limits_are_named(name, make, part):
    data, settings = make(), ReadingSettings(max_unpacked_mb=1)
    assert read(data[: len(data) // 2], name).outcome.reason is Reason.UNREADABLE
    large = b" " * 2_000_000
    outcome = read(zipped(unzipped(data) | {part: large}), name, settings=settings).outcome
    assert (outcome.reason, "max_unpacked_mb" in outcome.detail) == (Reason.TOO_LARGE, True)
    assert read(zipped(unzipped(data) | {"film.mp4": large}), name, settings=settings).pages
