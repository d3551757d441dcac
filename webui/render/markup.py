"""Stored text as HTML. Each piece is escaped where it joins the markup."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from markupsafe import Markup, escape

from readladder.core.page import Block, Kind
from readladder.text.tex import FORMULA
from readladder.webui.render.mathml import typeset

Wrapping = tuple[int, int, Markup]
"""Where a stretch of text starts and ends, and the markup that takes it at `{}`."""

_AROUND = {
    Kind.ITEM: Markup("<ul>{}</ul>"),
    Kind.CELL: Markup('<ul class="cells">{}</ul>'),
}
_TAGS = {Kind.HEADING: "h2", Kind.PARAGRAPH: "p", Kind.ITEM: "li", Kind.CELL: "li"}


def spanned(text: str, spans: Iterable[Wrapping]) -> Markup:
    parts: list[str] = []
    position = 0
    for start, end, around in spans:
        if start >= position:
            parts += text[position:start], around.format(text[start:end])
            position = end
    return Markup().join([*parts, text[position:]])


def highlighted(text: str, marks: Iterable[tuple[int, int]]) -> Markup:
    """Marked words that stand side by side share one mark."""
    spans: list[Wrapping] = []
    for start, end in marks:
        first = spans.pop()[0] if spans and text[spans[-1][1] : start] == " " else start
        spans.append((first, end, Markup("<mark>{}</mark>")))
    return spanned(text, spans)


def with_formulas(text: str, words: Callable[[str], Markup] = escape) -> Markup:
    """Formulas are typeset, and `words` renders what lies between them."""
    pieces = enumerate(FORMULA.split(text))
    return Markup().join(typeset(piece) if place % 2 else words(piece) for place, piece in pieces)


def article(blocks: Sequence[Block], words: Callable[[str], Markup]) -> Markup:
    def element(block: Block) -> Markup:
        if block.kind is Kind.CODE:
            return Markup("<pre>{}</pre>").format(block.text)
        inner = with_formulas(block.text, escape if block.kind is Kind.HEADING else words)
        return Markup("<{0}>{1}</{0}>\n").format(_TAGS.get(block.kind, "p"), inner)

    return Markup().join(
        _AROUND.get(kind, Markup("{}")).format(Markup().join(map(element, run)))
        for kind, run in groupby(blocks, key=lambda block: block.kind)
    )


def parts_of(blocks: Sequence[Block], size: int) -> Iterator[Sequence[Block]]:
    """Runs of whole blocks of about `size` characters, so that a book doesn't arrive at once."""
    start = filled = 0
    for place, block in enumerate(blocks):
        if filled >= size:
            yield blocks[start:place]
            start, filled = place, 0
        filled += len(block.text)
    yield blocks[start:]
