"""A table's blocks as HTML, with every cell in its row and column."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from markupsafe import Markup

from readladder.core.page import Block, Cell

# A wide table scrolls, and so the keyboard must reach it.
_TABLE = Markup(
    '<div class="scrolls" tabindex="0" role="group" aria-label="{}"><table>{}</table></div>\n'
)
_MOST_EMPTY = 30  # cells side by side; more are shown as one


def table(blocks: list[Block], content: Callable[[list[Block]], Markup], label: str) -> Markup:
    """Rows with no text of their own are left out."""
    rows: dict[int, dict[Cell, list[Block]]] = defaultdict(lambda: defaultdict(list))
    for block in blocks:
        if block.cell:
            rows[block.cell.row][block.cell].append(block)
    numbers = sorted(rows)
    width = max(cell.column + cell.columns for row in rows.values() for cell in row)
    reach: dict[int, int] = {}  # for a column, the first row that no cell above covers
    lines = []
    for at, number in enumerate(numbers):
        pieces, column = list[Markup](), 0
        scope = "col" if all(cell.header for cell in rows[number]) else "row"
        for cell, inside in sorted(rows[number].items(), key=lambda each: each[0].column):
            pieces += _empty(range(column, cell.column), reach, number)
            down = bisect_left(numbers, number + cell.rows) - at
            pieces.append(_cell(cell._replace(rows=down), scope, content(inside)))
            column = cell.column + cell.columns
            if down > 1:
                reach.update(dict.fromkeys(range(cell.column, column), number + cell.rows))
        pieces += _empty(range(column, width), reach, number)
        lines.append(Markup("<tr>{}</tr>\n").format(Markup().join(pieces)))
    return _TABLE.format(label, Markup().join(lines))


def _empty(columns: range, reach: dict[int, int], row: int) -> Iterator[Markup]:
    for covered, run in groupby(columns, lambda column: reach.get(column, 0) > row):
        if not covered:
            count = len(list(run))
            wide = Markup('<td colspan="{}"></td>').format(count)
            yield wide if count > _MOST_EMPTY else Markup("<td></td>") * count


def _cell(cell: Cell, scope: str, content: Markup) -> Markup:
    spans = {"rowspan": cell.rows, "colspan": cell.columns}
    attributes = Markup().join(
        Markup(' {}="{}"').format(name, span) for name, span in spans.items() if span > 1
    )
    if cell.header:
        return Markup('<th scope="{}"{}>{}</th>').format(scope, attributes, content)
    return Markup("<td{}>{}</td>").format(attributes, content)
