"""A tree's text as headings, paragraphs, list items, cells and code."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from readladder.core.page import Kind
from readladder.crawler.draft import DraftBlock
from readladder.crawler.html.maths import settled
from readladder.crawler.html.tree import Element, text_of
from readladder.text.characters import tidy, tidy_lines
from readladder.text.sentences import has_full_stop
from readladder.text.tex import FORMULA
from readladder.text.tex_macros import Macro
from readladder.text.tex_symbols import raised_or_lowered

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_KINDS = {
    **dict.fromkeys(_LEVELS, Kind.HEADING),
    **dict.fromkeys(("li", "dt", "dd"), Kind.ITEM),
    **dict.fromkeys(("td", "th", "caption"), Kind.CELL),
    "pre": Kind.CODE,
}
_BLOCKS = {
    *_KINDS,
    *("address", "article", "aside", "blockquote", "body", "center", "details", "div", "dl"),
    *("fieldset", "figcaption", "figure", "form", "header", "hr", "legend", "main", "ol", "p"),
    *("section", "summary", "table", "tr", "ul"),
}
_BREAK = "\u2029"  # stands for <br>, and is white space to everything else
_DOLLAR = "\ufdd0"  # stands for one in code, where it opens no formula
_GAP = re.compile(rf"{_BREAK}\s*{_BREAK}")
_LAYOUT_CELL = 500  # characters


@dataclass
class _Run:
    """The text since the last edge of a block."""

    parts: list[str] = field(default_factory=list)
    linked: int = 0


class Extent(NamedTuple):
    """The blocks that an element holds."""

    element: Element
    start: int
    end: int


def blocks_in(root: Element, macros: dict[str, Macro]) -> list[DraftBlock]:
    return outline_of(root, macros)[0]


def outline_of(root: Element, macros: dict[str, Macro]) -> tuple[list[DraftBlock], list[Extent]]:
    """The blocks, and a span for each element that holds any: inner ones first, the root last."""
    blocks: list[DraftBlock] = []
    spans: list[Extent] = []
    firsts: list[int] = []
    contexts = [(Kind.PARAGRAPH, 0)]
    run, links = _Run(), 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag, starts = element.tag, event == "start"
        text = element.text if starts else element.tail if element is not root else None
        if tag in _BLOCKS and (tag == "pre" or contexts[-1][0] is not Kind.CODE):
            if run.parts:
                blocks += _finished(run, *contexts[-1], macros)
                run = _Run()
            if starts:
                contexts.append(_context(element, contexts[-1]))
                firsts.append(len(blocks))
            else:
                contexts.pop()
                if (first := firsts.pop()) < len(blocks):
                    spans.append(Extent(element, first, len(blocks)))
        elif tag == "a" and "href" in element.attrib:
            links += 1 if starts else -1
        elif tag == "br" and starts:
            run.parts.append(_BREAK)
        elif tag in ("code", "kbd", "tt") and starts and text:
            text = text.replace("$", _DOLLAR)
        elif tag in ("sup", "sub") and starts and text and not len(element):
            text = raised_or_lowered(text, tag == "sup")
        if text and (run.parts or not text.isspace()):
            run.parts.append(text)
            run.linked += len(text.strip()) if links else 0
    blocks += _finished(run, *contexts[-1], macros)
    return blocks, [*spans, Extent(root, 0, len(blocks))]


def with_displays_in_place(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """A formula on a line of its own rejoins the sentence that runs through it."""
    groups: list[list[DraftBlock]] = []
    after_display = False
    for block in blocks:
        prose = block.kind in (Kind.PARAGRAPH, Kind.ITEM)
        display = prose and block.text.startswith("\\(") and _only_formulas(block.text)
        before = groups[-1][-1] if groups else None
        runs_on = display or (prose and after_display and block.text[0].islower())
        if before and runs_on and before.kind in (Kind.PARAGRAPH, Kind.ITEM):
            listed = block.kind is groups[-1][0].kind is Kind.ITEM and _only_formulas(before.text)
            runs_on = not has_full_stop(before.text) and not listed
        else:
            runs_on = False
        if runs_on:
            groups[-1].append(block)
        else:
            groups.append([block])
        after_display = display
    return [group[0]._replace(text=" ".join(each.text for each in group)) for group in groups]


def _only_formulas(text: str) -> bool:
    return not FORMULA.sub("", text).strip(" .,;?")


def _context(element: Element, outer: tuple[Kind, int]) -> tuple[Kind, int]:
    kind = _KINDS.get(element.tag)
    if kind is Kind.CELL and _lays_out(element):
        return Kind.PARAGRAPH, 0
    if kind is None or (kind is Kind.ITEM and outer[0] is Kind.CELL):
        # A heading that is never closed must not swallow the paragraphs after it.
        return (Kind.PARAGRAPH, 0) if outer[0] is Kind.HEADING and element.tag == "p" else outer
    return kind, _LEVELS.get(element.tag, 0)


def _lays_out(cell: Element) -> bool:
    """Whether the cell is a column of an old page's layout, and no part of a table of data."""
    if not len(cell):
        return len(cell.text or "") > _LAYOUT_CELL
    if next(cell.iterdescendants("h1", "h2", "h3", "td"), None) is not None:
        return True
    listing = next(cell.iter("li"), None) is not None and next(cell.iter("p"), None) is None
    return not listing and len(" ".join(text_of(cell).split())) > _LAYOUT_CELL


def _finished(run: _Run, kind: Kind, level: int, macros: dict[str, Macro]) -> list[DraftBlock]:
    whole = "".join(run.parts)
    if kind is Kind.CODE:
        code = tidy_lines(whole.replace(_DOLLAR, "$"))
        return [DraftBlock(kind, code)] if code else []
    texts = [tidy(text) for text in (_GAP.split(whole) if _BREAK in whole else [whole])]
    # Links in a row are parted by commas and bars, which must not count as text of their own.
    own = sum(len(part.strip().strip(",;|·•–-/")) for part in run.parts) if run.linked else 1
    linked = min(run.linked / max(own, 1), 1.0)
    texts = [tidy(settled(text, macros)) if "\\" in text or "$" in text else text for text in texts]
    return [DraftBlock(kind, text.replace(_DOLLAR, "$"), level, linked) for text in texts if text]
