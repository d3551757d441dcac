"""Stored text as HTML. Each piece is escaped where it joins the markup."""

from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

from readladder.text.tex.formulas import FORMULA
from readladder.webui.render.mathml import typeset

Wrapping = tuple[int, int, Markup]
"""Where a stretch of text starts and ends, and the markup that takes it at `{}`."""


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


def with_formulas(
    text: str, words: Callable[[str], Markup] = escape, display: bool = False
) -> Markup:
    """Formulas are typeset, and `words` renders what lies between them."""
    pieces = enumerate(FORMULA.split(text))
    return Markup().join(typeset(each, display) if at % 2 else words(each) for at, each in pieces)
