"""Results as CSV that a spreadsheet shows as it is, and never runs."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_lines(rows: Iterable[Any], kind: type[Any]) -> Iterator[str]:
    """A header with the fields of the dataclass `kind`, then a line for each row."""
    columns = [field.name for field in fields(kind)]
    yield "\ufeff" + _line(columns)  # Without the mark, Excel misreads UTF-8.
    for row in rows:
        yield _line([getattr(row, column) for column in columns])


def _line(values: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        value = "; ".join(value)
    if isinstance(value, str):
        text = "".join(c if c.isprintable() else " " for c in value)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
    return value
