"""The order in which a slide's shapes are read: down each column, or as a table's rows."""

from collections.abc import Iterator
from typing import NamedTuple

from readladder.crawler.formats.office import markup
from readladder.crawler.formats.powerpoint.shapes import Frame

_OVERLAP, _MOST_OVERLAP = 0.15, 90_000  # of a frame's length, and 2.5 mm: text has a margin in it
_TABLE_ROWS = 3


class Placed(NamedTuple):
    frame: Frame
    html: str


def in_reading_order(shapes: list[Placed]) -> Iterator[str]:
    columns, rows = _cut(shapes, 0), _cut(shapes, 1)
    if len(columns) > 1:
        # Boxes in a grid may belong together by row or by column, and a table shows both.
        grid = all(len(row) == len(_cut(row, 0)) == len(columns) for row in rows)
        if grid and len(rows) >= _TABLE_ROWS:
            yield markup.table(
                [markup.cell(each.html, 1, 1, False) for each in sorted(row)] for row in rows
            )
            return
        parts = columns
    elif len(rows) > 1:
        parts = rows[:1]
        for row in rows[1:]:
            shares_gutter = len(_cut(parts[-1], 0)) > 1 and len(_cut(parts[-1] + row, 0)) > 1
            parts[-1:] = [parts[-1] + row] if shares_gutter else [parts[-1], row]
    else:
        yield from (each.html for each in sorted(shapes, key=lambda e: (e.frame.top, e.frame.left)))
        return
    for part in parts:
        yield from in_reading_order(part)


def _cut(shapes: list[Placed], axis: int) -> list[list[Placed]]:
    """The groups that a gap parts: from the left along axis 0, and from the top along axis 1."""
    groups: list[list[Placed]] = []
    end = 0.0
    for shape in sorted(shapes, key=lambda each: each.frame[axis]):
        start, length = shape.frame[axis], shape.frame[axis + 2]
        margin = min(_OVERLAP * length, _MOST_OVERLAP)
        if not groups or start + margin > end:
            groups.append([])
            end = start
        groups[-1].append(shape)
        end = max(end, start + length - margin)
    return groups
