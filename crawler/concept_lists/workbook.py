"""The sheets of an Excel workbook, as rows of text."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, islice

import openpyxl

from readladder.crawler.formats.archive import Archive
from readladder.text.characters import tidy
from readladder.text.tables import LINE_BREAK

_WIDEST = 64  # columns
_LONGEST = 1 << 20  # rows, as in Excel


def sheets_of(data: bytes, archive: Archive) -> list[list[list[str]]]:
    """The sheets that are shown and not empty. A formula gives its last value."""
    for name in archive:
        if name.endswith((".xml", ".rels")):
            archive.count(name)
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that saving would lose
            return [rows for rows in _shown_sheets(data) if any(map(any, rows))]
    except (TypeError, AttributeError, IndexError) as error:  # how openpyxl refuses a value
        raise ValueError("damaged workbook") from error


def _shown_sheets(data: bytes) -> Iterator[list[list[str]]]:
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Many programs state them wrongly.
                rows = map(_cells, islice(sheet.iter_rows(values_only=True), _LONGEST))
                # A stray cell far below the list must not cost a million empty rows.
                yield [
                    row
                    for filled, run in groupby(rows, any)
                    for row in islice(run, None if filled else 100)
                ]


def _cells(row: tuple[object, ...]) -> list[str]:
    texts = ("" if value is None else str(value).strip() for value in row[:_WIDEST])
    # "#N/A" is an error, and "# Unit 2" a comment.
    return ["" if text.startswith("#") else tidy(text.replace("\n", LINE_BREAK)) for text in texts]
