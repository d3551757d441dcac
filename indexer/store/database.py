"""What a domain can't recompute, in one SQLite file: pages, concepts, outcomes and pins."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from readladder.core.concept import Concept
from readladder.core.page import Page
from readladder.core.tasks import batched
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.connection import connect
from readladder.indexer.store.groups import Groups
from readladder.indexer.store.history import History
from readladder.indexer.store.identities import Identities
from readladder.indexer.store.originals import Originals
from readladder.indexer.store.pictures import Pictures
from readladder.indexer.store.records import PageOrigin, Record
from readladder.indexer.store.retirements import Retirements

_RECORD = ", ".join(Record._fields)

Pinned = Literal["page", "concept"]


class Standing(NamedTuple):
    """What decides which of several copies a build shows."""

    id: str
    key: str
    digest: str
    identity: str
    part: int
    origin: str
    url: str | None
    rank: int | None
    words: int


@dataclass(frozen=True)
class Store:
    """Each call stands alone and is durable on return, unless it is made in a `transaction`."""

    db: sqlite3.Connection
    originals: Originals
    history: History
    groups: Groups
    identities: Identities
    retirements: Retirements
    pictures: Pictures

    @classmethod
    def on(cls, db: sqlite3.Connection) -> "Store":
        return cls(
            db,
            Originals(db),
            History.of(db),
            Groups(db),
            Identities(db),
            Retirements(db),
            Pictures(db),
        )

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

    def put_record(self, record: Record, origin: str, named: bool = False, part: int = 0) -> None:
        """Add or overwrite a page from this URL or file. The caller keeps what it replaces."""
        self.identities.arrive(record.id, named, part)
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

    def standings(self) -> list[Standing]:
        """Of every page, in the order of the keys."""
        query = f"SELECT {', '.join(Standing._fields)} FROM pages JOIN identities USING (id)"
        return [*map(Standing._make, self.db.execute(f"{query} ORDER BY key"))]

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

    def digests(self) -> dict[str, str]:
        """Each page's, by its id."""
        return dict(self.db.execute("SELECT id, digest FROM pages"))

    def ids_with_digest(self, digest: str) -> list[str]:
        return self._column("SELECT id FROM pages WHERE digest = ? ORDER BY id", digest)

    def ids_known_as(self, name: str) -> list[str]:
        """The page with this id or key, or else the pages at this URL."""
        by_name = self._column("SELECT id FROM pages WHERE id = ?1 OR key = ?1", name)
        return by_name or self._column("SELECT id FROM pages WHERE url = ?", name)

    def set_rank(self, page_id: str, rank: int | None) -> None:
        self.db.execute("UPDATE pages SET rank = ? WHERE id = ?", [rank, page_id])

    def remove_page(self, page_id: str) -> None:
        for table in ("pages", "identities", "provenance"):
            self.db.execute(f"DELETE FROM {table} WHERE id = ?", [page_id])

    def remove_origin(self, origin: str) -> None:
        for page_id in self.ids_from(origin):
            self.remove_page(page_id)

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
        row = location, source, fingerprint
        if self.db.execute("SELECT * FROM files WHERE location = ?", row[:1]).fetchone() != row:
            self.db.execute("REPLACE INTO files VALUES (?, ?, ?)", row)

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
        """By a page's identity, or by a concept's name."""
        query = "SELECT subject, level FROM pins WHERE kind = ? ORDER BY subject"
        return dict(self.db.execute(query, [kind]))

    def pin(self, kind: Pinned, subject: str, level: float | None) -> None:
        if level is None:
            self.db.execute("DELETE FROM pins WHERE kind = ? AND subject = ?", [kind, subject])
        else:
            self.db.execute("REPLACE INTO pins VALUES (?, ?, ?)", [kind, subject, level])

    def page_pins(self) -> dict[str, float]:
        """The pins of the pages that are stored, by id."""
        query = "SELECT id, level FROM pins JOIN identities ON identity = subject AND kind = 'page'"
        return dict(self.db.execute(f"{query} ORDER BY id"))

    def pages_digest(self) -> str:
        """Changes whenever any page does, in its text or in what is known of it."""
        heads = ", ".join(("origin", "identity", "part", *Record._fields[:-1]))
        query = f"SELECT json_array({heads}) FROM pages JOIN identities USING (id) ORDER BY key"
        digest = sha256()
        for (row,) in self.db.execute(query):
            digest.update(row.encode())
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

    def _concept_rows(self) -> list[tuple[str, str]]:
        return self.db.execute("SELECT name, aliases FROM concepts ORDER BY position").fetchall()

    def _outcomes(self, clause: str, *values: str) -> Iterator[Outcome]:
        for location, reason, detail in self.db.execute(f"SELECT * FROM outcomes {clause}", values):
            yield Outcome(location, Reason(reason), detail)

    def _column(self, query: str, *values: str) -> list[Any]:
        return [value for (value,) in self.db.execute(query, values)]


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    """Open a store that exists. Reading is safe while the domain's one writer is at work."""
    with connect(path) as db:
        yield Store.on(db)


def concepts_in(rows: Iterable[tuple[str, str]]) -> list[Concept]:
    return [Concept(name, tuple(json.loads(aliases))) for name, aliases in rows]
