"""A long page's table of contents."""

from collections.abc import Sequence
from typing import NamedTuple

from readladder.core.page import Block, Kind
from readladder.indexer.catalog.sections import Section

_LONG = 2000  # characters: about three screens of a phone
_FEWEST, _MANY = 3, 40  # headings


class Heading(NamedTuple):
    section: int
    text: str
    is_minor: bool


def contents_of(blocks: Sequence[Block], sections: list[Section], title: str) -> list[Heading]:
    """The headings of the two highest ranks or, if those are many, of the highest alone."""
    found = [
        (number, block)
        for number, (start, end, *_) in enumerate(sections)
        for block in blocks[start:end]
        if block.kind is Kind.HEADING
        and not block.cell
        and (number or not block.text.endswith(title))
    ]
    ranks = sorted({block.depth for _, block in found})[:2]
    listed = [
        Heading(number, f"{block.marker} {block.text}".strip(), block.depth != ranks[0])
        for number, block in found
        if block.depth in ranks
    ]
    if len(listed) > _MANY and len(major := [x for x in listed if not x.is_minor]) >= _FEWEST:
        listed = major
    is_long = sum(len(block.text) for block in blocks) >= _LONG
    return listed if is_long and len(listed) >= _FEWEST else []
