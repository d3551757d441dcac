"""What a deck's audience sees, with a heading for each slide."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft
from readladder.crawler.formats.archive import Archive, opened
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.office import markup, open_xml
from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.open_xml import A, R
from readladder.crawler.formats.powerpoint.shapes import (
    SHAPES,
    P,
    frame_of,
    placeholder_of,
    shapes_of,
)
from readladder.crawler.formats.powerpoint.unseen import blank_unseen
from readladder.crawler.formats.titles import unless_headed
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.html.tree import Element

_TITLES, _FURNITURE = ("title", "ctrTitle"), ("dt", "ftr", "hdr", "sldNum")
_YES = ("1", "true")


@dataclass(frozen=True)
class _Slide:
    archive: Archive
    related: dict[str, str]
    rank: int  # of its title


def read_powerpoint(document: Document, settings: ReadingSettings) -> Draft:
    with opened(document.data, "PowerPoint", settings) as archive:
        main = archive.related("").get("officeDocument", "ppt/presentation.xml")
        deck, slides = archive.xml(main), archive.related(main)
        size = deck.find(f"{P}sldSz")
        parts: list[str] = []
        shared = cache(archive.optional_xml)
        for link in deck.iterfind(f"{P}sldIdLst/{P}sldId"):
            if not (name := slides.get(link.get(f"{R}id"))):
                continue
            root = archive.xml(name)
            if root.get("show", "1") in _YES:
                open_xml.choose_alternatives(root)
                blank_unseen(root, *map(shared, _underlying(archive, name)))
                shapes = [each for each in shapes_of(root) if _on_slide(each, size)]
                parts += _html(shapes, _Slide(archive, archive.related(name), 2 if parts else 1))
        blocks = read_fragment("".join(parts))
        return Draft(blocks, unless_headed(open_xml.title_of(archive), blocks))


def _underlying(archive: Archive, part: str) -> Iterator[str]:
    """The names of a slide's layout, master and theme."""
    for kind in ("slideLayout", "slideMaster", "theme"):
        yield (part := archive.related(part).get(kind, ""))


def _html(shapes: list[Element], slide: _Slide) -> Iterator[str]:
    for shape in sorted((each for each in shapes if each.tag in SHAPES), key=_turn):
        role, named = _role(shape), shape.find(f"*/{P}cNvPr")
        if role in _FURNITURE or named is None or named.get("hidden") in _YES:
            continue
        if shape.tag == f"{P}grpSp":
            yield from _html(list(shape), slide)
        elif role in _TITLES:
            lines = " ".join(map(open_xml.drawn_line, shape.iter(f"{A}p"))).replace("<br>", " ")
            yield f"<h{slide.rank}>{lines}</h{slide.rank}>"
        elif (body := shape.find(f"{P}txBody")) is not None:
            yield open_xml.drawn_text(body, bulleted=role in ("obj", "body"))
        else:
            yield from map(_table, shape.iter(f"{A}tbl"))
            labels = open_xml.diagram_texts(shape, slide.archive, slide.related)
            yield from (markup.item(label, 1) for label in labels)
            yield markup.picture(named.get("descr", ""))


def _role(shape: Element) -> str:
    return placeholder_of(shape).get("type", "")


def _turn(shape: Element) -> tuple[int, int, int]:
    """The title, the layout's other places in their own order, and then the rest from the top."""
    if role := _role(shape):
        return role not in _TITLES, 0, 0
    left, top, *_ = frame_of(shape)
    return 2, round(top / 180_000), left  # Within half a centimetre, two shapes are level.


def _on_slide(shape: Element, size: Element | None) -> bool:
    """Authors park answers and reminders beside the slide, where no audience sees them."""
    if size is None:
        return True
    left, top, width, height = frame_of(shape)
    return -width <= left < integer(size.get("cx")) and -height <= top < integer(size.get("cy"))


def _table(table: Element) -> str:
    headed = any(each.get("firstRow") in _YES for each in table.iterfind(f"{A}tblPr"))
    rows = (
        "".join(
            markup.cell(
                "".join(map(open_xml.drawn_text, cell.iterfind(f"{A}txBody"))),
                integer(cell.get("rowSpan"), 1),
                integer(cell.get("gridSpan"), 1),
                headed and not number,
            )
            for cell in row.iterfind(f"{A}tc")
            if cell.get("hMerge") not in _YES and cell.get("vMerge") not in _YES
        )
        for number, row in enumerate(table.iterfind(f"{A}tr"))
    )
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
