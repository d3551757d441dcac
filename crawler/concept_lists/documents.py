"""Concept lists in workbooks, word processors' files and web pages."""

import csv
import io

from readladder.core.errors import BadInput
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.columns import names_concepts, table_entries
from readladder.crawler.concept_lists.entries import Entry, entries_of
from readladder.crawler.concept_lists.glossary import Rows, glossary_of
from readladder.crawler.concept_lists.workbook import sheets_of
from readladder.crawler.formats import open_document
from readladder.crawler.formats.archive import opened
from readladder.crawler.formats.table import ZIP
from readladder.crawler.formats.word import reader as word
from readladder.text.decoding import decode
from readladder.text.tables import LINE_BREAK

_HEADER_WITHIN = 20  # rows


def entries_in(data: bytes, name: str, settings: ReadingSettings) -> list[Entry]:
    if not data.startswith(ZIP):
        tables = glossary_of(decode(data), web=True)
    else:
        with opened(data, "Excel, Word or OpenDocument", settings) as archive:
            if "xl/workbook.xml" in archive:
                return _from_sheets(sheets_of(data, archive), name)
            reader = open_document if "content.xml" in archive else word
            tables = glossary_of(reader.html_of(archive), web=False)
    if not tables:
        raise BadInput(
            f"{name} is no glossary; put each term in a table's first column, "
            "or at the start of a line, in bold or before a colon"
        )
    return [entry for rows in tables for entry in _from_rows(rows, name)]


def _from_sheets(sheets: list[Rows], name: str) -> list[Entry]:
    """Of several sheets, those with a header count. The others may hold notes or marks."""
    if len(sheets) > 1:
        sheets = [rows for rows in sheets if _has_header(rows)]
        if not sheets:
            raise BadInput(f'{name} has several sheets; write "concept" above those to be read')
    return [entry for rows in sheets for entry in _from_rows(rows, name)]


def _has_header(rows: Rows) -> bool:
    """A column that is merely called "name" or "title" may be a list of pupils."""
    cells = (cell.lower().rstrip(":") for row in rows[:_HEADER_WITHIN] for cell in row)
    return any(names_concepts(cell) and cell not in ("name", "namn", "title") for cell in cells)


def _from_rows(rows: Rows, name: str) -> list[Entry]:
    """Rows are read as they would be from a text file, with the same titles and headers."""
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell})
    rows = [[row[place] if place < len(row) else "" for place in used] for row in rows]
    if len(used) == 1 and not any(row[0].lower() in ("aliases", "synonyms") for row in rows[:1]):
        return entries_of([cell.replace(LINE_BREAK, " ") for (cell,) in rows], from_table=True)
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    return table_entries(text.getvalue().split("\n"), name, "\t") or []
