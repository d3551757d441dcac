"""Tables in text files, as people and spreadsheets save them: any delimiter, a title on top."""

import csv
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from readladder.core.errors import BadInput
from readladder.text.characters import tidy

Row = tuple[int, list[str]]  # a line's number, and its cells

LINE_BREAK = " ; "  # as it stands in a cell, where it may part the names of a list

_DELIMITERS = "\t;,|"
_HEADER_WITHIN = 20  # lines, which leaves room for a title above it


class HeadedTable(NamedTuple):
    header: list[str]  # in lower case
    rows: list[Row]
    delimiter: str


def headed_table(
    lines: list[str], name: str, is_header: Callable[[list[str], int], bool]
) -> HeadedTable | None:
    """The table below the first line that `is_header` accepts, or None if there is no such line.

    `is_header` gets a line's cells and its place among the lines that are not empty.
    """
    for delimiter in _DELIMITERS:
        filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" \t;,"))
        for place, (number, line) in enumerate(islice(filled, _HEADER_WITHIN)):
            cells = [tidy(cell).strip("\"'*#: ").lower() for cell in line[:2000].split(delimiter)]
            cells = [cell.replace("_", " ").replace("-", " ") for cell in cells]
            if len(cells) > 1 and is_header(cells, place):
                below = [row for row in rows_of(lines, delimiter, name) if row[0] > number]
                return HeadedTable(cells, below, delimiter)
    return None


def rows_of(lines: list[str], delimiter: str, name: str) -> Iterator[Row]:
    """The rows that are neither empty nor comments."""
    kept = ("\n" if line.startswith("# ") else f"{line}\n" for line in lines)
    reader = csv.reader(kept, delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith("\n") and start < reader.line_num == len(lines):
                raise csv.Error("a quotation mark is never closed")
            if any(cells := [tidy(cell.strip().replace("\n", LINE_BREAK)) for cell in cells]):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{name}, line {start}: {error}; mend that row's quotes") from error
