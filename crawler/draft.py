"""What every format's reader makes of a document, before it becomes pages."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from readladder.core.page import GAP, Block, Cell, Emphasis, Kind, Picture
from readladder.crawler.outcome import Reason

UNDERLINE, END_UNDERLINE = "\ufdd4", "\ufdd5"  # stand around underlined text while it is read
STRUCK, END_STRUCK = "\ufdd6", "\ufdd7"  # and these around text that is struck out
STRUCK_TEXT = re.compile(f"{STRUCK}([^{STRUCK}{END_STRUCK}]*){END_STRUCK}")
BLANK = "____"  # stands for a line that is left to write on

_MARKS = re.compile(f"([{UNDERLINE}{END_UNDERLINE}]|{STRUCK}[^{END_STRUCK}]*{END_STRUCK} ?)")
_WORD = re.compile(r"[^\W\d]{3}")
_STRAY = dict.fromkeys(map(ord, (STRUCK, END_STRUCK, UNDERLINE, END_UNDERLINE)))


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
    emphasis: tuple[tuple[int, int, Emphasis], ...] = ()
    struck: tuple[tuple[int, str], ...] = ()
    parted: bool = False

    @classmethod
    def of(cls, block: Block) -> "DraftBlock":
        return cls(block.kind, block.text, block.depth, 0.0, 0, *block[3:])

    def with_text(self, marked: str) -> "DraftBlock":
        """With this text, whose marks become places. To underline a line of words is ornament."""
        text, start, spans, struck = "", None, list[tuple[int, int]](), list[tuple[int, str]]()
        for piece in _MARKS.split(marked):
            if piece == UNDERLINE:
                goes_on = spans and not text[spans[-1][1] :].strip()
                start = spans.pop()[0] if goes_on else len(text)
            elif piece.startswith(STRUCK):
                parts_words = piece.endswith(" ") and text[-1:].strip()
                words = piece.translate(_STRAY)
                struck.append((len(text), words.rstrip() if parts_words else words))
                text += " " * bool(parts_words)
            elif piece != END_UNDERLINE:
                text += piece.translate(_STRAY)
            elif start is not None:
                spans.append((start, len(text)))
                start = None
        if struck and text.endswith(" "):
            text = text[:-1]
            last = next((n for n, (at, _) in enumerate(struck) if at > len(text)), len(struck))
            struck[last:] = [(len(text), " " + "".join(words for _, words in struck[last:]))]
        spans = [
            (start, min(end, len(text))) for start, end in spans if start < min(end, len(text))
        ]
        whole = spans == [(0, len(text))] and not (self.cell or self.kind is Kind.ITEM)
        if whole and (self.kind is Kind.HEADING or _WORD.search(text)):
            spans = []
        text = text or GAP * bool(struck and self.kind is not Kind.HEADING)
        return self._replace(text=text, underlined=tuple(spans), struck=tuple(struck))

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
