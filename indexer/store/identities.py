"""Each page's identity, and the texts that have left and may come back."""

import json
import sqlite3
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count

from readladder.core.page import page_key
from readladder.indexer.identity.matching import Departure
from readladder.indexer.identity.signatures import from_hex, to_hex


@dataclass(frozen=True)
class Identities:
    db: sqlite3.Connection

    def of(self, page_id: str) -> str | None:
        row = self.db.execute("SELECT identity FROM identities WHERE id = ?", [page_id]).fetchone()
        return row[0] if row else None

    def holder(self, identity: str) -> str | None:
        """The id of the stored page that has this identity."""
        row = self.db.execute("SELECT id FROM identities WHERE identity = ?", [identity]).fetchone()
        return row[0] if row else None

    def last_id(self, identity: str) -> str | None:
        """The id that this identity has, or had when it left."""
        row = self.db.execute("SELECT id FROM departures WHERE identity = ?", [identity]).fetchone()
        return self.holder(identity) or (row[0] if row else None)

    def unused(self, page_id: str) -> str:
        """A new identity for a page. The first that an id gets is its key."""
        query = """SELECT 1 FROM identities WHERE identity = ?1
            UNION ALL SELECT 1 FROM departures WHERE identity = ?1"""
        drawn = (page_key(page_id + f"\0{n}" * bool(n)) for n in count())
        return next(each for each in drawn if not self.db.execute(query, [each]).fetchone())

    def arrive(self, page_id: str, named: bool, part: int) -> None:
        """Give a page an identity of its own, unless it has one. The matcher may replace it."""
        row = [page_id, self.of(page_id) or self.unused(page_id), part, named]
        self.db.execute(
            "INSERT INTO identities VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET part = ?3",
            row,
        )

    def part(self, page_id: str) -> int:
        row = self.db.execute("SELECT part FROM identities WHERE id = ?", [page_id]).fetchone()
        return row[0] if row else 0

    def is_arrival(self, page_id: str) -> bool:
        query = "SELECT 1 FROM identities WHERE id = ? AND arrival IS NOT NULL"
        return bool(self.db.execute(query, [page_id]).fetchone())

    def arrivals(self) -> dict[str, bool]:
        """The pages that the matcher has yet to settle, and whether the operator named each."""
        rows = self.db.execute("SELECT id, arrival FROM identities WHERE arrival IS NOT NULL")
        return {page_id: bool(named) for page_id, named in sorted(rows)}

    def document(self, page_id: str) -> list[str]:
        """The ids of all the pages of this page's document, in their order."""
        stem = page_id.rpartition("#")[0]
        query = "SELECT id FROM identities WHERE id > ? AND id < ? AND part > 0 ORDER BY part, id"
        parts = [each for (each,) in self.db.execute(query, [f"{stem}#", f"{stem}$"])]
        return parts if page_id in parts else [page_id]

    def depart(self, departure: Departure) -> None:
        self.db.execute("DELETE FROM identities WHERE identity = ?", [departure.identity])
        self.db.execute(
            "REPLACE INTO departures VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                departure.identity, departure.id, departure.source, to_hex(departure.signature),
                departure.recent, departure.revised, json.dumps(departure.successors), time.time(),
            ),
        )  # fmt: skip

    def departures(self, watched: Collection[str]) -> list[Departure]:
        """The latest first."""
        rows = self.db.execute("SELECT * FROM departures ORDER BY recent DESC, time DESC, id")
        return [
            Departure(
                identity, page_id, source, from_hex([signature])[0], bool(recent), bool(revised),
                json.loads(successors), identity in watched,
            )
            for identity, page_id, source, signature, recent, revised, successors, _ in rows
        ]  # fmt: skip

    def give(self, page_id: str, identity: str) -> None:
        """Let a page carry on a departed one, in place of the identity that it came with."""
        self.db.execute("DELETE FROM group_members WHERE identity = ?", [self.of(page_id)])
        query = "UPDATE identities SET identity = ?, arrival = NULL WHERE id = ?"
        self.db.execute(query, [identity, page_id])
        self.db.execute("DELETE FROM departures WHERE identity = ?", [identity])

    def close_change(self, kept: Sequence[str], days: int) -> None:
        """Take all arrivals as settled, and forget old departures but for those that are kept."""
        self.db.execute("UPDATE identities SET arrival = NULL WHERE arrival IS NOT NULL")
        self.db.execute(
            "UPDATE departures SET recent = 0, revised = 0, successors = '[]' WHERE recent"
        )
        self.db.execute(
            "DELETE FROM departures WHERE time < ? "
            "AND identity NOT IN (SELECT value FROM json_each(?)) "
            "AND identity NOT IN (SELECT identity FROM group_members)",
            [time.time() - days * 24 * 3600, json.dumps(kept)],
        )
