"""What every format's reader makes of a document, before it becomes pages."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from readladder.core.page import Block, Cell, Kind, Picture
from readladder.crawler.outcome import Reason

UNDERLINE, END_UNDERLINE = "\ufdd4", "\ufdd5"  # stand around underlined text while it is read
BLANK = "____"  # stands for a line that is left to write on

_UNDERLINING = re.compile(f"([{UNDERLINE}{END_UNDERLINE}])")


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
    picture: Picture | None = None
    underlined: tuple[tuple[int, int], ...] = ()
    terms: tuple[str, ...] = ()

    @classmethod
    def of(cls, block: Block) -> "DraftBlock":
        return cls(block.kind, block.text, block.depth, 0.0, 0, *block[3:])

    def with_text(self, marked: str) -> "DraftBlock":
        """With this text, whose marks of underlining become places. A whole line's is ornament."""
        text, start, spans = "", None, list[tuple[int, int]]()
        for piece in _UNDERLINING.split(marked):
            if piece == UNDERLINE:
                goes_on = spans and not text[spans[-1][1] :].strip()
                start = spans.pop()[0] if goes_on else len(text)
            elif piece != END_UNDERLINE:
                text += piece
            elif start is not None:
                spans.append((start, len(text)))
                start = None
        whole = spans == [(0, len(text))] and not (self.cell or self.kind is Kind.ITEM)
        return self._replace(text=text, underlined=() if whole else tuple(spans))

    @property
    def rank(self) -> int:
        """A heading's depth, the lowest if that is unknown, and 0 for any other block."""
        return (self.level or 6) if self.kind is Kind.HEADING else 0

    @property
    def is_link(self) -> bool:
        return self.linked > 0.75

    @property
    def block(self) -> Block:
        return Block(self.kind, self.text, self.level, *self[5:])


@dataclass(frozen=True)
class Draft:
    blocks: list[DraftBlock]
    title: str = ""
    source: str = ""
    date: str | None = None
    licence: str | None = None
    links: tuple[str, ...] = ()
    url: str | None = None  # where a file says that it is published
    garbled: bool = False  # whether a text was left out since its letters are not those shown


class Skipped(Exception):
    """The document gives no page. Its links may still lead to some."""

    def __init__(self, reason: Reason, detail: str = "", links: tuple[str, ...] = ()) -> None:
        super().__init__(detail)
        self.reason = reason
        self.detail = detail
        self.links = links


def words_in(blocks: list[DraftBlock]) -> int:
    return sum(block.text.count(" ") + 1 for block in blocks if block.text)
