"""A page: the unit that is stored, rated and found, whatever it was read from."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    CELL = "cell"
    CODE = "code"


class Block(NamedTuple):
    r"""A run of plain text. A formula stands in it as TeX between `\(` and `\)`."""

    kind: Kind
    text: str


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
        return "\n\n".join(block.text for block in self.blocks)

    @property
    def key(self) -> str:
        return page_key(self.id)

    @property
    def digest(self) -> str:
        """Equal for two pages exactly when what is indexed and measured of them is equal."""
        return _hash("\0".join([self.title, *(part for block in self.blocks for part in block)]))


def page_key(page_id: str) -> str:
    """Sixteen hex digits that stand for a page in addresses and give pages a fixed order."""
    return _hash(page_id)


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
