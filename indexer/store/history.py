"""The pages and concept lists that were retired or replaced, until they expire.

Each belongs to a *change*: one command's work, numbered from 1. No export has these tables.
"""

import json
import sqlite3
import time
from dataclasses import dataclass
from typing import NamedTuple

from readladder.indexer.store.originals import Provenance
from readladder.indexer.store.records import Record


class Entry(NamedTuple):
    """A retired page, without its text."""

    change: int
    time: float
    id: str
    title: str
    origin: str
    named: str | None
    reason: str
    detail: str
    part: int  # its place in its document, from 1; 0 if whole; a row's, from -1


_ENTRY = ", ".join(Entry._fields)


@dataclass(frozen=True)
class History:
    db: sqlite3.Connection
    change: int = 0  # the number of the one that this connection makes

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "History":
        return cls(db, (cls(db).last_change() or 0) + 1)

    @property
    def made(self) -> int | None:
        """This connection's change, if it has retired or replaced anything."""
        return self.change if self.last_change() == self.change else None

    def last_change(self) -> int | None:
        query = """SELECT max(last) FROM (
            SELECT max(change) AS last FROM retired UNION SELECT max(change) FROM retired_concepts
        )"""
        last: int | None = self.db.execute(query).fetchone()[0]
        return last

    def keep(self, entry: Entry, record: Record, provenance: Provenance | None) -> None:
        """Of several versions of a page in one change, the one from before it is kept."""
        row = [*entry, provenance.original if provenance else "", json.dumps([record, provenance])]
        query = f"""INSERT OR IGNORE INTO retired ({_ENTRY}, original, content)
            VALUES ({", ".join("?" * len(row))})"""
        self.db.execute(query, row)

    def entries(self) -> list[Entry]:
        """Newest first."""
        rows = self.db.execute(f"SELECT {_ENTRY} FROM retired ORDER BY change DESC, id")
        return list(map(Entry._make, rows))

    def content(self, entry: Entry) -> tuple[Record, Provenance | None]:
        query = "SELECT content FROM retired WHERE id = ? AND change = ?"
        (content,) = self.db.execute(query, [entry.id, entry.change]).fetchone()
        record, provenance = json.loads(content)
        return Record._make(record), provenance and Provenance._make(provenance)

    def last_version(self, page_id: str) -> Record | None:
        query = f"SELECT {_ENTRY} FROM retired WHERE id = ? ORDER BY change DESC LIMIT 1"
        row = self.db.execute(query, [page_id]).fetchone()
        return self.content(Entry._make(row))[0] if row else None

    def forget(self, entry: Entry) -> None:
        self.db.execute("DELETE FROM retired WHERE id = ? AND change = ?", [entry.id, entry.change])

    def keep_concepts(self, rows: list[tuple[str, str]]) -> None:
        row = [self.change, time.time(), json.dumps(rows)]
        self.db.execute("INSERT OR IGNORE INTO retired_concepts VALUES (?, ?, ?)", row)

    def concept_lists(self) -> dict[int, tuple[float, list[tuple[str, str]]]]:
        """For each change, newest first, its time and the rows of the list that it replaced."""
        rows = self.db.execute("SELECT * FROM retired_concepts ORDER BY change DESC")
        return {change: (when, json.loads(concepts)) for change, when, concepts in rows}

    def forget_concepts(self, change: int) -> None:
        self.db.execute("DELETE FROM retired_concepts WHERE change = ?", [change])

    def expire(self, days: int) -> None:
        oldest = [time.time() - days * 24 * 3600]
        self.db.execute("DELETE FROM retired_concepts WHERE time < ?", oldest)
        self.db.execute("DELETE FROM retired WHERE time < ?", oldest)
