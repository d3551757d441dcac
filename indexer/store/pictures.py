"""The pages' pictures, each kept once, and the text that was recognised in them.

A page's blocks hold only links. Each link has a slot here, which is filled after the text is
published, so a picture that comes or changes needs no new build.
"""

import json
import sqlite3
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from readladder.crawler.pictures.image import Absent, Image, Recognised


class Slot(NamedTuple):
    id: str  # the page's
    link: str
    basis: str | None  # what it was filled from, such as an original's digest; None until it is
    digest: str | None
    cause: str  # why it has no picture; "" for an ornament
    transient: bool


class Kept(NamedTuple):
    """What a filled slot has: a picture's digest and size, or the cause that it has none."""

    digest: str | None
    width: int | None
    height: int | None
    cause: str


@dataclass(frozen=True)
class Pictures:
    db: sqlite3.Connection

    def expect(self, page_id: str, links: Collection[str], original: str | None) -> None:
        """Give a page's links their slots. What another original held is no longer shown.

        The slots of its earlier versions stay, for as long as those can be restored.
        """
        query = "UPDATE slots SET current = link IN (SELECT value FROM json_each(?)) WHERE id = ?"
        self.db.execute(query, [json.dumps([*links]), page_id])
        query = "DELETE FROM slots WHERE id = ? AND link LIKE '#%' AND basis != ?"
        self.db.execute(query, [page_id, original])
        query = "INSERT OR IGNORE INTO slots VALUES (?, ?, NULL, NULL, '', 0, 1)"
        self.db.executemany(query, ([page_id, link] for link in links))

    def slots(self) -> list[Slot]:
        """Those of the stored pages, page by page."""
        query = f"SELECT {', '.join(Slot._fields)} FROM slots JOIN identities USING (id)"
        return [*map(Slot._make, self.db.execute(f"{query} WHERE current ORDER BY slots.rowid"))]

    def fill(self, slots: Iterable[Slot], basis: str, found: Image | Absent) -> None:
        if isinstance(found, Image):
            row = [found.digest, found.media_type, found.width, found.height, found.data]
            self.db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?, ?)", row)
        query = """UPDATE slots SET basis = ?, digest = ?, cause = ?, transient = ?
            WHERE id = ? AND link = ?"""
        values = (row[0], "", False) if isinstance(found, Image) else (None, *found)
        self.db.executemany(query, ([basis, *values, each.id, each.link] for each in slots))

    def of_page(self, page_id: str) -> dict[str, Kept]:
        """By link."""
        query = """SELECT link, digest, width, height, cause FROM slots LEFT JOIN pictures
            USING (digest) WHERE id = ? AND current AND basis IS NOT NULL"""
        return {link: Kept(*kept) for link, *kept in self.db.execute(query, [page_id])}

    def image(self, digest: str, page_id: str | None = None) -> Image | None:
        """The picture, if that page has it."""
        query = """SELECT data, media_type, width, height FROM pictures WHERE digest = ?1 AND (
            ?2 IS NULL OR EXISTS (SELECT * FROM slots WHERE id = ?2 AND digest = ?1 AND current))"""
        row = self.db.execute(query, [digest, page_id]).fetchone()
        return Image._make(row) if row else None

    def recognised(self, digest: str) -> list[Recognised] | None:
        row = self.db.execute("SELECT lines FROM recognised WHERE digest = ?", [digest]).fetchone()
        return [*map(Recognised._make, json.loads(row[0]))] if row else None

    def keep_recognised(self, digest: str, lines: list[Recognised]) -> None:
        row = [digest, json.dumps(lines), time.time()]
        self.db.execute("REPLACE INTO recognised VALUES (?, ?, ?)", row)

    def drop_unused(self, days: int) -> None:
        """Text whose picture no page has is kept for some days, for a command that was stopped."""
        self.db.execute(
            "DELETE FROM slots WHERE id NOT IN (SELECT id FROM retired) "
            "AND NOT (current AND id IN (SELECT id FROM identities))"
        )
        unused = "digest NOT IN (SELECT digest FROM slots WHERE digest IS NOT NULL)"
        self.db.execute(f"DELETE FROM pictures WHERE {unused}")
        oldest = [time.time() - max(days, 1) * 24 * 3600]
        self.db.execute(f"DELETE FROM recognised WHERE time < ? AND {unused}", oldest)
