"""A block's text as HTML, with its formulas, its emphasis, what is struck out, and its insets."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise

from markupsafe import Markup, escape

from readladder.core.page import GAP, Block, Emphasis, Kind
from readladder.text.tex.formulas import FORMULA
from readladder.webui.render.markup import with_formulas

Words = Callable[[str], Markup]
"""Renders the text between formulas."""

_UNDERLINED = Markup("<u>{}</u>")
_TAGS = {
    Emphasis.BOLD: Markup("<b>{}</b>"),
    Emphasis.ITALIC: Markup("<i>{}</i>"),
    Emphasis.HIGHLIGHT: Markup('<mark class="highlight">{}</mark>'),
    Emphasis.GAP: Markup('<span class="gap">{}</span>'),
}
_WHOLE = re.compile(f"{FORMULA.pattern}|{re.escape(GAP)}", FORMULA.flags)


def line_of(block: Block, words: Words, insets: list[Markup]) -> Markup:
    """`insets` are the pictures that fill its gaps."""

    def filled(text: str) -> Markup:
        first, *others = text.split(GAP, len(insets))
        return words(first) + Markup().join(insets.pop(0) + words(each) for each in others)

    text, display = block.text, block.kind is Kind.FORMULA
    if not (block.underlined or block.emphasis or block.struck):
        return with_formulas(text, filled, display=display)
    # Nothing starts or ends within a formula.
    ends = {at: e.end() for e in _WHOLE.finditer(text) for at in range(e.start() + 1, e.end())}
    changes, struck = defaultdict[int, Counter[Markup]](Counter), defaultdict[int, Markup](Markup)
    stretches = [(*each, _UNDERLINED) for each in block.underlined]
    for start, end, tag in stretches + [(a, b, _TAGS[kind]) for a, b, kind in block.emphasis]:
        changes[ends.get(start, start)][tag] += 1
        changes[ends.get(end, end)][tag] -= 1
    for at, gone in block.struck:
        before, after = " " * gone.startswith(" "), " " * gone.endswith(" ")
        shown = with_formulas(gone.strip(), escape)
        struck[ends.get(at, at)] += Markup("{}<s>{}</s>{}").format(before, shown, after)
    if struck and text == GAP and not insets:
        return Markup().join(struck.values())
    pieces, open_ = list[Markup](), Counter[Markup]()
    for start, stop in pairwise([*sorted({0, *changes, *struck}), len(text)]):
        open_.update(changes[start])
        piece = with_formulas(text[start:stop], filled, display=display)
        for tag in +open_ if piece else ():
            piece = tag.format(piece)
        pieces += struck[start], piece
    return Markup().join(pieces)
