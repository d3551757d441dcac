"""A title for a page that states none."""

from collections.abc import Sequence
from textwrap import shorten

from crawler.page import Block
from crawler.reading.formulas import plain


def title_from(blocks: Sequence[Block]) -> str:
    """The page's opening words."""
    opening = plain(blocks[0].text[:400]) if blocks else ""
    return shorten(opening, 80, placeholder="…") or "Untitled"
