"""Rows and cells, from lines that stand in a grid."""

from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from readladder.core.page import Cell
from readladder.crawler.formats.pdf.lines import Line, lines_of
from readladder.crawler.formats.pdf.words import Box

_TALLEST_CELL = 14  # ems: a taller one is a column of the page


class Table(NamedTuple):
    cells: list[tuple[Cell, list[Line]]]
    is_unsure: bool = False  # whether numbers that stand well apart have come to share a cell

    @property
    def lines(self) -> list[Line]:
        return [line for _, lines in self.cells for line in lines]


def table_of(bands: list[list[Line]], rules: list[Box]) -> tuple[Table | None, list[list[Line]]]:
    """The table that the bands start with, if they do, and the lines that are left below it."""
    columns = _columns(bands)
    rows = _rows(bands, columns, rules)
    rest: list[list[Line]] = []
    while rows and all(_span(line, columns)[0] == 0 for line in rows[-1]):
        rest.insert(0, rows.pop())
    cells, fused = [], False
    for number, row in enumerate(rows):
        header = number == 0 and all(line.bold for line in row)
        places: dict[int, list[Line]] = {}
        for line in row:
            places.setdefault(_span(line, columns)[0], []).append(line)
        for first, lines in sorted(places.items()):
            following = min((place for place in places if place > first), default=len(columns))
            last = min(max(_span(line, columns)[1] for line in lines), following - 1)
            cells.append((Cell(0, number, first, 1, last - first + 1, header), lines_of(lines)))
            numbers = [line for line in lines if line.text.strip("+-−–(")[:1].isdecimal()]
            fused |= len(lines_of(numbers)) < len(numbers)
    if len(rows) < 2 or any(_is_tall(lines) for _, lines in cells):
        return None, bands
    return Table(cells, fused), rest


def _is_tall(lines: list[Line]) -> bool:
    return lines[0].baseline - lines[-1].baseline > _TALLEST_CELL * lines[0].size


def drawn_rows(bands: list[list[Line]]) -> list[list[Line]]:
    """The bands, joined wherever something below is drawn before something above."""
    firsts = list(accumulate((min(line.order for line in band) for band in bands[::-1]), min))
    rows, drawn = list[list[Line]](), -1
    for band, first in zip(bands, firsts[::-1], strict=True):
        if first > drawn:
            rows.append([])
        rows[-1] += band
        drawn = max(drawn, *(line.order for line in band))
    return rows


def has_rule(above: list[Line], below: list[Line], across: float, rules: list[Box]) -> bool:
    """Whether a rule between the two passes this distance from the left."""
    high, low = min(line.bottom for line in above), max(line.top for line in below)
    return any(low < r.top and r.bottom < high and r.left - 1 < across < r.right + 1 for r in rules)


def wraps(above: Line, line: Line, edge: float) -> bool:
    """Whether the line's first word had no room between the line above and the right edge."""
    word = line.words[0]
    return above.right + word.right - word.left + line.size > edge - 0.05 * (edge - above.left)


def _columns(bands: list[list[Line]]) -> list[tuple[float, float]]:
    """Each column's left and right. A cell that reaches over two of the fullest row spans them."""
    fullest = _merged(max(bands, key=lambda band: len(_merged(band))))
    # A line that is alone in its band may be text below the table.
    lines = chain.from_iterable(band for band in bands if len(band) > 1 or len(fullest) == 1)
    spans = _merged([line for line in lines if len(set(_span(line, fullest))) == 1])
    used = [{_span(line, spans)[0] for line in band} for band in bands]
    head, body = used[0], set[int]().union(*used[1:])
    columns = spans[:1]
    for place, span in enumerate(spans[1:], 1):
        # A centred header may be clear of the short cells below it.
        pair, fresh = {place - 1, place}, columns[-1] == spans[place - 1]
        if fresh and len(pair & head) == len(pair & body) == 1 and pair <= head | body:
            columns[-1] = columns[-1][0], span[1]
        else:
            columns.append(span)
    return columns


def _merged(lines: list[Line]) -> list[tuple[float, float]]:
    spans: list[tuple[float, float]] = []
    for line in sorted(lines, key=lambda each: each.left):
        if spans and line.left < spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], line.right)
        else:
            spans.append((line.left, line.right))
    return spans


def _span(line: Line, columns: list[tuple[float, float]]) -> tuple[int, int]:
    """The first and the last column that the line reaches."""
    reached = [
        n for n, (left, right) in enumerate(columns) if left < line.right and line.left < right
    ]
    reached = reached or [max(0, sum(left < line.left for left, _ in columns) - 1)]
    return reached[0], reached[-1]


def _rows(
    bands: list[list[Line]], columns: list[tuple[float, float]], rules: list[Box]
) -> list[list[Line]]:
    groups = drawn_rows(bands)
    groups = bands if len(groups) == 1 and len(set(map(len, bands))) == 1 else groups
    middle = sum(columns[-1]) / 2
    ruled = [has_rule(above, below, middle, rules) for above, below in pairwise(groups)]
    rows = [list(groups[0])]
    for group, rule in zip(groups[1:], ruled, strict=True):
        if not rule and _continues(rows[-1], group, columns, sum(ruled) > 1):
            rows[-1] += group
        else:
            rows.append(list(group))
    return rows


def _continues(
    row: list[Line], group: list[Line], columns: list[tuple[float, float]], ruled: bool
) -> bool:
    """Whether the lines are the wrapped ends of the row's cells."""
    places = {_span(line, columns)[0]: line for line in group[::-1]}
    if 0 in places and len(places) >= len({_span(line, columns)[0] for line in row}):
        return False
    for place, line in places.items():
        cell = [each for each in row if _span(each, columns)[0] == place]
        above = min(cell, key=lambda each: each.baseline, default=None)
        if not above or above.baseline - line.baseline > 1.6 * line.size:
            return False
        wrapped = " " in above.text and wraps(above, line, columns[place][1])
        runs_on = line.text[0].islower() or (0 not in places and (ruled or len(places) == 1))
        if not (runs_on and (wrapped or (ruled and line.text[0].isalpha()))):
            return False
    return True
