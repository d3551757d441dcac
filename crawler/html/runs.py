"""The blocks in one element's text: its lines, typed bullets and displayed formulas."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain, pairwise

from readladder.core.page import Kind
from readladder.crawler.draft import END_UNDERLINE, STRUCK, STRUCK_TEXT, UNDERLINE, DraftBlock
from readladder.crawler.html.maths import DISPLAY, settled
from readladder.crawler.typed import BULLET, as_item, reads_as_prose
from readladder.text.characters import tidy, tidy_lines
from readladder.text.layout import joined
from readladder.text.sentences import has_full_stop
from readladder.text.tex.formulas import FORMULA
from readladder.text.tex.macros import Macro

BREAK = "\u2029"  # stands for <br>, and is white space to everything else
DOLLAR = "\ufdd0"  # stands for one in code, where it opens no formula

_GAP = re.compile(rf"{BREAK}\s*{BREAK}")
_STOP_AFTER_DISPLAY = re.compile(rf"{DISPLAY}\s*([.,;:])(?!\w)")
_NO_UNDERLINING = dict.fromkeys(map(ord, (UNDERLINE, END_UNDERLINE)))
_WRAPPED = 35  # characters; a shorter line was ended on purpose


def blocks_of_run(
    text: str, model: DraftBlock, macros: dict[str, Macro], is_code: bool
) -> Iterator[DraftBlock]:
    """`model` has the kind and the place that the markup gives the text."""
    if model.kind is Kind.CODE:
        code = tidy_lines(STRUCK_TEXT.sub("", text).replace(DOLLAR, "$").translate(_NO_UNDERLINING))
        if is_code or not reads_as_prose(code):  # Verse and letters are set in <pre> too.
            yield from [model._replace(text=code)] if code else []
            return
        text, model = code.replace("\n", BREAK), model._replace(kind=Kind.PARAGRAPH)
    if "\\" in text or "$" in text:
        text = _STOP_AFTER_DISPLAY.sub(rf"\1{DISPLAY}", settled(text, macros, DISPLAY))
    whole = model.kind in (Kind.HEADING, Kind.CAPTION)
    stanzas = [[tidy(text)]] if whole else list(_stanzas(text))
    lines = list(chain.from_iterable(stanzas))
    openings = set(accumulate(map(len, stanzas)))
    # One line that opens with a dash or a letter is no list: "- 5 is negative".
    listed = sum(bool(BULLET.match(line)) for line in lines) > 1
    for at, line in enumerate(lines):
        parted = at in openings or (not at and (model.parted or len(lines) > 1))
        block = model._replace(text=line.replace(DOLLAR, "$"), parted=parted)
        if block.kind is Kind.PARAGRAPH:
            if line.startswith("\\(") and not FORMULA.sub("", line).strip(" .,;:?"):
                block = block._replace(kind=Kind.FORMULA)
            elif (listed or not line[0].isascii()) and (item := as_item(block.text)):
                block = block._replace(
                    kind=Kind.ITEM, text=item.text, marker=item.marker, level=block.level + 1
                )
        block = block.with_text(block.text) if UNDERLINE in line or STRUCK in line else block
        yield from [block] * bool(block.text)
        model = _continuation(model)


def _continuation(block: DraftBlock) -> DraftBlock:
    """The model for more text in the same element: an item has one bullet or number."""
    kind = Kind.PARAGRAPH if block.kind is Kind.ITEM else block.kind
    return block._replace(kind=kind, marker="", anchor="")


def _stanzas(text: str) -> Iterator[list[str]]:
    """The lines of each. A line break ends a line, unless a sentence runs on through it."""
    for piece in text.split(DISPLAY):
        for stanza in _GAP.split(piece):
            lines = list(filter(None, map(tidy, stanza.split(BREAK))))
            runs = [lines[:1]] if lines else []
            for above, line in pairwise(lines):
                if _runs_on(above, line, lines[-1]):
                    runs[-1].append(line)
                else:
                    runs.append([line])
            yield list(chain.from_iterable(joined(runs)))


def _runs_on(above: str, line: str, last: str) -> bool:
    if BULLET.match(line) or has_full_stop(above, colon=True):
        return False
    return line[0].islower() and (len(above) >= _WRAPPED or has_full_stop(last))
