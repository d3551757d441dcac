"""The one cache of work on single pages and passages, by stage, version and digest.

It lies beside the store, so it outlasts builds and a killed run. All of it can be worked out again:
a damaged file is begun anew, and a damaged value counts as missing.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from readladder.core.tasks import Progress, batched, streamed
from readladder.indexer.store.connection import explained
from readladder.indexer.store.records import Record

# The stages whose digests cover their model, so that they need no version
VECTORS, MULTILINGUAL_VECTORS, READINGS = "vectors", "multilingual", "readings"

_SCHEMA = """CREATE TABLE IF NOT EXISTS results (
    stage TEXT NOT NULL, version TEXT NOT NULL, digest INTEGER NOT NULL,
    checksum INTEGER NOT NULL, value BLOB NOT NULL, UNIQUE (stage, version, digest)
)"""
_BATCH = 128  # pages a task


@dataclass(frozen=True)
class Shelf:
    """The results of one version of one stage. A digest is a signed 64-bit number."""

    db: sqlite3.Connection
    stage: str
    version: str

    def get(self, digest: int) -> bytes | None:
        query = "SELECT checksum, value FROM results WHERE stage = ? AND version = ? AND digest = ?"
        row = self.db.execute(query, (self.stage, self.version, digest)).fetchone()
        return row[1] if row and row[0] == crc32(row[1]) else None

    def among(self, digests: Sequence[int]) -> dict[int, bytes]:
        """The same for many digests, in a third of the time."""
        query = """SELECT digest, checksum, value FROM results
            WHERE stage = ? AND version = ? AND digest IN (SELECT value FROM json_each(?))"""
        rows = self.db.execute(query, (*self._name, json.dumps(digests)))
        return {digest: value for digest, checksum, value in rows if checksum == crc32(value)}

    def put(self, results: Iterable[tuple[int, bytes]]) -> None:
        rows = ((self.stage, self.version, key, crc32(value), value) for key, value in results)
        with self.db:
            self.db.executemany("REPLACE INTO results VALUES (?, ?, ?, ?, ?)", rows)

    def digests(self) -> list[int]:
        query = "SELECT digest FROM results WHERE stage = ? AND version = ?"
        return [digest for (digest,) in self.db.execute(query, (self.stage, self.version))]

    def keep_only(self, digests: Iterable[int]) -> None:
        """Drop the stage's other results, and those of its other versions."""
        gone = ((self.stage, self.version, each) for each in set(self.digests()) - set(digests))
        with self.db:
            self.db.execute("DELETE FROM results WHERE stage = ? AND version != ?", self._name)
            query = "DELETE FROM results WHERE stage = ? AND version = ? AND digest = ?"
            self.db.executemany(query, gone)

    @property
    def _name(self) -> tuple[str, str]:
        return self.stage, self.version


@dataclass(frozen=True)
class PageWork:
    """Something that is worked out from each page alone."""

    stage: str
    version: str  # Change it whenever `task` would give another result.
    called: str  # in reports of progress
    task: Callable[[list[Record]], list[bytes]]


@dataclass(frozen=True)
class Cache:
    db: sqlite3.Connection

    def shelf(self, stage: str, version: str = "") -> Shelf:
        return Shelf(self.db, stage, version)

    def results(
        self,
        work: PageWork,
        digests: Sequence[int],
        records: Callable[[list[int]], Iterable[Record]],
        executor: Executor,
        progress: Progress,
    ) -> list[bytes]:
        """The result for each page. `records` gives the pages at some places in `digests`."""
        shelf = self.shelf(work.stage, work.version)
        known = shelf.among(digests)
        wanted = {digest: at for at, digest in enumerate(digests) if digest not in known}
        done, new = 0, iter(wanted)
        for _, future in streamed(
            executor, work.task, batched(records([*wanted.values()]), _BATCH)
        ):
            results = [(next(new), value) for value in future.result()]
            shelf.put(results)
            known.update(results)
            progress(work.called, done := done + len(results), len(wanted))
        return [known[digest] for digest in digests]

    def clear(self) -> None:
        """Forget all but what models have given, which is dear."""
        with self.db:
            kept = VECTORS, MULTILINGUAL_VECTORS, READINGS
            self.db.execute("DELETE FROM results WHERE stage NOT IN (?, ?, ?)", kept)


@contextmanager
def open_cache(folder: Path) -> Iterator[Cache]:
    """The cache of the domain in this folder."""
    path = folder / "cache.sqlite"
    if not _is_sound(path):
        path.unlink(missing_ok=True)
    with explained(path, "delete it"), closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute(_SCHEMA)
        if (old := folder / "vectors.sqlite").exists():  # Format 2 kept them apart.
            if _is_sound(old):
                with closing(sqlite3.connect(old)) as vectors:
                    if vectors.execute("PRAGMA table_info(vectors)").fetchone():
                        Shelf(db, VECTORS, "").put(vectors.execute("SELECT * FROM vectors"))
            old.unlink()
        yield Cache(db)


def signed_digest(digest: str) -> int:
    return int.from_bytes(bytes.fromhex(digest), signed=True)


def _is_sound(path: Path) -> bool:
    """A file that can't be opened just now, as on a full disk, is not taken for a damaged one."""
    try:
        with closing(sqlite3.connect(path)) as db:
            return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        return isinstance(error, sqlite3.OperationalError)
