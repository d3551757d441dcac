"""Printing, for people and for programs. Text from a page never reaches the terminal as a code."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from readladder.core.errors import BadInput

# Control characters, and the marks that reorder or break a line.
_CODES = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CODES.sub(" ", text)


def say(line: str = "") -> None:
    print(printable(line), flush=True)


def note(line: str) -> None:
    """A line that is not part of the result, on standard error."""
    print(printable(line), file=sys.stderr)


def print_rows(rows: Iterable[Any]) -> None:
    """Dataclasses or dicts, as one JSON object a line."""
    for row in rows:
        line = json.dumps(row, default=asdict, ensure_ascii=False, allow_nan=False)
        print(_CODES.sub(lambda code: f"\\u{ord(code[0]):04x}", line))


def print_for_programs(rows: Iterable[Any], kind: type, as_json: bool, as_csv: bool) -> bool:
    """Print the rows if a flag asks for JSON or CSV, and say whether one did."""
    if as_json and as_csv:
        raise BadInput("--json and --csv exclude each other: choose one.")
    if as_json:
        print_rows(rows)
    elif as_csv:
        from readladder.text.spreadsheet import csv_lines

        for line in csv_lines(rows, kind):
            print(line.rstrip("\r\n"))
    return as_json or as_csv


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Aligned columns, numbers to the right. Floats get one decimal, and None a dash."""
    rows = list(rows)
    cells = [list(headings), *([_cell(value) for value in row] for row in rows)]
    widths = [max(len(row[column]) for row in cells) for column in range(len(headings))]
    aligns = [
        str.rjust if any(isinstance(row[column], int | float) for row in rows) else str.ljust
        for column in range(len(headings))
    ]
    cells.insert(1, ["─" * min(width, 40) for width in widths])
    if title:
        say(title)
    for row in cells:
        columns = zip(aligns, row, widths, strict=True)
        padded = (align(cell, width) for align, cell, width in columns)
        print("  ".join(padded).rstrip())


def clipped(text: str, width: int = 60) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "–" if value is None else printable(str(value))
