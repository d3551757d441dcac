"""A page's sections: what is matched, and what has a level of its own."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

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
            if not size and not (at > start and blocks[at - 1].anchor):  # A heading's is better.
                anchor = block.anchor or anchor
            size += len(block.text)
    return [*sections, Section(start, len(blocks), heading, anchor)]


def at_anchor(url: str, anchor: str) -> str:
    """The address that opens the original at a section's anchor, if it has one."""
    fragment = quote(anchor, safe="/=:%", errors="replace")
    return f"{url.partition('#')[0]}#{fragment}" if anchor else url
