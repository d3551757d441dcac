"""What a domain can't recompute, in one SQLite file: pages, concepts, outcomes, corrections."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from readladder.core.concept import Concept
from readladder.core.errors import Damaged
from readladder.core.files import atomic
from readladder.core.page import Page
from readladder.core.tasks import batched
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store import frontier
from readladder.indexer.store.records import Record

FORMAT = 1

SCHEMA = """
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE concepts (position INTEGER PRIMARY KEY, name TEXT NOT NULL, aliases TEXT NOT NULL);
CREATE TABLE pages (
    origin TEXT NOT NULL, key TEXT NOT NULL, digest TEXT NOT NULL, id TEXT PRIMARY KEY,
    title TEXT NOT NULL, url TEXT, path TEXT, source TEXT NOT NULL, rank INTEGER, date TEXT,
    licence TEXT, words INTEGER NOT NULL, blocks TEXT NOT NULL
);
CREATE INDEX pages_by_key ON pages (key);
CREATE INDEX pages_by_origin ON pages (origin);
CREATE TABLE outcomes (location TEXT PRIMARY KEY, reason TEXT NOT NULL, detail TEXT NOT NULL);
CREATE TABLE files (location TEXT PRIMARY KEY, source TEXT NOT NULL, fingerprint TEXT);
CREATE TABLE pins (kind TEXT, subject TEXT, level REAL NOT NULL, PRIMARY KEY (kind, subject));
CREATE TABLE exclusions (kind TEXT, subject TEXT, PRIMARY KEY (kind, subject));
"""

_RECORD = ", ".join(Record._fields)

Pinned = Literal["page", "concept"]
Excluded = Literal["page", "host"]


@dataclass(frozen=True)
class Store:
    """Each call stands alone and is durable on return, unless it is made in a `transaction`."""

    db: sqlite3.Connection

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

    def put_page(self, page: Page, origin: str) -> bool:
        """Add or replace a page from this URL or file, and say whether that changed anything."""
        row = (origin, *Record.of(page))
        if row == self.db.execute("SELECT * FROM pages WHERE id = ?", [page.id]).fetchone():
            return False
        self.db.execute(f"REPLACE INTO pages VALUES ({', '.join('?' * len(row))})", row)
        return True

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

    def ids_from(self, origin: str) -> list[str]:
        return self._column("SELECT id FROM pages WHERE origin = ?", origin)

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

    def outcomes(self) -> Iterator[Outcome]:
        return self._outcomes("ORDER BY location")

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

    def remove_file(self, location: str) -> None:
        """Forget a file, and the pages that came from it."""
        with self.transaction():
            self.remove_origin(location)
            self.db.execute("DELETE FROM files WHERE location = ?", [location])

    def concepts(self) -> list[Concept]:
        """The list that the operator gave; empty if the domain's concepts are extracted."""
        rows = self.db.execute("SELECT name, aliases FROM concepts ORDER BY position")
        return [Concept(name, tuple(json.loads(aliases))) for name, aliases in rows]

    def set_concepts(self, concepts: Iterable[Concept]) -> None:
        rows = [(concept.name, json.dumps(concept.aliases)) for concept in concepts]
        with self.transaction():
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

    def summary(self) -> str:
        """A digest of all that a build is made from. It tells whether a build is up to date."""
        facts = [self.get("language"), self.get("model"), self.hidden(), self.blocked_hosts()]
        pins = [self.pins("page"), self.pins("concept")]
        concepts = self.db.execute("SELECT name, aliases FROM concepts ORDER BY position")
        digest = sha256(json.dumps([facts, pins, concepts.fetchall()]).encode())
        for heads in batched(self.page_heads(), 1000):
            digest.update(json.dumps(heads).encode())
        return digest.hexdigest()

    def damaged_pages(self) -> Iterator[str]:
        """The ids of pages whose text no longer fits its digest."""
        for record in map(Record._make, self.db.execute(f"SELECT {_RECORD} FROM pages")):
            try:
                page = record.page()
                whole = (page.key, page.digest) == (record.key, record.digest)
            except (ValueError, TypeError, KeyError):
                whole = False
            if not whole:
                yield record.id

    def tables(self) -> list[str]:
        return self._column("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")

    def _excluded(self, kind: Excluded) -> list[str]:
        return self._column("SELECT subject FROM exclusions WHERE kind = ? ORDER BY subject", kind)

    def _outcomes(self, clause: str, *values: str) -> Iterator[Outcome]:
        for location, reason, detail in self.db.execute(f"SELECT * FROM outcomes {clause}", values):
            yield Outcome(location, Reason(reason), detail)

    def _column(self, query: str, *values: str) -> list[Any]:
        return [value for (value,) in self.db.execute(query, values)]


def create_store(path: Path) -> None:
    """Make an empty store. It appears at `path` whole, or not at all."""
    with atomic(path) as draft, closing(sqlite3.connect(draft, isolation_level=None)) as db:
        db.executescript(
            f"PRAGMA journal_mode = MEMORY; BEGIN; {SCHEMA}; {frontier.SCHEMA};"
            f"PRAGMA user_version = {FORMAT}; COMMIT; PRAGMA journal_mode = WAL;"
        )


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    """Open a store that exists. Reading is safe while the domain's one writer is at work."""
    db = None
    try:
        db = sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=30)
        check_format(db.execute("PRAGMA user_version").fetchone()[0], path)
        db.execute("PRAGMA synchronous = FULL")
        yield Store(db)
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY):
            raise OSError(None, f"Can't write to the store ({error})", str(path)) from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN):
            raise Damaged(
                f"{path} can't be read ({error}): restore it, or import an export."
            ) from error
        raise
    finally:
        if db:
            db.close()


def check_format(version: int, path: Path) -> None:
    if version > FORMAT:
        raise Damaged(
            f"{path} has format {version}, and this readladder reads up to {FORMAT}: "
            "upgrade readladder. The file is untouched."
        )
    if version < 1:
        raise Damaged(f"{path} is not a readladder store: restore it, or import an export.")
