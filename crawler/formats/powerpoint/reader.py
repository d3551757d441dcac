"""What a deck's audience sees, with a heading for each slide."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from html import unescape

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, DraftBlock
from readladder.crawler.formats import libreoffice
from readladder.crawler.formats.archive import Archive, opened
from readladder.crawler.formats.documents import Document, Found
from readladder.crawler.formats.office import markup, open_xml
from readladder.crawler.formats.office.markup import integer
from readladder.crawler.formats.office.open_xml import A, R
from readladder.crawler.formats.office.pictures import with_drawings
from readladder.crawler.formats.powerpoint.covers import blank_covered, opaque_frame, shares_covered
from readladder.crawler.formats.powerpoint.order import Placed, in_reading_order
from readladder.crawler.formats.powerpoint.shapes import (
    MOST_SHAPES,
    SHAPES,
    Frame,
    P,
    frame_of,
    inherited_frame,
    placeholder_of,
    shapes_of,
)
from readladder.crawler.formats.powerpoint.unseen import blank_unseen
from readladder.crawler.formats.titles import unless_headed
from readladder.crawler.html.fragment import read_fragment
from readladder.crawler.html.tree import Element
from readladder.crawler.pictures.decoding import is_opaque
from readladder.crawler.pictures.links import held_link

_TITLES, _FURNITURE = ("title", "ctrTitle"), ("dt", "ftr", "hdr", "sldNum")
_YES = ("1", "true")
# A few words that are no sentence
_LABEL = re.compile(r"<p>((?:[^<\\ ]+ ){0,3}[^<\\ ]+)(?<!\w[.?!:])</p>")
_EMPHASIS = re.compile("</?(?:b|i|u|mark)>")
_DIAGRAM = 2  # lines and shapes with no text; one is an ornament, unless it joins others


@dataclass(frozen=True)
class _Slide:
    archive: Archive
    related: dict[str, str]
    number: int  # among those that are shown, from 1
    size: Frame
    inherited: list[Element]  # the shapes of its layout and master
    animated: set[str]  # shapes' ids
    labels: list[str] | None = None  # Of a diagram that is drawn: it shows them and its pictures.

    def frame_of(self, shape: Element) -> Frame:
        return inherited_frame(shape, self.inherited) or frame_of(shape)

    def drawing(self, frame: Frame, description: str = "") -> str:
        """HTML for this part of the slide, as LibreOffice draws it."""
        edges = shares_covered(self.size, [frame.within(-open_xml.PIXEL * 8, -open_xml.PIXEL * 8)])
        link = held_link(page=self.number, shares=edges)
        return markup.picture(description, link, frame.width // open_xml.PIXEL) if edges else ""


def read_powerpoint(document: Document, settings: ReadingSettings) -> Draft:
    with opened(document.data, "PowerPoint", settings) as archive:
        main = archive.related("").get("officeDocument", "ppt/presentation.xml")
        deck, names = archive.xml(main), archive.related(main)
        stated = next(deck.iterfind(f"{P}sldSz"), deck)
        size = Frame(0, 0, integer(stated.get("cx"), 2**40), integer(stated.get("cy"), 2**40))
        slides: list[str] = []
        shared = cache(archive.optional_xml)
        for link in deck.iterfind(f"{P}sldIdLst/{P}sldId"):
            if not (name := names.get(link.get(f"{R}id"))):
                continue
            root = archive.xml(name)
            if root.get("show", "1") in _YES:
                open_xml.choose_alternatives(root)
                layout, master, theme = map(shared, _underlying(archive, name))
                blank_unseen(root, layout, master, theme)
                slide = _Slide(
                    archive, archive.related(name), len(slides) + 1, size,
                    shapes_of(layout) + shapes_of(master), set(root.xpath("//@spid")),
                )  # fmt: skip
                # Authors park answers and reminders beside the slide, where no audience sees them.
                shapes = [each for each in shapes_of(root) if frame_of(each).meets(size)]
                slides.append(_slide_html(shapes, slide, 2 if any(slides) else 1))
        blocks = _without_logos(read_fragment("".join(slides), typed=True), len(slides))
        return Draft(blocks, unless_headed(open_xml.title_of(archive), blocks))


def slide_pictures(document: Document, links: Sequence[str], settings: ReadingSettings) -> Found:
    return with_drawings(document, links, settings, "pptx", lambda _, drawings: ({}, drawings))


def _underlying(archive: Archive, part: str) -> Iterator[str]:
    """The names of a slide's layout, master and theme."""
    for kind in ("slideLayout", "slideMaster", "theme"):
        yield (part := archive.related(part).get(kind, ""))


def _without_logos(blocks: list[DraftBlock], slides: int) -> list[DraftBlock]:
    uses = Counter(block.picture for block in blocks if block.picture)
    return [each for each in blocks if not each.picture or uses[each.picture] <= max(2, slides / 2)]


def _slide_html(shapes: list[Element], slide: _Slide, rank: int) -> str:
    titles = (_title(each, rank) for each in shapes if _role(each) in _TITLES and _is_shown(each))
    frame = _diagram(shapes)
    slide = replace(slide, labels=[] if frame and libreoffice.program() else None)
    others = _html([each for each in shapes if _role(each) not in _TITLES], slide)
    diagram = slide.drawing(frame, "; ".join(reversed(slide.labels or []))) if frame else ""
    return "".join(titles) + others + diagram


def _title(shape: Element, rank: int) -> str:
    lines = " ".join(map(open_xml.drawn_line, shape.iter(f"{A}p"))).replace("<br>", " ")
    return f"<h{rank}>{lines}</h{rank}>"


def _html(shapes: list[Element], slide: _Slide) -> str:
    """Shapes are drawn in their order, so each may be covered by those after it."""

    def is_opaque_picture(link: str) -> bool:
        name = slide.related.get(link)
        return bool(name and is_opaque(slide.archive.picture(name), slide.archive.settings))

    placed, covers = list[Placed](), list[Frame]()
    shown = [(e, slide.frame_of(e)) for e in shapes if e.tag in SHAPES and _is_shown(e)]
    while shown:
        shape, frame = shown.pop()
        covered = frame.width and blank_covered(shape, frame, covers)
        if not covered and (html := _shape_html(shape, frame, covers, slide)):
            placed.append(Placed(frame, html))
        moves = not slide.animated.isdisjoint(shape.xpath("*/*/@id"))  # A click may take it away.
        if len(shapes) < MOST_SHAPES and not moves and any(frame.meets(f) for _, f in shown):
            covers += filter(None, [opaque_frame(shape, is_opaque_picture)])
    return "".join(in_reading_order(placed[::-1]))


def _shape_html(shape: Element, frame: Frame, covers: list[Frame], slide: _Slide) -> str:
    if shape.tag == f"{P}grpSp":  # Its shapes have their own measures, which aren't the slide's.
        return _html(list(shape), replace(slide, size=Frame(0, 0, 0, 0)))
    if (body := shape.find(f"{P}txBody")) is not None:
        html = open_xml.drawn_text(body, bulleted=_role(shape) in ("obj", "body"))
        label = _LABEL.fullmatch(_EMPHASIS.sub("", html))
        if slide.labels is None or _role(shape) or not label:
            return html
        slide.labels.append(unescape(label[1]))
        return ""
    if tables := "".join(map(_table, shape.iter(f"{A}tbl"))):
        return tables
    description = "".join(shape.xpath("*/*/@descr")[:1])
    link = open_xml.picture_link(shape, slide.related, shares_covered(frame, covers))
    if link and slide.labels is not None and not _role(shape):
        described = read_fragment(markup.picture(description, link))
        slide.labels.extend(block.text for block in described if block.text)
        return ""
    if link:
        return markup.picture(description, link, frame.width // open_xml.PIXEL)
    drawn = link is None or shape.tag == f"{P}graphicFrame"
    labels = open_xml.diagram_html(shape, slide.archive, slide.related)
    return (slide.drawing(frame, description) if drawn else "") + labels


def _diagram(shapes: list[Element]) -> Frame | None:
    """The frame of the lines and bare shapes, with all that is not the layout's around them."""
    loose = [each for each in shapes if not _role(each) and _is_shown(each)]
    parts = (part for each in loose for part in each.iter(f"{P}sp", f"{P}cxnSp"))
    bare = [part for part in parts if not "".join(part.itertext()).strip()]
    if len(bare) < _DIAGRAM and all(each.find(f"*/*/{A}endCxn") is None for each in bare):
        return None
    return reduce(Frame.joined, map(frame_of, loose))


def _role(shape: Element) -> str:
    return placeholder_of(shape).get("type", "")


def _is_shown(shape: Element) -> bool:
    named = shape.find(f"*/{P}cNvPr")
    return named is not None and named.get("hidden") not in _YES and _role(shape) not in _FURNITURE


def _table(table: Element) -> str:
    headed = any(each.get("firstRow") in _YES for each in table.iterfind(f"{A}tblPr"))
    return markup.table(
        [
            markup.cell(
                "".join(map(open_xml.drawn_text, cell.iterfind(f"{A}txBody"))),
                integer(cell.get("rowSpan"), 1),
                integer(cell.get("gridSpan"), 1),
                headed and not number,
            )
            for cell in row.iterfind(f"{A}tc")
            if cell.get("hMerge") not in _YES and cell.get("vMerge") not in _YES
        ]
        for number, row in enumerate(table.iterfind(f"{A}tr"))
    )
