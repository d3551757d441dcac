"""Each page's original, and the stamp of the reader that read it.

An original may hold what its author hid, such as answers, so no build or export has these tables.
"""

import json
import sqlite3
from dataclasses import dataclass
from typing import NamedTuple

from readladder.crawler.original import Original

_LISTED = "(SELECT value FROM json_each(?1))"


class Provenance(NamedTuple):
    """A page that was imported, or stored in format 1, has none."""

    location: str
    content_type: str | None
    original: str  # its digest
    stamp: str


@dataclass(frozen=True)
class Originals:
    db: sqlite3.Connection

    def keep(self, original: Original, stamp: str) -> Provenance:
        row = [original.digest, original.packed]
        self.db.execute("INSERT OR IGNORE INTO originals VALUES (?, ?)", row)
        return Provenance(original.location, original.content_type, original.digest, stamp)

    def get(self, provenance: Provenance) -> Original | None:
        query = "SELECT packed FROM originals WHERE digest = ?"
        row = self.db.execute(query, [provenance.original]).fetchone()
        location, content_type, digest, _ = provenance
        return Original(location, content_type, digest, row[0]) if row else None

    def provenance(self, page_id: str) -> Provenance | None:
        row = self.db.execute("SELECT * FROM provenance WHERE id = ?", [page_id]).fetchone()
        return Provenance._make(row[1:]) if row else None

    def set_provenance(self, page_id: str, provenance: Provenance | None) -> None:
        if provenance is None:
            self.db.execute("DELETE FROM provenance WHERE id = ?", [page_id])
        elif provenance != self.provenance(page_id):
            row = [page_id, *provenance]
            self.db.execute("REPLACE INTO provenance VALUES (?, ?, ?, ?, ?)", row)

    def are_current(self, origin: str, stamps: list[str], original: str | None = None) -> bool:
        """Whether a file or URL has pages, all read by today's readers (from this original)."""
        query = f"""SELECT min(ifnull(stamp IN {_LISTED} AND original = ifnull(?3, original), 0))
            FROM pages LEFT JOIN provenance USING (id) WHERE origin = ?2"""
        return bool(self.db.execute(query, [json.dumps(stamps), origin, original]).fetchone()[0])

    def outdated(self, stamps: list[str]) -> list[str]:
        """The ids of the pages that another reader read, and whose originals are here."""
        query = f"SELECT id FROM provenance JOIN identities USING (id) WHERE stamp NOT IN {_LISTED}"
        return [page_id for (page_id,) in self.db.execute(query, [json.dumps(stamps)])]

    def read_from(self, digest: str) -> list[str]:
        """The ids of the pages that were read from these bytes, under any name."""
        query = "SELECT id FROM provenance WHERE original = ?"
        return [page_id for (page_id,) in self.db.execute(query, [digest])]

    def in_use(self) -> set[str]:
        """The digests of the stored pages' originals."""
        return {digest for (digest,) in self.db.execute("SELECT original FROM provenance")}

    def lacking(self) -> int:
        """How many pages have no original."""
        query = "SELECT count(*) FROM pages WHERE id NOT IN (SELECT id FROM provenance)"
        return int(self.db.execute(query).fetchone()[0])

    def drop_unused(self) -> None:
        self.db.execute(
            "DELETE FROM originals WHERE digest NOT IN "
            "(SELECT original FROM provenance UNION SELECT original FROM retired)"
        )
