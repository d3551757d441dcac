"""Plain text as blocks: headings, bullets and paragraphs, whether or not lines are wrapped."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby, pairwise

from readladder.core.page import Block, Cell, Kind
from readladder.crawler.typed import BULLET, as_item
from readladder.text.characters import tidy
from readladder.text.languages import cue
from readladder.text.layout import NARROWEST, fills, is_list, joined
from readladder.text.sentences import has_full_stop
from readladder.text.tex.formulas import with_formulas

_MARKED_HEADING = re.compile(r"#{1,6} (.+)|={2,6} ?([^=]+)={2,6}")
_RULE = re.compile(r"[-=_*~]{3,}")
# A short line that ends in one of these leads into a formula or a list, and is no heading.
_LEAD_IN = re.compile(rf"\b{cue('lead_in')}$", re.IGNORECASE)
_NUMBERED_TITLE = re.compile(
    rf"(?i:{cue('division')}) (?:\d+|[IVXLC]+)(?:[.:]| [-–—]) [A-ZÅÄÖ].{{,150}}"
)
_STANZA = re.compile(r"^[^\r\n]++(?:\r?\n *+[^\r\n]++)+", re.MULTILINE)
_RULER = re.compile(r"[-=_ ]+")
_CELL = re.compile(r"\S+(?: \S+)*")
_GAP = re.compile(r"[^\s.:] {3,}\S")
_MOST_COLUMNS = 100


def blocks_of(text: str) -> tuple[Block, ...]:
    lines = with_formulas(text).splitlines()
    if "\t" not in text:
        return blocks_of_lines(map(tidy, lines))
    blocks: list[Block] = []
    held: list[str] = []
    tables = count()
    for tabbed, group in groupby(lines, _has_columns):
        run = list(group)
        if tabbed and len(run) > 1:
            blocks += (*blocks_of_lines(map(tidy, held)), *_cells(run, next(tables)))
            held = []
        else:
            held += run
    return (*blocks, *blocks_of_lines(map(tidy, held)))


def with_tabs(text: str) -> str:
    """With tabs between the columns that spaces line up, or an empty cell would shift its row."""
    return _STANZA.sub(lambda stanza: _tabbed(stanza[0]), text) if "   " in text else text


def _tabbed(stanza: str) -> str:
    lines = [line for line in stanza.splitlines() if not _RULER.fullmatch(line)]
    if len(lines) < 2 or not all(_GAP.search(line.strip()) for line in lines[:2]):
        return stanza
    filled = {at for line in lines for cell in _CELL.finditer(line) for at in range(*cell.span())}
    starts = [at for at in sorted(filled) if at - 1 not in filled]
    if len(starts) < 2 or "\t" in stanza or BULLET.match(lines[0].lstrip()):
        return stanza
    edges = list(pairwise([*starts[:_MOST_COLUMNS], None]))
    return "\n".join("\t".join(line[a:b] for a, b in edges) for line in lines)


def _has_columns(line: str) -> bool:
    """Whether tabs part the line, as in a table that was pasted from a spreadsheet."""
    return "\t" in line.strip() and not BULLET.match(tidy(line[:9]) + " ")


def _cells(lines: list[str], table: int) -> Iterator[Block]:
    for row, line in enumerate(lines):
        for column, text in enumerate(map(tidy, line.split("\t", _MOST_COLUMNS))):
            if text:
                yield Block(Kind.CELL, text, cell=Cell(table, row, column))


def blocks_of_lines(lines: Iterable[str]) -> tuple[Block, ...]:
    """Blocks from tidy lines, among which an empty one ends a paragraph."""
    blocks: list[Block] = []
    alone = set[int]()  # the places of blocks that are not one of a list of short lines
    after_stanza = False
    for filled, run in groupby(lines, key=bool):
        found = list(_joined(list(run))) if filled else []
        labels = [each.kind is Kind.PARAGRAPH and reads_as_heading(each.text) for each in found]
        if len(found) < 3 or 4 * sum(labels) < 3 * len(found):
            alone.update(range(len(blocks), len(blocks) + len(found)))
        is_stanza = len(found) > 1 and all(each.kind is Kind.PARAGRAPH for each in found)
        if found and after_stanza and found[0].kind is Kind.PARAGRAPH:
            found[0] = found[0]._replace(parted=True)
        after_stanza = is_stanza if found else after_stanza
        blocks += found
    for place, (kind, text, *_) in enumerate(blocks[:-1]):
        if place in alone and kind is Kind.PARAGRAPH and reads_as_heading(text):
            blocks[place] = Block(Kind.HEADING, text)
    return tuple(blocks)


def _joined(lines: list[str]) -> Iterator[Block]:
    """The blocks in a run of lines with no empty line among them."""
    width = max(map(len, lines)) if is_wrapped(lines) else 0
    firsts: list[Block] = []
    runs: list[list[str]] = []
    for line in lines:
        if _RULE.fullmatch(line):
            if runs and len(runs[-1]) == 1:
                firsts[-1] = firsts[-1]._replace(kind=Kind.HEADING, depth=1 + (line[0] != "="))
            continue
        marked = _as_heading(line) or as_item(line)
        goes_on = runs and not marked and firsts[-1].kind is not Kind.HEADING
        if goes_on and _runs_on(runs[-1][-1], line, width):
            runs[-1].append(line)
        else:
            firsts.append(marked or Block(Kind.PARAGRAPH, line))
            runs.append([firsts[-1].text])
    for first, run, texts in zip(firsts, runs, joined(runs), strict=True):
        if first.kind is Kind.PARAGRAPH:
            yield from (Block(Kind.PARAGRAPH, text) for text in texts)
        else:
            yield first._replace(text=" ".join(run))


def is_wrapped(lines: list[str]) -> bool:
    """Whether lines with no empty one among them may be a paragraph, and not a list."""
    if len(lines) >= 3 and any(line[0].islower() for line in lines[1:]):
        return not is_list(lines)
    return has_full_stop(lines[-1], colon=True) or len(lines) < 3 or max(map(len, lines)) > 70


def _runs_on(above: str, line: str, width: int) -> bool:
    """Whether the break between two lines comes from wrapping."""
    if not width or len(above) < NARROWEST // 2:
        return False
    if line[0].islower() and not has_full_stop(above, colon=True):
        return True
    return width >= NARROWEST and fills(above, line, width)


def _as_heading(line: str) -> Block | None:
    if not (marked := _MARKED_HEADING.fullmatch(line)):
        return None
    return Block(Kind.HEADING, (marked[1] or marked[2]).strip(), len(line) - len(line.lstrip("#=")))


def reads_as_heading(text: str) -> bool:
    if _NUMBERED_TITLE.fullmatch(text) and not text.endswith((".", ",", ":")):
        return True
    return (
        len(text) <= 70
        and text.count(" ") < 9
        and (text[0].isupper() or text[0].isdigit())
        and (text[-1].isalnum() or text[-1] == ")")
        and not any(mark in text for mark in (",", "=", "\\(", "+"))
        and any(map(str.isalpha, text))
        and not _LEAD_IN.search(text)
    )
