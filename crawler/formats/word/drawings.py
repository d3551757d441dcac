"""A Word file's drawings: which are pictures, and how LibreOffice is given the others to draw."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from lxml import etree

from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.archive import Archive
from readladder.crawler.formats.documents import Document, Found
from readladder.crawler.formats.office import markup, open_xml
from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.open_xml import R
from readladder.crawler.formats.office.pictures import with_drawings
from readladder.crawler.formats.word.styles import W
from readladder.crawler.html.tree import Element
from readladder.crawler.pictures.image import Crop
from readladder.crawler.pictures.links import held_link, member_link, numbers_in

DRAWINGS = tuple(W + name for name in ("drawing", "pict", "object"))

_NUMBER = "number"  # the attribute that a drawing gets, to be found again by
_COMPOSED = ("{*}wgp", "{*}wpc", "{*}group", "{*}relIds", "{*}chart", "{*}OLEObject")
_LOOSE_SHAPES = 3  # at one paragraph; fewer are boxes and ornaments


def main_part(archive: Archive) -> str:
    return archive.related("").get("officeDocument", "word/document.xml")


def number_drawings(root: Element) -> None:
    for number, drawing in enumerate(root.iter(*DRAWINGS)):
        drawing.set(_NUMBER, str(number))


def picture_html(drawing: Element, related: dict[str, str]) -> str:
    """HTML for the picture that a drawing is, or "" if it is a box of text or an ornament."""
    if drawing.get(_NUMBER) is None:  # It is in a note, which has links of its own.
        return ""
    descriptions = drawing.xpath("*/*[local-name()='docPr']/@descr | */@alt")
    width = integer("".join(drawing.xpath("*/*[local-name()='extent']/@cx"))) // open_xml.PIXEL
    link = None if next(drawing.iter(*_COMPOSED), None) is not None else _member(drawing, related)
    if link == "":
        shapes = _loose_shapes(drawing)
        if len(shapes) >= _LOOSE_SHAPES and shapes[0] is drawing:
            return markup.picture(
                "", held_link(drawings=tuple(int(e.get(_NUMBER)) for e in shapes))
            )
        return ""
    link = link or held_link(drawings=drawing.get(_NUMBER))
    return markup.picture("".join(descriptions[:1]), link, width, inset=is_equation(drawing))


def is_equation(drawing: Element) -> bool:
    """Whether it is MathType's or Equation Editor's, which can't be read."""
    return bool(drawing.xpath("*[starts-with(@ProgID, 'Equation')]"))


def is_rule(drawing: Element) -> bool:
    """Whether it is a level line, with no arrow's head, as is drawn to write on."""
    extent, shape = drawing.find("*/{*}extent"), drawing.find(".//{*}prstGeom")
    if extent is None or shape is None or shape.get("prst") not in ("line", "straightConnector1"):
        return False
    headed = drawing.xpath(".//*[contains(local-name(), 'End')][@type != 'none']")
    return integer(extent.get("cy")) < integer(extent.get("cx")) / 20 and not headed


def word_pictures(document: Document, links: Sequence[str], settings: ReadingSettings) -> Found:
    return with_drawings(document, links, settings, "docx", _staged)


def _member(drawing: Element, related: dict[str, str]) -> str | None:
    """The link to its pixels, "" if it has none, and None if they have to be drawn."""
    if drawing.find(f".//{W}txbxContent") is not None:
        return ""
    for image in drawing.iter("{*}imagedata"):
        name = related.get(image.get(f"{R}id"), "")
        left, top, right, bottom = (_share(image.get(f"crop{e}", "0")) for e in Crop._fields[:4])
        crop = Crop(left, top, right, bottom)
        return None if name.lower().endswith(open_xml.METAFILES) else member_link(name, crop)
    return open_xml.picture_link(drawing, related)


def _share(text: str) -> float:
    if text.endswith("f"):
        return integer(text) / 65536
    return float(text) if text.replace(".", "", 1).isdecimal() else 0


def _loose_shapes(drawing: Element) -> list[Element]:
    """The shapes that are anchored at the same paragraph, if some are more than boxes and rules."""
    paragraph = next(drawing.iterancestors(f"{W}p"), drawing)
    shapes = [e for e in paragraph.iterfind(f"{W}r/{W}drawing") if e.find(".//{*}wsp") is not None]
    bare = (e for e in shapes if e.find(f".//{W}t") is None and not is_rule(e))
    return shapes if next(bare, None) is not None else []


def _staged(archive: Archive, links: list[str]) -> tuple[dict[str, bytes], list[str]]:
    """A document with each link's drawings on a page of their own."""
    root = archive.xml(main := main_part(archive))
    drawings, body = list(root.iter(*DRAWINGS)), root.find(f"{W}body")
    body[:] = [
        page
        for link in links
        for page in _page([deepcopy(drawings[int(n)]) for n in numbers_in(link, "drawings")])
    ]
    size = {f"{W}w": "16838", f"{W}h": "16838"}  # as wide and as high as A4 is long
    etree.SubElement(etree.SubElement(body, f"{W}sectPr"), f"{W}pgSz", size)
    return {main: etree.tostring(root)}, [held_link(page=n + 1, trim=1) for n in range(len(links))]


def _page(drawings: list[Element]) -> Iterator[Element]:
    paragraph = etree.Element(f"{W}p")
    etree.SubElement(etree.SubElement(paragraph, f"{W}pPr"), f"{W}pageBreakBefore")
    for drawing in drawings:
        etree.SubElement(paragraph, f"{W}r").append(drawing)
    yield paragraph
