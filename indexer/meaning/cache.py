"""The vectors that a domain has paid for, by the digest of the model and the text.

They lie beside the store, so that they outlast builds and a killed run. The file is derived, and
a damaged one is begun again.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.meaning.model import SentenceModel

_SCHEMA = "CREATE TABLE IF NOT EXISTS vectors (digest INTEGER PRIMARY KEY, vector BLOB NOT NULL)"


def digest_of(model: SentenceModel, text: str) -> int:
    hashed = blake2b((model.digest + text).encode(errors="replace"), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


def quantised(vectors: Array) -> Array:
    """Each row's direction, in a byte a dimension."""
    largest = np.abs(vectors).max(axis=1, keepdims=True)
    return np.asarray(np.rint(127 * vectors / np.maximum(largest, 1e-9)), np.int8)


@dataclass(frozen=True)
class VectorCache:
    _database: sqlite3.Connection

    def get(self, digest: int) -> bytes | None:
        query = "SELECT vector FROM vectors WHERE digest = ?"
        row = self._database.execute(query, (digest,)).fetchone()
        return row[0] if row else None

    def put(self, digests: Sequence[int], vectors: Array) -> None:
        rows = zip(digests, (row.tobytes() for row in quantised(vectors)), strict=True)
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    def digests(self) -> Array:
        rows = self._database.execute("SELECT digest FROM vectors")
        return np.fromiter((digest for (digest,) in rows), np.int64)

    def keep_only(self, digests: Array) -> None:
        gone = np.setdiff1d(self.digests(), digests)[:, None].tolist()
        with self._database:
            self._database.executemany("DELETE FROM vectors WHERE digest = ?", gone)


@contextmanager
def open_cache(path: Path) -> Iterator[VectorCache]:
    if not _is_sound(path):
        path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.execute(_SCHEMA)
        yield VectorCache(database)


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError:
        return False
