"""What the operator sets that must not wait for the store: a second SQLite file.

The store's one writer may hold it for hours. Every transaction here is short, so a hide, a share or
a reading list is saved at once, from any process. The file has no log beside it, and can be copied
to a read-only server as it is.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from readladder.core.errors import Damaged
from readladder.indexer.identity.signatures import from_hex
from readladder.indexer.store.connection import explained, is_writable, opened
from readladder.indexer.store.schema import FORMAT, check_format, run_script, version_of

_SCHEMA = """
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE hides (
    identity TEXT NOT NULL, signature TEXT NOT NULL, id TEXT NOT NULL,
    PRIMARY KEY (identity, signature)
);
CREATE TABLE blocks (host TEXT PRIMARY KEY);
CREATE TABLE shares (original TEXT PRIMARY KEY);
CREATE TABLE lists (id TEXT PRIMARY KEY, content TEXT NOT NULL);
"""
_CURE = (
    "restore it; or delete it and rebuild, which keeps only the last build's hides and blocks, "
    "and no class code"
)


class Hide(NamedTuple):
    """A hidden page, and one of the texts that it has had while hidden."""

    identity: str
    signature: str  # hex
    id: str  # the one that it had then


class Exclusions(NamedTuple):
    hides: frozenset[Hide] = frozenset()
    blocks: frozenset[str] = frozenset()

    def packed(self) -> dict[str, list[Any]]:
        return {"hides": sorted(self.hides), "blocks": sorted(self.blocks)}

    @classmethod
    def unpacked(cls, fields: dict[str, list[Any]]) -> "Exclusions":
        """Raises ValueError or TypeError if they are damaged."""
        hides = frozenset(map(Hide._make, fields.get("hides", ())))
        from_hex(each.signature for each in hides)
        if any(len(bytes.fromhex(each.identity)) != 8 for each in hides):
            raise ValueError("an identity is damaged")
        return cls(hides, frozenset(map(str, fields.get("blocks", ()))))

    def beyond(self, other: "Exclusions") -> "Exclusions":
        return Exclusions(self.hides - other.hides, self.blocks - other.blocks)


@dataclass(frozen=True)
class Operator:
    """One transaction on the file."""

    db: sqlite3.Connection
    path: Path

    def get(self, name: str, default: Any = None) -> Any:
        """A setting of the domain, such as its title."""
        row = self.db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return json.loads(row[0]) if row else default

    def set(self, name: str, value: object) -> None:
        self.db.execute("REPLACE INTO facts VALUES (?, ?)", [name, json.dumps(value)])

    def exclusions(self) -> Exclusions:
        hides = self.db.execute("SELECT * FROM hides").fetchall()
        try:
            return Exclusions.unpacked({"hides": hides, "blocks": self.blocks()})
        except (ValueError, TypeError):
            raise Damaged(f"A hide in {self.path} is damaged: {_CURE}.") from None

    def blocks(self) -> list[str]:
        return self._column("blocks")

    def exclude(self, hides: Iterable[Hide] = (), blocks: Iterable[str] = ()) -> None:
        self.db.executemany("INSERT OR IGNORE INTO hides VALUES (?, ?, ?)", hides)
        self.db.executemany("INSERT OR IGNORE INTO blocks VALUES (?)", zip(blocks))

    def admit(self, hides: Iterable[Hide] = (), blocks: Iterable[str] = ()) -> None:
        query = "DELETE FROM hides WHERE identity = ? AND signature = ?"
        self.db.executemany(query, (each[:2] for each in hides))
        self.db.executemany("DELETE FROM blocks WHERE host = ?", zip(blocks))

    def shares(self) -> frozenset[str]:
        """The digests of the originals that readers may download."""
        return frozenset(self._column("shares"))

    def share(self, originals: Iterable[str], shared: bool = True) -> None:
        add, drop = "REPLACE INTO shares VALUES (?)", "DELETE FROM shares WHERE original = ?"
        self.db.executemany(add if shared else drop, zip(originals))

    def lists(self, list_id: str | None = None) -> dict[str, str]:
        """Each reading list as JSON, or only the one with this id."""
        return dict(self.db.execute("SELECT * FROM lists WHERE id = ifnull(?, id)", [list_id]))

    def put_list(self, list_id: str, content: str) -> None:
        self.db.execute("REPLACE INTO lists VALUES (?, ?)", [list_id, content])

    def remove_list(self, list_id: str) -> None:
        self.db.execute("DELETE FROM lists WHERE id = ?", [list_id])

    def listed(self) -> frozenset[str]:
        """The identities of the pages that are on any list."""
        query = """SELECT json_extract(value, '$.identity')
            FROM lists, json_each(CASE WHEN json_valid(content) THEN content END, '$.items')"""
        return frozenset(each for (each,) in self.db.execute(query))

    def _column(self, table: str) -> list[Any]:
        return [value for (value,) in self.db.execute(f"SELECT * FROM {table}")]


@contextmanager
def open_operator(
    path: Path, begin: Callable[[Operator], None], write: bool = False, create: bool = True
) -> Iterator[Operator]:
    """One transaction. Where there is no file yet, `begin` fills a new one first.

    That one is only in memory if it may not be made, or can't be.
    """
    with explained(path, _CURE), ExitStack() as stack:
        on_disk = path.exists() or (create and is_writable(path.parent))
        db = opened(path, "mode=rwc" if on_disk else "mode=memory", stack)
        operator = Operator(db, path)
        if not version_of(db):
            with db:
                db.execute("BEGIN IMMEDIATE")
                if not version_of(db):  # Another process may have been first.
                    run_script(db, _SCHEMA)
                    begin(operator)
                    db.execute(f"PRAGMA user_version = {FORMAT}")
        check_format(version_of(db), path)
        db.execute("PRAGMA fullfsync = ON")
        db.execute(f"PRAGMA query_only = {not on_disk}")
        with db:
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield operator
