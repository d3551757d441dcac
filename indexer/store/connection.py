"""Making and opening the SQLite file, with its failures as errors that a user can act on."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from readladder.core.errors import Damaged, Unavailable
from readladder.core.files import atomic
from readladder.indexer.store.schema import FORMAT, check_format, version_of


def create_store(path: Path, version: int = FORMAT) -> None:
    """Make an empty store. It appears at `path` whole, or not at all."""
    with (
        explained(path),
        atomic(path) as draft,
        closing(sqlite3.connect(draft, isolation_level=None)) as db,
    ):
        db.execute("PRAGMA journal_mode = MEMORY")
        _migrate(db, version)
        if not path.resolve().drive.startswith("\\\\"):  # WAL doesn't work on a network share.
            db.execute("PRAGMA journal_mode = WAL")


@contextmanager
def connect(path: Path, version: int = FORMAT) -> Iterator[sqlite3.Connection]:
    """A connection to a store in this format, to which an older one is migrated first."""
    with explained(path), ExitStack() as stack:
        read_only = path.exists() and not is_writable(path)
        db = _read_only(path, stack) if read_only else opened(path, "mode=rw", stack)
        check_format(version_of(db), path)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # A Mac's plain sync stops at the drive's cache.
        if version_of(db) < version:
            _migrate(db, version)
        db.execute(f"PRAGMA query_only = {read_only}")
        yield db


def _migrate(db: sqlite3.Connection, version: int) -> None:
    from readladder.indexer.store.migration import migrate  # A search needs none of its imports.

    migrate(db, version)


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def opened(path: Path, options: str, stack: ExitStack) -> sqlite3.Connection:
    # Not `as_uri`, which makes a host of a network share's name.
    uri = f"file:{quote(os.fsencode(path))}?{options}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=30)
    # Bytes that are no longer UTF-8 damage their own page, and not every query that meets them.
    db.text_factory = lambda text: text.decode(errors="replace")
    return stack.enter_context(closing(db))


def _read_only(path: Path, stack: ExitStack) -> sqlite3.Connection:
    """A store that needs its log replayed or its format migrated gets that in a passing copy."""
    log = path.with_name(f"{path.name}-wal")
    if not log.exists() and version_of(db := opened(path, "immutable=1", stack)) >= FORMAT:
        return db
    folder = Path(stack.enter_context(TemporaryDirectory()))
    for file in filter(Path.exists, (path, log)):
        shutil.copyfile(file, folder / file.name)
    return opened(folder / path.name, "mode=rw", stack)


@contextmanager
def explained(path: Path, cure: str = "restore it, or import an export") -> Iterator[None]:
    """Turn SQLite's errors about this file into ours."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY):
            raise OSError(None, f"Can't write to the store ({error})", str(path)) from error
        if code == sqlite3.SQLITE_CANTOPEN:
            raise Unavailable(
                f"{path} can't be opened: check its permissions, that the disk has room, "
                "and that not too many files are open."
            ) from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Damaged(f"{path} can't be read ({error}): {cure}.") from error
        raise
