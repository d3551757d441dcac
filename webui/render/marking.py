"""Marking the sentence that a reader came for, in a page that is yet to be rendered.

Two control characters stand for the mark's ends until then, so that formulas and hard words
inside it are rendered as anywhere else.
"""

import re
from collections.abc import Sequence

from markupsafe import Markup

from readladder.core.page import Block
from readladder.text.tex.formulas import FORMULA

_OPEN, _CLOSE = "\2", "\3"
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_PLACE = re.compile(r"(\d{1,6})\.(\d{1,7})\.(\d{1,7})")


def with_marks(blocks: Sequence[Block], first: int, places: str) -> list[Block]:
    """`places` are as `Links.passage` writes them, and count from the block `first`.

    The page may have changed since, so one that no longer fits is left out.
    """
    marked = list(blocks)
    for block, start, end in (map(int, each) for each in _PLACE.findall(places)):
        text = blocks[first + block].text if first + block < len(blocks) else ""
        cuts = (x.start() < at < x.end() for x in FORMULA.finditer(text) for at in (start, end))
        if start < end <= len(text) and not any(cuts):
            text = f"{text[:start]}{_OPEN}{text[start:end]}{_CLOSE}{text[end:]}"
            marked[first + block] = _moved(blocks[first + block], start, end)._replace(text=text)
    return marked


def _moved(block: Block, start: int, end: int) -> Block:
    """With its places where they are once the mark's ends are in its text."""

    def at(place: int) -> int:
        return place + (place >= start) + (place > end)

    return block._replace(
        underlined=tuple((at(a), at(b)) for a, b in block.underlined),
        emphasis=tuple((at(a), at(b), kind) for a, b, kind in block.emphasis),
        struck=tuple((at(place), text) for place, text in block.struck),
    )


def shown(markup: Markup) -> Markup:
    """The first mark is where the reader opens."""
    opened = _MARKED.sub(r'<mark id="passage">\1</mark>', str(markup), count=1)
    return Markup(_MARKED.sub(r"<mark>\1</mark>", opened))
