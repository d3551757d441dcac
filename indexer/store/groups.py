"""Groups of pages whose mean level the operator has given. A page is in the last that took it."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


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
        query = "SELECT id, number FROM group_members JOIN identities USING (identity) ORDER BY id"
        return dict(self.db.execute(query))

    def of_page(self, page_id: str) -> int | None:
        query = "SELECT number FROM group_members JOIN identities USING (identity) WHERE id = ?"
        row = self.db.execute(query, [page_id]).fetchone()
        return row[0] if row else None

    def place(self, name: str, level: float, ids: Iterable[str], is_open: bool = False) -> None:
        """Put pages in the group of this name and level. A name has at most one open group."""
        query = "SELECT number FROM groups WHERE name = ? AND open = ? AND (open OR level = ?)"
        (number,) = self.db.execute(query, [name, is_open, level]).fetchone() or [None]
        row = [number, name, level, is_open]
        number = self.db.execute("REPLACE INTO groups VALUES (?, ?, ?, ?)", row).lastrowid
        self.assign(ids, number)

    def assign(self, ids: Iterable[str], number: int | None) -> None:
        own = "FROM identities WHERE id = ?"
        if number is None:
            query = f"DELETE FROM group_members WHERE identity IN (SELECT identity {own})"
            self.db.executemany(query, zip(ids))
        else:
            query = f"REPLACE INTO group_members SELECT identity, ? {own}"
            self.db.executemany(query, ((number, page_id) for page_id in ids))

    def pass_on(self, identity: str, heir: str, overrule: bool = False) -> None:
        """Put the heir in this identity's group. It stays in its own unless that is overruled."""
        query = f"""INSERT OR {"REPLACE" if overrule else "IGNORE"} INTO group_members
            SELECT ?, number FROM group_members WHERE identity = ?"""
        self.db.execute(query, [heir, identity])

    def remove(self, number: int) -> None:
        self.db.execute("DELETE FROM groups WHERE number = ?", [number])
        self.db.execute("DELETE FROM group_members WHERE number = ?", [number])
