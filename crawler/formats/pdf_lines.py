"""A PDF's printed lines, rejoined into headings and paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

from readladder.core.page import Kind
from readladder.crawler.draft import DraftBlock
from readladder.crawler.formats.plain import BULLET
from readladder.text.languages import cue
from readladder.text.sentences import has_full_stop

_LARGER = 1.12  # than the running text, for a heading
_DIGITS = re.compile(r"\d+")
_FOLIO = re.compile(
    rf"\W*({cue('page_number')} )?(\d{{1,4}}|[ivx]{{1,5}})( ?({cue('page_count')}|/) ?\d+)?\W*",
    re.IGNORECASE,
)
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}\s*\d+$")


class Line(NamedTuple):
    text: str
    sheet: int
    size: float  # of its type, in points
    left: float
    right: float
    top: float  # the baseline of its first letter, up from the foot of the sheet
    bottom: float  # of its last: PDFium joins two lines where a hyphen breaks a word


def blocks_from(sheets: list[list[Line]]) -> list[DraftBlock]:
    sizes = Counter[float]()
    for line in chain.from_iterable(sheets):
        sizes[line.size] += len(line.text)
    size = max(sizes, key=sizes.__getitem__, default=0)
    lines = [e for e in _without_margins(sheets, size) if not _CONTENTS_LINE.search(e.text)]
    if not lines:
        return []
    larger = sorted((each for each in sizes if each > _LARGER * size), reverse=True)
    drops = [a.bottom - b.top for a, b in pairwise(lines) if a.size == size]
    drops = sorted(drop for drop in drops if drop > size / 2)
    leading = drops[len(drops) // 4] if drops else size
    blocks = []
    for group in _paragraphs(lines, leading):
        first, text = group[0], " ".join(line.text for line in group)
        if first.size in larger and len(text) < 200 and any(map(str.isalpha, text)):
            level = min(larger.index(first.size) + 1, 6)
            blocks.append(DraftBlock(Kind.HEADING, text, level, sheet=first.sheet))
        elif bullet := BULLET.match(text):
            blocks.append(DraftBlock(Kind.ITEM, text[bullet.end() :], sheet=first.sheet))
        else:
            blocks.append(DraftBlock(Kind.PARAGRAPH, text, sheet=first.sheet))
    return blocks


def _without_margins(sheets: list[list[Line]], size: float) -> Iterator[Line]:
    """Without page numbers, and heads and feet that recur at one height from sheet to sheet."""

    def mark(line: Line) -> tuple[str, int, float]:
        return _DIGITS.sub("", line.text).strip(), round(line.top), line.size

    edges = [{e for e in _edges(lines) if e.size <= _LARGER * size} for lines in sheets]
    seen = Counter(mark(line) for edge in edges for line in edge)
    for lines, edge in zip(sheets, edges, strict=True):
        recurring = {line for line in edge if seen[mark(line)] >= min(3, max(len(sheets), 2))}
        yield from (
            line
            for line in lines
            if not (line in recurring or (line in edge and _FOLIO.fullmatch(line.text)))
        )


def _edges(lines: list[Line]) -> set[Line]:
    """The highest and the lowest row, where a gap sets them apart from the rest."""
    edges: set[Line] = set()
    for sign in (1, -1):
        heights = sorted({round(sign * line.top) for line in lines})
        if len(heights) > 1:
            row = {line for line in lines if round(sign * line.top) == heights[0]}
            if heights[1] - heights[0] > 1.8 * max(line.size for line in row):
                edges |= row
    return edges


def _paragraphs(lines: list[Line], leading: float) -> Iterator[list[Line]]:
    group = [lines[0]]
    for place, line in enumerate(lines[1:], 1):
        width = median(sorted(e.right - e.left for e in lines[max(place - 6, 0) : place + 5])[-5:])
        if _starts_anew(group, line, leading, width):
            yield group
            group = []
        group.append(line)
    yield group


def _starts_anew(group: list[Line], line: Line, leading: float, width: float) -> bool:
    above = group[-1]
    stopped = has_full_stop(above.text, colon=True)
    if max(above.size, line.size) > _LARGER * min(above.size, line.size):
        return True
    bullet = BULLET.match(line.text)
    if bullet and (stopped or not line.text[0].isalnum() or BULLET.match(group[0].text)):
        return True
    if line.text[0].islower() and not stopped:
        return False
    if above.sheet == line.sheet and above.bottom - line.top > 1.25 * max(leading, 1.2 * line.size):
        return True
    if above.top != above.bottom:
        return stopped  # Its true width is not known.
    next_word = (len(line.text.partition(" ")[0]) + 3) * line.size / 2
    indented = line.size / 2 < line.left - above.left < 5 * line.size
    return above.right - above.left + next_word < 0.95 * width or (stopped and indented)
