"""The store's tables, and the migration that brings an older store up to them."""

import sqlite3
from pathlib import Path

from readladder.core.errors import Damaged
from readladder.core.page import page_key
from readladder.crawler.urls import public_url, without_password
from readladder.indexer.store import frontier, groups, history, marks, originals

FORMAT = 2

_FORMAT_1 = f"""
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
{frontier.SCHEMA}"""

_NEW_IN_2 = f"""
CREATE INDEX pages_by_digest ON pages (digest);
{originals.SCHEMA}{history.SCHEMA}{groups.SCHEMA}{marks.SCHEMA}"""


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def check_format(version: int, path: Path) -> None:
    if version > FORMAT:
        raise Damaged(
            f"{path} has format {version}, and this readladder reads up to {FORMAT}: "
            "upgrade readladder. The file is untouched."
        )
    if version < 1:
        raise Damaged(f"{path} is not a readladder store: restore it, or import an export.")


def migrate(db: sqlite3.Connection) -> None:
    """Bring an empty or older store to the current format, in one transaction."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for script in (_FORMAT_1, _NEW_IN_2)[version_of(db) :]:
            for statement in script.split(";\n"):  # `executescript` would commit first.
                db.execute(statement)
        remove_private_urls(db)
        db.execute(f"PRAGMA user_version = {FORMAT}")


def remove_private_urls(db: sqlite3.Connection) -> None:
    """Take passwords and local paths out of pages' addresses, where format 1 let them in."""
    db.execute("PRAGMA secure_delete = ON")
    for page_id, url in db.execute("SELECT id, url FROM pages").fetchall():
        if url and (public := public_url(url)) != url:
            db.execute("UPDATE pages SET url = ? WHERE id = ?", [public, page_id])
        if (safe := without_password(page_id)) != page_id:
            while db.execute("SELECT 1 FROM pages WHERE id = ?", [safe]).fetchone():
                safe += "#copy"
            names = [safe, page_id]
            db.execute("UPDATE pages SET id = ?, key = ?3 WHERE id = ?2", [*names, page_key(safe)])
            for table in ("pins", "exclusions"):
                db.execute(f"UPDATE OR REPLACE {table} SET subject = ? WHERE subject = ?", names)
    db.execute("PRAGMA secure_delete = FAST")
