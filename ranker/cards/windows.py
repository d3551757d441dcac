"""A section as windows: runs of sentences, items and rows that can be quoted and stay true.

A window has whatever governs its lines: the "Don't" above a list, a table's headings, the sentence
that "it" points to.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from readladder.core.page import Block, Kind
from readladder.text.definitions.exposition import misleads
from readladder.text.definitions.patterns import patterns_of
from readladder.text.languages import LANGUAGES
from readladder.text.sentences import has_full_stop, sentence_starts
from readladder.text.tex.formulas import plain
from readladder.text.words import words

LONGEST = 600  # characters
_LABEL = 60  # characters, up to which a line with no full stop is a label for what follows
_OWN_LABEL = re.compile(r"\w+: ")  # as in "Fact: "
_QUOTED = (Kind.PARAGRAPH, Kind.ITEM, Kind.CELL, Kind.FORMULA, Kind.CODE, Kind.HEADING)

Place = tuple[int, int, int]  # a block of the section, and a start and an end in its text
Span = tuple[int, int]


class Line(NamedTuple):
    """A sentence, a heading or a table's row."""

    text: str
    places: tuple[Place, ...]
    governors: tuple[int, ...] = ()  # earlier lines, without which it could mislead
    bullet: str = ""  # if it opens an item
    is_label: bool = False  # It only leads up to what follows.
    warns: bool = False  # It says that it, or what it governs, may be false.


class Window(NamedTuple):
    lines: Sequence[Line]  # all of the section's
    own: tuple[int, ...]  # ascending

    @property
    def shown(self) -> list[int]:
        return sorted({*self.own, *(x for own in self.own for x in self.lines[own].governors)})

    def quoted(self) -> tuple[str, dict[int, Span]]:
        """The text, a block to a line and with "…" for what is left out, and each line's span."""
        text, spans, last = "", {}, -1
        for at in self.shown:
            line = self.lines[at]
            if text:
                same_block = line.places[0][0] == self.lines[last].places[0][0]
                space = " " if same_block else "\n"
                text += space if at == last + 1 else f"{space}…{space}"
            text += line.bullet
            spans[at], last = (len(text), len(text) + len(line.text)), at
            text += line.text
        return text, spans

    def statements(self) -> list[int]:
        """Those of its lines that the page stands behind: no question, and no myth."""

        def is_stated(line: Line) -> bool:
            is_warned = any(self.lines[at].warns for at in line.governors)
            is_myth = line.warns or (is_warned and not _OWN_LABEL.match(line.text))
            return not (is_myth or line.is_label or line.text.endswith("?"))

        return [at for at in self.shown if is_stated(self.lines[at])]

    @property
    def text(self) -> str:
        return self.quoted()[0]


def windows_of(blocks: Sequence[Block], language: str) -> list[Window]:
    """In order. A line that is too long to quote whole, with its governors, is in none."""
    lines, runs = _lines(blocks, language), [tuple[int, ...]()]

    def fits(run: tuple[int, ...]) -> bool:
        return len(Window(lines, run).text) <= LONGEST

    for at, line in enumerate(lines):
        if line.is_label:  # It comes with the lines that it governs.
            continue
        if fits(longer := (*runs[-1], at)):
            runs[-1] = longer
        else:
            runs.append((at,) if fits((at,)) else ())
    return [Window(lines, run) for run in runs if run]


def _lines(blocks: Sequence[Block], language: str) -> list[Line]:
    lines: list[Line] = []
    standing: tuple[int, ...] = ()  # what denies all the rest of the section
    leads: dict[int, tuple[int, ...]] = {}  # what leads up to the items of each depth, from 1

    def last() -> tuple[int, ...]:
        return (*lines[-1].governors, len(lines) - 1) if lines else ()

    for number, row in _rows(blocks):
        block = blocks[number]
        is_item = block.kind is Kind.ITEM or bool(block.marker)
        depth = (block.depth or is_item) if block.kind is not Kind.HEADING else 0
        leads = {at: lead for at, lead in leads.items() if at <= (depth or bool(row))}
        if depth or row:
            above = leads.setdefault(depth or 1, last())
        else:
            # A heading stands above the card in any case.
            is_led = lines and lines[-1].is_label and blocks[number - 1].kind is not Kind.HEADING
            above = last() if is_led or block.kind is Kind.FORMULA else ()
        above = (*standing, *above)
        if row:
            lines.append(row._replace(governors=above))
            if block.cell and not block.cell.row:  # It may be the headings, though not marked so.
                leads[depth or 1] = last()
            continue
        bounds, first = [0, *sentence_starts(block.text, language), len(block.text)], len(lines)
        for start, end in pairwise(bounds if block.kind is not Kind.CODE else [0, bounds[-1]]):
            text = block.text[start:end].rstrip()
            points_back = lines and patterns_of(language).points_back.match(text)
            opening = (first,) if start and (is_item or lines[first].warns) else ()
            governors = {*above, *opening, *(last()[-3:] if points_back else ())}
            bullet = f"{block.marker or '•'} " if is_item and not start else ""
            place = number, start, start + len(text)
            is_label = _is_label(block, text, end == bounds[-1], blocks[number + 1 : number + 2])
            line = Line(plain(text), (place,), tuple(sorted(governors)), bullet, is_label)
            lines.append(line._replace(warns=misleads(text + ":" * is_label, language)))
        if block.kind is Kind.HEADING and (lines[-1].warns or _denies(block.text, language)):
            standing = (len(lines) - 1,)
    return lines


def _is_label(block: Block, text: str, is_last: bool, following: Sequence[Block]) -> bool:
    if block.kind is Kind.HEADING:
        return True
    is_short = block.kind is Kind.PARAGRAPH and len(block.text) <= _LABEL and not block.depth
    return bool(is_last and following) and (
        text.endswith(":") or (is_short and not has_full_stop(text))
    )


def _denies(heading: str, language: str) -> bool:
    return not LANGUAGES[language].negations.isdisjoint(words(heading, language))


def _rows(blocks: Sequence[Block]) -> Iterator[tuple[int, Line | None]]:
    """The number of each block to quote. A table's row is one, with its line."""
    names: dict[tuple[int, int], str] = {}  # of each table's columns, from its first row
    numbered = ((at, x) for at, x in enumerate(blocks) if x.kind in _QUOTED and x.text.strip())
    for row, group in groupby(numbered, lambda each: each[1].cell and each[1].cell[:2]):
        cells = [(at, block.cell, block.text) for at, block in group]
        if not row:
            yield from ((at, None) for at, _, _ in cells)
            continue
        table, placed = row[0], [(cell, plain(text)) for _, cell, text in cells if cell]
        named = (f"{names.get((table, cell.column), '')}{text}" for cell, text in placed)
        line = Line("; ".join(named), tuple((at, 0, len(text)) for at, _, text in cells))
        if row[1] == 0 and all(cell.header for cell, _ in placed):
            for cell, text in placed:
                names |= {(table, cell.column + n): f"{text}: " for n in range(cell.columns)}
        else:
            yield cells[0][0], line
