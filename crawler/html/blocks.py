"""A tree's text as blocks, each with its place among the headings, lists and tables."""

import re
from dataclasses import dataclass, field
from itertools import accumulate, count
from typing import NamedTuple

from lxml import etree

from readladder.core.page import Cell, Emphasis, Kind
from readladder.crawler.draft import DraftBlock
from readladder.crawler.emphasis import with_emphasis, with_stanzas
from readladder.crawler.html.inline import EMPHASIS
from readladder.crawler.html.lists import markers_of
from readladder.crawler.html.pictures import description_of, is_small, picture_of
from readladder.crawler.html.runs import BREAK, DOLLAR, blocks_of_run
from readladder.crawler.html.struck import ASIDE
from readladder.crawler.html.tables import cells_of
from readladder.crawler.html.terms import marked_term, with_terms
from readladder.crawler.html.tree import BLOCKS, HEADINGS, Element
from readladder.text.characters import tidy
from readladder.text.tex.macros import Macro

_CAPTION = re.compile(r"(?:^|[ _-]|thumb)caption(?:[_-]+text)?(?: |$)|gallerytext")
_EMPHASES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "mark": "highlight"}
_WIDE = re.compile(r"(?:\xa0 ?\xa0 ?\xa0|\xa0 \xa0|\u2003)\s*")
_TYPED_WIDE = re.compile(r"(?:[ \xa0]{3}|[\t\u2003])\s*")
_BAR = " | "  # between the cells of a table within a cell
_WORD_END, _WORD_START = re.compile(r"[a-zåäö]{3}[.:!?]?$"), re.compile(r"[A-ZÅÄÖ\d]")


class Extent(NamedTuple):
    """The blocks that an element holds."""

    element: Element
    start: int
    end: int


class _Place(NamedTuple):
    """What the enclosing elements make of any text."""

    kind: Kind = Kind.PARAGRAPH
    rank: int = 0
    depth: int = 0  # in lists
    cell: Cell | None = None


def blocks_in(root: Element, macros: dict[str, Macro], typed: bool = False) -> list[DraftBlock]:
    """`typed` says that each space and tab is the author's, as in a word processor."""
    return outline_of(root, macros, typed)[0]


def outline_of(
    root: Element, macros: dict[str, Macro], typed: bool = False
) -> tuple[list[DraftBlock], list[Extent]]:
    """The blocks, and a span for each element that holds any: inner ones first, the root last."""
    walk = _Walk(macros, _TYPED_WIDE if typed else _WIDE)
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            walk.enter(element)
            walk.write(element.text)
        else:
            walk.leave(element)
            walk.write(None if element is root else element.tail)
    walk.end_run()
    return with_stanzas(walk.blocks), [*walk.spans, Extent(root, 0, len(walk.blocks))]


@dataclass
class _Walk:
    macros: dict[str, Macro]
    wide: re.Pattern[str]  # white space that is shown as a gap
    blocks: list[DraftBlock] = field(default_factory=list)
    spans: list[Extent] = field(default_factory=list)
    open: list[tuple[Element, _Place, int]] = field(default_factory=list)  # and its first block
    cells: dict[Element, Cell] = field(default_factory=dict)
    markers: dict[Element, str] = field(default_factory=dict)
    tables: "count[int]" = field(default_factory=count)
    rank: int = 1  # of the last heading
    links: int = 0  # how many are open
    codes: int = 0
    emphasised: list[tuple[Element, str, int]] = field(default_factory=list)  # open, from a part
    # What waits for the next block
    parts: list[str] = field(default_factory=list)
    pictures: list[DraftBlock] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    stretches: list[tuple[int, int, str]] = field(default_factory=list)  # of parts, in emphasis
    parted: bool = False
    linked: int = 0  # characters
    marker: str | None = None  # None where no item begins
    anchor: str = ""

    @property
    def place(self) -> _Place:
        return self.open[-1][1] if self.open else _Place()

    def enter(self, element: Element) -> None:
        tag, outer = element.tag, self.place
        if outer.cell and tag in ("td", "th") and element not in self.cells:
            self.write(_BAR if self.parts else None)
        elif tag in BLOCKS and outer.kind is not Kind.CODE:
            self.end_run()
            self.open.append((element, self._place_in(element, outer), len(self.blocks)))
        elif tag == "br" or (tag in BLOCKS and self.parts and not self.parts[-1].endswith("\n")):
            self.parts.append(BREAK)
        elif tag == "img":
            self._picture(element)
        elif self.parts and outer.kind is not Kind.CODE and _stands_apart(element, self.parts[-1]):
            self.parts.append(" ")
        if names := element.get(EMPHASIS, _EMPHASES.get(tag)):
            self.emphasised.append((element, names, len(self.parts)))
        self.write(element.get(ASIDE))
        self.links += tag == "a" and self._leads_away(element)
        if term := marked_term(element):
            self.terms.append(term)
        self.codes += tag in ("code", "kbd", "tt", "samp")
        name = element.get("id") or (element.get("name") if tag == "a" else None)
        # A heading's own id is best, then one at its start, then the nearest before it.
        named = outer.kind is Kind.HEADING and self.open[-1][0].get("id")
        if name and (tag in HEADINGS or not (self.parts or named)):
            self.anchor = name

    def leave(self, element: Element) -> None:
        self.links -= element.tag == "a" and self._leads_away(element)
        self.codes -= element.tag in ("code", "kbd", "tt", "samp")
        if self.emphasised and self.emphasised[-1][0] is element:
            _, names, start = self.emphasised.pop()
            self.stretches.append((start, len(self.parts), names))
        if self.open and self.open[-1][0] is element:
            self.end_run()
            if (first := self.open.pop()[2]) < len(self.blocks):
                self.spans.append(Extent(element, first, len(self.blocks)))
            elif element.tag == "p":  # an empty line
                self.parted = True
            if element.tag in ("li", "dt"):
                self.marker = None

    def write(self, text: str | None) -> None:
        if text and (self.parts or not text.isspace() or self.place.kind is Kind.CODE):
            self.parts.append(text.replace("$", DOLLAR) if self.codes else text)
            self.linked += len(text.strip()) if self.links else 0

    def end_run(self) -> None:
        if self.parts and (found := list(self._blocks_of_run())):
            self.blocks += (with_terms(each, self.terms) for each in found) if self.terms else found
            self.marker, self.anchor, self.parted = None, "", len(found) > 1
        for picture in self.pictures:
            place, marker, self.marker = self.place, self.marker or "", None
            self.blocks.append(picture._replace(level=place.depth, marker=marker, cell=place.cell))
        self.parts, self.pictures, self.terms, self.linked = [], [], [], 0
        self.stretches, self.emphasised = [], [(e, names, 0) for e, names, _ in self.emphasised]

    def _blocks_of_run(self) -> list[DraftBlock]:
        kind, rank, depth, cell = self.place
        if kind is Kind.PARAGRAPH:
            kind = Kind.CELL if cell else kind if self.marker is None else Kind.ITEM
        # Links in a row are parted by commas and bars, which must not count as text of their own.
        own = sum(len(part.strip().strip(",;|·•–-/")) for part in self.parts) if self.linked else 1
        model = DraftBlock(
            kind,
            "",
            rank or depth,
            min(self.linked / max(own, 1), 1.0),
            anchor=tidy(self.anchor) if rank else "",
            marker=self.marker or "",
            cell=cell,
            parted=self.parted,
        )
        text = "".join(self.parts)
        text = text.rstrip().removesuffix(_BAR.rstrip()) if cell else text
        code = kind is Kind.CODE and _is_code(self.open[-1][0])
        return self._with_emphasis(list(blocks_of_run(text, model, self.macros, code)))

    def _with_emphasis(self, blocks: list[DraftBlock]) -> list[DraftBlock]:
        text, starts = "".join(self.parts), [0, *accumulate(map(len, self.parts))]
        unclosed = ((start, -1, names) for _, names, start in self.emphasised)
        stretches = [
            (starts[first], starts[end], Emphasis(name))
            for first, end, names in (*self.stretches, *unclosed)
            for name in names.split()
            if name in _EMPHASES.values()
        ]
        stretches += ((*gap.span(), Emphasis.GAP) for gap in self.wide.finditer(text))
        return list(with_emphasis(blocks, text, stretches)) if stretches else blocks

    def _place_in(self, element: Element, outer: _Place) -> _Place:
        tag = element.tag
        inner = outer._replace(kind=Kind.PARAGRAPH, rank=0)
        if tag == "table" and not outer.cell:
            self.cells |= cells_of(element, next(self.tables))
        elif tag in ("ol", "ul", "menu"):
            self.markers |= markers_of(element)
        elif tag in ("li", "dt"):
            self.marker = self.markers.get(element, "")
            return inner._replace(depth=outer.depth + 1)
        elif tag == "dd":
            defines = element.getparent().find("dt") is not None
            return inner._replace(depth=outer.depth + defines)
        elif cell := self.cells.get(element):
            return _Place(cell=cell)
        elif tag == "pre":
            return inner._replace(kind=Kind.CODE)
        elif tag in HEADINGS and not outer.cell:
            self.rank = HEADINGS[tag]
            return inner._replace(kind=Kind.HEADING, rank=self.rank)
        elif tag == "summary" and not outer.cell and not outer.depth:
            return inner._replace(kind=Kind.HEADING, rank=min(self.rank + 1, 6))
        elif tag in ("figcaption", "caption") or _is_caption(element):
            return inner._replace(kind=Kind.CAPTION)
        # A heading that is never closed must not swallow the paragraphs after it.
        return inner if outer.kind is Kind.HEADING and tag != "div" else outer

    def _leads_away(self, link: Element) -> bool:
        """A heading often links to itself, or opens the panel below it."""
        href = link.get("href")
        return href is not None and not (self.place.rank and href[:1] in "#")

    def _picture(self, image: Element) -> None:
        """A picture in a sentence stands for a word or a sign, and any other for a figure."""
        text, picture = description_of(image), picture_of(image)
        sides = bool(self.parts) + bool((image.tail or "").strip())
        is_sign = len(text) < 3 or is_small(image) or not picture
        named = text and text.count(" ") < 3 and self.place.kind is not Kind.HEADING
        if named and sides + is_sign > 1:
            self.write(f" {text} " if text[0].isalnum() else text)
            text, picture = "", None if is_sign else picture
        else:
            self.write(" ")
        if picture and self.place.kind is not Kind.CODE:
            self.pictures.append(DraftBlock(Kind.PICTURE, text, picture=picture))
            if not self.parts and self.marker is None and (image.tail or "").startswith("\n"):
                self.end_run()  # It stands above the lines that follow it, such as its caption.


def _stands_apart(element: Element, before: str) -> bool:
    """Whether a style sheet that we lack is all that parts this element from the one before."""
    other = element.getprevious()
    if other is None or other.tail:
        return False
    if element.tag == other.tag == "a":
        return bool(element.get("href") != other.get("href"))
    if "label" in (element.tag, other.tag) or "icon" in other.get("class", ""):
        return True
    named = element.get("class") or other.get("class") or "-" in element.tag
    return bool(named and _WORD_END.search(before[-4:]) and _WORD_START.match(element.text or ""))


def _is_caption(element: Element) -> bool:
    named = element.tag in BLOCKS and _CAPTION.search(element.get("class", "").lower())
    return element.tag == "figcaption" or (bool(named) and element.find(".//img") is None)


def _is_code(pre: Element) -> bool:
    named = re.search("code|lang|highlight|source", pre.get("class", ""))
    return bool(named) or next(pre.iter("code", "samp", "kbd"), None) is not None
