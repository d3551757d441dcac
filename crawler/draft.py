"""What every format's reader makes of a document, before it becomes pages."""

from dataclasses import dataclass
from typing import NamedTuple

from readladder.core.page import Block, Cell, Kind
from readladder.crawler.outcome import Reason


class DraftBlock(NamedTuple):
    """A block, with what tells the main text from the matter around it."""

    kind: Kind
    text: str
    level: int = 0  # the Block's depth
    linked: float = 0.0  # the share of the text that lies in links
    sheet: int = 0  # the printed page that it starts on, from 1
    anchor: str = ""
    marker: str = ""
    cell: Cell | None = None

    @classmethod
    def of(cls, block: Block) -> "DraftBlock":
        kind, text, depth, anchor, marker, cell = block
        return cls(kind, text, depth, anchor=anchor, marker=marker, cell=cell)

    @property
    def rank(self) -> int:
        """A heading's depth, the lowest if that is unknown, and 0 for any other block."""
        return (self.level or 6) if self.kind is Kind.HEADING else 0

    @property
    def is_link(self) -> bool:
        return self.linked > 0.75

    @property
    def block(self) -> Block:
        return Block(self.kind, self.text, self.level, self.anchor, self.marker, self.cell)


@dataclass(frozen=True)
class Draft:
    blocks: list[DraftBlock]
    title: str = ""
    source: str = ""
    date: str | None = None
    licence: str | None = None
    links: tuple[str, ...] = ()


class Skipped(Exception):
    """The document gives no page. Its links may still lead to some."""

    def __init__(self, reason: Reason, detail: str = "", links: tuple[str, ...] = ()) -> None:
        super().__init__(detail)
        self.reason = reason
        self.detail = detail
        self.links = links


def words_in(blocks: list[DraftBlock]) -> int:
    return sum(block.text.count(" ") + 1 for block in blocks)
