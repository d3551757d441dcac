"""A page: the unit that is stored, rated and found, whatever it was read from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b
from typing import Any, NamedTuple


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    CELL = "cell"
    CODE = "code"
    CAPTION = "caption"  # of a figure or a table
    FORMULA = "formula"  # one that is set on a line of its own
    PICTURE = "picture"  # Its text describes it, and may be empty.


class Role(StrEnum):
    """Why a picture is shown."""

    FIGURE = ""
    EXCERPT = "excerpt"  # a formula or a table that can't be read with certainty
    INSET = "inset"  # the same within a line: it fills the next GAP in the text above it
    SCAN = "scan"  # a page whose text can't be read
    RECOGNISED = "recognised"  # The text that follows it was recognised from it.


class Emphasis(StrEnum):
    BOLD = "bold"
    ITALIC = "italic"
    HIGHLIGHT = "highlight"
    GAP = "gap"  # a space that is wide, as between two sums on a line


GAP = "[…]"
"""Stands in a text for what can't be read."""


class Cell(NamedTuple):
    """A place in a table. The blocks of one cell share it, and an empty cell has no block."""

    table: int  # counts the page's tables, from 0
    row: int
    column: int
    rows: int = 1  # how many it spans
    columns: int = 1
    header: bool = False


class Picture(NamedTuple):
    """Where a picture is. The store keeps its pixels, under its page's id and this link."""

    link: str  # as the page has it, or "#…" for a place in the page's own file; "" if it has none
    width: int = 0  # in CSS pixels, if the page sets one
    role: Role = Role.FIGURE
    credit: str = ""  # a link to where it comes from


class Block(NamedTuple):
    r"""A run of text, with its place in the page's structure.

    A formula stands in the text as TeX between `\(` and `\)`. Raised and lowered text is in
    Unicode's small characters where those exist, and is otherwise a formula. Any other
    block than a heading that has a depth, but is no item and has no marker, continues an item.
    """

    kind: Kind
    text: str
    depth: int = 0  # a heading's rank, or how deep in lists an item is, from 1; 0 is unknown
    anchor: str = ""  # the fragment, without "#", that opens the original at this block
    marker: str = ""  # an item's number as it is shown, such as "3." or "b)"
    cell: Cell | None = None
    picture: Picture | None = None
    underlined: tuple[tuple[int, int], ...] = ()  # where such stretches start and end
    terms: tuple[str, ...] = ()  # short phrases in bold or italics, and the texts of wiki links
    emphasis: tuple[tuple[int, int, Emphasis], ...] = ()  # where each stretch starts and ends
    # Struck-out text is no part of `text`. Each has its place in it. If all is struck, it is GAP.
    struck: tuple[tuple[int, str], ...] = ()
    parted: bool = False  # whether a stanza ends above it

    def packed(self) -> tuple[Any, ...]:
        """The fields for JSON, without those at the end that are empty."""
        return self[: max(at for at, field in enumerate(self, 1) if field or at <= 2)]

    @classmethod
    def unpacked(cls, fields: Sequence[Any]) -> "Block":
        kind, text, *rest = fields
        if rest[3:]:
            cell, picture, underlined, terms, emphasis, struck, parted = (*rest[3:], *6 * [None])[
                :7
            ]
            rest[3:] = (
                cell and Cell(*cell),
                picture and Picture(picture[0], picture[1], Role(picture[2]), picture[3]),
                tuple((start, end) for start, end in underlined or ()),
                tuple(terms or ()),
                tuple((start, end, Emphasis(name)) for start, end, name in emphasis or ()),
                tuple((at, words) for at, words in struck or ()),
                bool(parted),
            )
        return cls(_KINDS[kind], text, *rest)


_KINDS = {kind.value: kind for kind in Kind}


@dataclass(frozen=True, slots=True)
class Page:
    id: str
    title: str
    blocks: tuple[Block, ...]
    url: str | None = None
    path: str | None = None  # of a local file, below the folder that was added
    source: str = ""  # a book or a site
    rank: int | None = None  # its best place in a provider's results, from 1
    date: str | None = None  # ISO 8601
    licence: str | None = None

    @property
    def text(self) -> str:
        return text_of(self.blocks)

    @property
    def pictures(self) -> list[Picture]:
        return [block.picture for block in self.blocks if block.picture]

    @property
    def key(self) -> str:
        return page_key(self.id)

    @property
    def digest(self) -> str:
        """Equal for two pages exactly when their titles and blocks are equal."""
        parts = (str(part) for block in self.blocks for part in block.packed())
        return _hash("\0".join([self.title, *parts]))


def text_of(blocks: Sequence[Block]) -> str:
    return "\n\n".join(block.text for block in blocks)


def page_key(page_id: str) -> str:
    """Sixteen hex digits that stand for a page in addresses and give pages a fixed order."""
    return _hash(page_id)


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
