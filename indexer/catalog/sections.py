"""A page's sections: what is matched, and what has a level of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from readladder.core.page import Block, Kind

LONGEST = 6000  # characters, after which a section without a new heading is continued in another


class Section(NamedTuple):
    """The blocks `start:end` of a page. Every block is in one section, and every page has one."""

    start: int
    end: int
    heading: str | None  # None before the page's first heading
    anchor: str  # where the original opens at it, if that is known


def sections_of(blocks: Sequence[Block]) -> list[Section]:
    """Cut before each heading that follows text. Of headings in a row, the last names it."""
    sections: list[Section] = []
    start, size, heading, anchor = 0, 0, None, ""
    for at, block in enumerate(blocks):
        is_heading = block.kind is Kind.HEADING and not block.cell
        in_table = block.cell and at and blocks[at - 1].cell
        if size and (is_heading or (size >= LONGEST and not in_table)):
            sections.append(Section(start, at, heading, anchor))
            start, size = at, 0
        if is_heading:
            heading, anchor = block.text, block.anchor
        else:
            anchor = anchor if size else block.anchor or anchor
            size += len(block.text)
    return [*sections, Section(start, len(blocks), heading, anchor)]
