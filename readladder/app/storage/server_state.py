"""The web app's jobs and sessions, in one SQLite file. Each statement is its own transaction.

No domain depends on it, so a damaged file is set aside for `check` to name, and begun anew.
"""

import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from readladder.core.errors import Damaged
from readladder.indexer.store.connection import explained, opened

_SCHEMA = """
CREATE TABLE IF NOT EXISTS jobs (
    id TEXT PRIMARY KEY, domain TEXT NOT NULL,
    record TEXT NOT NULL,     -- JSON: a Job
    request TEXT,             -- JSON: its command, and what came with that
    cancelled INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS sessions (digest TEXT PRIMARY KEY, started REAL NOT NULL);
PRAGMA user_version = 1;
"""


def query(data_folder: Path, statement: str, *values: object) -> list[Any]:
    """The statement's rows. Reading makes no file."""
    path = data_folder / "server.sqlite"
    if not path.exists():
        if statement.startswith("SELECT"):
            return []
        data_folder.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # A provider's address may hold a password.
    try:
        return _rows(path, statement, values)
    except Damaged:
        with suppress(FileNotFoundError):  # Another process was first.
            path.replace(set_aside(data_folder))
        return query(data_folder, statement, *values)


def set_aside(data_folder: Path) -> Path:
    """Where a damaged file is put."""
    return data_folder / "server.damaged"


def _rows(path: Path, statement: str, values: tuple[object, ...]) -> list[Any]:
    with explained(path), ExitStack() as stack:
        db: sqlite3.Connection = opened(path, "mode=rw", stack)
        if not db.execute("PRAGMA user_version").fetchone()[0]:
            db.executescript(_SCHEMA)
        db.execute("PRAGMA secure_delete = ON")
        return db.execute(statement, values).fetchall()
