"""Groups of pages whose mean level the operator has given. A page is in the last that took it."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

SCHEMA = """
CREATE TABLE groups (
    number INTEGER PRIMARY KEY, name TEXT NOT NULL, level REAL NOT NULL, open INTEGER NOT NULL
);
CREATE TABLE group_members (id TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID;
"""


class Group(NamedTuple):
    number: int
    name: str
    level: float
    open: bool  # It is named for a source or a folder, and takes in that one's later pages.


@dataclass(frozen=True)
class Groups:
    db: sqlite3.Connection

    def all(self) -> list[Group]:
        """Oldest first."""
        return list(map(Group._make, self.db.execute("SELECT * FROM groups ORDER BY number")))

    def pins(self) -> dict[str, float]:
        """The level of each source or folder that was given one as a whole."""
        return {group.name: group.level for group in self.all() if group.open}

    def members(self) -> dict[str, int]:
        return dict(self.db.execute("SELECT * FROM group_members ORDER BY id"))

    def of_page(self, page_id: str) -> int | None:
        row = self.db.execute("SELECT number FROM group_members WHERE id = ?", [page_id]).fetchone()
        return row[0] if row else None

    def place(self, name: str, level: float, ids: Iterable[str], is_open: bool = False) -> None:
        """Put pages in the group of this name and level. A name has at most one open group."""
        query = "SELECT number FROM groups WHERE name = ? AND open = ? AND (open OR level = ?)"
        (number,) = self.db.execute(query, [name, is_open, level]).fetchone() or [None]
        row = [number, name, level, is_open]
        number = self.db.execute("REPLACE INTO groups VALUES (?, ?, ?, ?)", row).lastrowid
        self.assign(ids, number)

    def assign(self, ids: Iterable[str], number: int | None) -> None:
        if number is None:
            self.db.executemany("DELETE FROM group_members WHERE id = ?", zip(ids))
        else:
            rows = ((page_id, number) for page_id in ids)
            self.db.executemany("REPLACE INTO group_members VALUES (?, ?)", rows)

    def remove(self, number: int) -> None:
        self.db.execute("DELETE FROM groups WHERE number = ?", [number])
        self.db.execute("DELETE FROM group_members WHERE number = ?", [number])
        self.db.execute("UPDATE detached SET group_number = NULL WHERE group_number = ?", [number])
