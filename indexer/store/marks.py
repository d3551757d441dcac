"""Corrections whose text has left the store. They wait for it to come back, under any id."""

import sqlite3
from dataclasses import dataclass
from typing import NamedTuple

SCHEMA = """
CREATE TABLE detached (
    id TEXT NOT NULL,
    digest TEXT NOT NULL,
    sketch TEXT,              -- hex, if it was pinned or hidden: near-copies then count too
    lingering INTEGER NOT NULL,  -- the id still has these corrections as well
    level REAL, hidden INTEGER NOT NULL, group_number INTEGER,
    PRIMARY KEY (digest, id)
);
CREATE INDEX detached_by_id ON detached (id);
CREATE INDEX detached_with_sketch ON detached (sketch) WHERE sketch IS NOT NULL;
"""


class Marks(NamedTuple):
    """One page's corrections."""

    level: float | None = None
    hidden: bool = False
    group: int | None = None


class Waiting(NamedTuple):
    id: str
    digest: str
    sketch: str | None
    lingering: bool
    marks: Marks


@dataclass(frozen=True)
class Detached:
    db: sqlite3.Connection

    def put(self, waiting: Waiting) -> None:
        row = [*waiting[:-1], *waiting.marks]
        self.db.execute("REPLACE INTO detached VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def remove(self, waiting: Waiting) -> None:
        self.db.execute("DELETE FROM detached WHERE id = ? AND digest = ?", waiting[:2])

    def with_digest(self, digest: str) -> list[Waiting]:
        return self._where("digest = ?", digest)

    def with_sketch(self) -> list[Waiting]:
        return self._where("sketch IS NOT NULL")

    def lingering_on(self, page_id: str) -> list[Waiting]:
        return self._where("id = ? AND lingering", page_id)

    def _where(self, condition: str, *values: str) -> list[Waiting]:
        rows = self.db.execute(f"SELECT * FROM detached WHERE {condition}", values)
        return [Waiting._make([*row[:4], Marks(row[4], bool(row[5]), row[6])]) for row in rows]
