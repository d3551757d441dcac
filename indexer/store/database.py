"""What a domain can't recompute, in one SQLite file: pages, concepts, outcomes, corrections."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from readladder.core.concept import Concept
from readladder.core.page import Page
from readladder.core.tasks import batched
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.connection import connect
from readladder.indexer.store.groups import Groups
from readladder.indexer.store.history import History
from readladder.indexer.store.marks import Detached, Marks
from readladder.indexer.store.originals import Originals
from readladder.indexer.store.records import PageOrigin, Record

_RECORD = ", ".join(Record._fields)

Pinned = Literal["page", "concept"]
Excluded = Literal["page", "host"]


@dataclass(frozen=True)
class Store:
    """Each call stands alone and is durable on return, unless it is made in a `transaction`."""

    db: sqlite3.Connection
    originals: Originals
    history: History
    groups: Groups
    detached: Detached

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block's changes, or none. An inner transaction joins the outer one."""
        if self.db.in_transaction:
            yield
            return
        with self.db:
            self.db.execute("BEGIN")
            yield

    def get(self, name: str, default: Any = None) -> Any:
        """A fact about the domain, such as its language."""
        row = self.db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return json.loads(row[0]) if row else default

    def set(self, name: str, value: object) -> None:
        self.db.execute("REPLACE INTO facts VALUES (?, ?)", [name, json.dumps(value)])

    def put_record(self, record: Record, origin: str) -> None:
        """Add or overwrite a page from this URL or file. The caller keeps what it replaces."""
        row = (origin, *record)
        self.db.execute(f"REPLACE INTO pages VALUES ({', '.join('?' * len(row))})", row)

    def page(self, page_id: str) -> Page | None:
        record = self.page_record(page_id)
        return record.page() if record else None

    def page_record(self, page_id: str) -> Record | None:
        row = self.db.execute(f"SELECT {_RECORD} FROM pages WHERE id = ?", [page_id]).fetchone()
        return Record._make(row) if row else None

    def page_heads(self) -> Iterator[Record]:
        """Every page without its blocks, in the order of the keys."""
        heads = ", ".join(Record._fields[:-1])
        return map(Record._make, self.db.execute(f"SELECT {heads}, '' FROM pages ORDER BY key"))

    def page_records(self, ids: Iterable[str]) -> Iterator[Record]:
        for batch in batched(ids, 100):
            query = f"SELECT {_RECORD} FROM pages WHERE id IN ({', '.join('?' * len(batch))})"
            found = {
                record.id: record for record in map(Record._make, self.db.execute(query, batch))
            }
            yield from filter(None, map(found.get, batch))

    def page_count(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM pages").fetchone()[0])

    def page_ids(self) -> list[str]:
        return self._column("SELECT id FROM pages ORDER BY id")

    def ids_from(self, origin: str) -> list[str]:
        return self._column("SELECT id FROM pages WHERE origin = ?", origin)

    def origin_of(self, page_id: str) -> str | None:
        return next(iter(self._column("SELECT origin FROM pages WHERE id = ?", page_id)), None)

    def set_origin(self, page_id: str, origin: str) -> None:
        self.db.execute("UPDATE pages SET origin = ? WHERE id = ?", [origin, page_id])

    def origins(self) -> dict[str, int]:
        """The number of pages from each URL and file."""
        return dict(self.db.execute("SELECT origin, count(*) FROM pages GROUP BY origin"))

    def page_origins(self) -> Iterator[PageOrigin]:
        query = "SELECT id, origin, url, source FROM pages ORDER BY id"
        return map(PageOrigin._make, self.db.execute(query))

    def ids_with_digest(self, digest: str) -> list[str]:
        return self._column("SELECT id FROM pages WHERE digest = ? ORDER BY id", digest)

    def ids_with_title(self, title: str) -> list[str]:
        return self._column("SELECT id FROM pages WHERE title = ? ORDER BY id", title)

    def ids_known_as(self, name: str) -> list[str]:
        """The page with this id or key, or else the pages at this URL."""
        by_name = self._column("SELECT id FROM pages WHERE id = ?1 OR key = ?1", name)
        return by_name or self._column("SELECT id FROM pages WHERE url = ?", name)

    def set_rank(self, page_id: str, rank: int | None) -> None:
        self.db.execute("UPDATE pages SET rank = ? WHERE id = ?", [rank, page_id])

    def remove_page(self, page_id: str) -> None:
        self.db.execute("DELETE FROM pages WHERE id = ?", [page_id])

    def remove_origin(self, origin: str) -> None:
        self.db.execute("DELETE FROM pages WHERE origin = ?", [origin])

    def record(self, outcome: Outcome) -> None:
        row = [outcome.location, outcome.reason.value, outcome.detail]
        self.db.execute("REPLACE INTO outcomes VALUES (?, ?, ?)", row)

    def outcome(self, location: str) -> Outcome | None:
        return next(self._outcomes("WHERE location = ?", location), None)

    def outcomes(self, reason: Reason | None = None) -> Iterator[Outcome]:
        return self._outcomes("WHERE ?1 IN (reason, '') ORDER BY location", reason or "")

    def outcome_counts(self) -> dict[str, int]:
        return dict(self.db.execute("SELECT reason, count(*) FROM outcomes GROUP BY reason"))

    def files(self) -> dict[str, str]:
        """Each local file that was read, with the file or folder that the user named for it."""
        return dict(self.db.execute("SELECT location, source FROM files ORDER BY location"))

    def fingerprint(self, location: str) -> str | None:
        found = self._column("SELECT fingerprint FROM files WHERE location = ?", location)
        return found[0] if found else None

    def put_file(self, location: str, source: str, fingerprint: str | None) -> None:
        self.db.execute("REPLACE INTO files VALUES (?, ?, ?)", [location, source, fingerprint])

    def named_for(self, location: str) -> str | None:
        return next(
            iter(self._column("SELECT source FROM files WHERE location = ?", location)), None
        )

    def forget_file(self, location: str) -> None:
        self.db.execute("DELETE FROM files WHERE location = ?", [location])

    def concepts(self) -> list[Concept]:
        """The list that the operator gave; empty if the domain's concepts are extracted."""
        return concepts_in(self._concept_rows())

    def set_concepts(self, concepts: Iterable[Concept]) -> None:
        """Replace the list. If that loses a name, the old list goes into the history."""
        rows = [(concept.name, json.dumps(concept.aliases)) for concept in concepts]
        names = {name for concept in concepts_in(rows) for name in concept.names}
        with self.transaction():
            before = self._concept_rows()
            lost = any(not names.issuperset(each.names) for each in concepts_in(before))
            if lost or (rows and not before and self.page_count()):  # They were extracted.
                self.history.keep_concepts(before)
            self.db.execute("DELETE FROM concepts")
            self.db.executemany("INSERT INTO concepts (name, aliases) VALUES (?, ?)", rows)

    def pins(self, kind: Pinned) -> dict[str, float]:
        query = "SELECT subject, level FROM pins WHERE kind = ? ORDER BY subject"
        return dict(self.db.execute(query, [kind]))

    def pin(self, kind: Pinned, subject: str, level: float | None) -> None:
        if level is None:
            self.db.execute("DELETE FROM pins WHERE kind = ? AND subject = ?", [kind, subject])
        else:
            self.db.execute("REPLACE INTO pins VALUES (?, ?, ?)", [kind, subject, level])

    def hidden(self) -> list[str]:
        return self._excluded("page")

    def blocked_hosts(self) -> list[str]:
        return self._excluded("host")

    def exclude(self, kind: Excluded, subject: str, excluded: bool) -> None:
        add = "REPLACE INTO exclusions VALUES (?, ?)"
        drop = "DELETE FROM exclusions WHERE kind = ? AND subject = ?"
        self.db.execute(add if excluded else drop, [kind, subject])

    def marks(self, page_id: str) -> Marks:
        pins = self._column("SELECT level FROM pins WHERE kind = 'page' AND subject = ?", page_id)
        hides = self._column(
            "SELECT 1 FROM exclusions WHERE kind = 'page' AND subject = ?", page_id
        )
        return Marks(pins[0] if pins else None, bool(hides), self.groups.of_page(page_id))

    def set_marks(self, page_id: str, marks: Marks) -> None:
        self.pin("page", page_id, marks.level)
        self.exclude("page", page_id, marks.hidden)
        self.groups.assign([page_id], marks.group)

    def summary(self) -> str:
        """A digest of all that a build is made from. It tells whether a build is up to date."""
        facts = [self.get("language"), self.get("model"), self.hidden(), self.blocked_hosts()]
        pins = [self.pins("page"), self.pins("concept"), self.groups.all(), self.groups.members()]
        pins += self.get("prerequisites", [])
        digest = sha256(json.dumps([facts, pins, self._concept_rows()]).encode())
        for heads in batched(self.page_heads(), 1000):
            digest.update(json.dumps(heads).encode())
        return digest.hexdigest()

    def damaged_pages(self) -> Iterator[str]:
        """The ids of pages that can't be read, or whose text no longer fits its digest."""
        for page_id in self.page_ids():
            try:
                record = self.page_record(page_id)
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
                    raise
                record = None
            if not (record and record.sound_page()):
                yield page_id

    def tables(self) -> list[str]:
        return self._column("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")

    def _concept_rows(self) -> list[tuple[str, str]]:
        return self.db.execute("SELECT name, aliases FROM concepts ORDER BY position").fetchall()

    def _excluded(self, kind: Excluded) -> list[str]:
        return self._column("SELECT subject FROM exclusions WHERE kind = ? ORDER BY subject", kind)

    def _outcomes(self, clause: str, *values: str) -> Iterator[Outcome]:
        for location, reason, detail in self.db.execute(f"SELECT * FROM outcomes {clause}", values):
            yield Outcome(location, Reason(reason), detail)

    def _column(self, query: str, *values: str) -> list[Any]:
        return [value for (value,) in self.db.execute(query, values)]


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    """Open a store that exists. Reading is safe while the domain's one writer is at work."""
    with connect(path) as db:
        yield Store(db, Originals(db), History.of(db), Groups(db), Detached(db))


def concepts_in(rows: Iterable[tuple[str, str]]) -> list[Concept]:
    return [Concept(name, tuple(json.loads(aliases))) for name, aliases in rows]
