"""Fractions that are typed on two lines, with their numerators underlined.

A sum in columns is typed in the same way, so they are kept as they stand, and not rewritten.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from readladder.core.page import Emphasis, Kind
from readladder.crawler.draft import DraftBlock

_LONGEST = 80  # characters in the upper line
_MOST_WORDS = 3  # above or below one bar
_OF_A_SUM = re.compile(r"[\d=+−×÷]")


def with_stacks(blocks: list[DraftBlock]) -> Iterator[DraftBlock]:
    at = 0
    while at < len(blocks):
        block, at = blocks[at], at + 1
        if block.underlined and at < len(blocks) and (parts := _lower_parts(block, blocks[at])):
            text, at = _stacked(block, parts), at + 1
            block = block._replace(kind=Kind.CODE, text=text, underlined=(), emphasis=(), terms=())
        yield block


def _lower_parts(upper: DraftBlock, lower: DraftBlock) -> list[str]:
    """What stands below each underlined stretch, if the lower line has nothing else."""
    if upper.kind is Kind.HEADING or lower.kind not in (Kind.PARAGRAPH, Kind.CELL):
        return []
    if upper.cell != lower.cell or upper.struck or lower.struck or lower.underlined:
        return []
    if len(upper.text) > _LONGEST or "\\(" in upper.text + lower.text or lower.text[-1] in ".?!:":
        return []
    gaps = [start for start, _, kind in lower.emphasis if kind is Emphasis.GAP]
    parts = [lower.text[a:b].strip() for a, b in pairwise([0, *gaps, None])]
    parts = parts if len(parts) == len(upper.underlined) else lower.text.split()
    texts = [*parts, *(upper.text[start:end] for start, end in upper.underlined)]
    short = all(text.count(" ") < _MOST_WORDS for text in texts)
    is_sum = _OF_A_SUM.search(upper.text) and len(parts) == len(upper.underlined)
    return parts if short and is_sum else []


def _stacked(upper: DraftBlock, parts: list[str]) -> str:
    rows, done = ["", "", ""], 0
    for (start, end), below in zip(upper.underlined, parts, strict=True):
        between, above, done = upper.text[done:start], upper.text[start:end], end
        width, white = max(len(above), len(below)), " " * len(between)
        rows[0] += white + above.center(width)
        rows[1] += between + "─" * width
        rows[2] += white + below.center(width)
    rows[1] += upper.text[done:]
    return "\n".join(row.rstrip() for row in rows)
