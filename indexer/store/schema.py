"""The store's tables: each format's changes to the one before."""

import sqlite3
from pathlib import Path

from readladder.core.errors import Damaged

FORMAT = 3

_FORMAT_1 = """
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
CREATE TABLE crawl_searches (
    provider TEXT NOT NULL,
    query TEXT NOT NULL,
    wanted INTEGER NOT NULL,  -- how many results were asked for
    urls TEXT NOT NULL,       -- JSON, best first
    PRIMARY KEY (provider, query)
);
CREATE TABLE crawl_visits (
    url TEXT PRIMARY KEY,
    target TEXT,              -- where it redirects to
    for_good INTEGER NOT NULL,  -- the redirect is a permanent one
    etag TEXT,
    modified TEXT,
    links TEXT,               -- JSON: a sitemap's entries, or a page's links if they were wanted
    chosen INTEGER NOT NULL,  -- added or refreshed by the operator, so never off the subject
    job TEXT                  -- the unfinished command that last fetched it
);
CREATE TABLE crawl_finds (
    url TEXT NOT NULL,        -- after redirects
    concept TEXT NOT NULL,
    rank INTEGER NOT NULL,
    PRIMARY KEY (url, concept)
);
CREATE TABLE crawl_set_aside (
    url TEXT PRIMARY KEY,
    records TEXT NOT NULL     -- JSON: pages off the subject, kept in case the verdict changes
);
"""

_NEW_IN_2 = """
CREATE INDEX pages_by_digest ON pages (digest);
CREATE TABLE originals (digest TEXT PRIMARY KEY, packed BLOB NOT NULL);
CREATE TABLE provenance (
    id TEXT PRIMARY KEY, location TEXT NOT NULL, content_type TEXT, original TEXT NOT NULL,
    stamp TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE retired (
    change INTEGER NOT NULL, time REAL NOT NULL, id TEXT NOT NULL, title TEXT NOT NULL,
    origin TEXT NOT NULL,
    named TEXT,               -- the file or folder by which `refresh` found it
    reason TEXT NOT NULL, detail TEXT NOT NULL, hidden INTEGER NOT NULL,
    original TEXT NOT NULL,   -- its digest, or ''
    content TEXT NOT NULL,    -- JSON: the record and its provenance
    PRIMARY KEY (id, change)
);
CREATE INDEX retired_by_change ON retired (change);
CREATE TABLE retired_concepts (
    change INTEGER PRIMARY KEY, time REAL NOT NULL, concepts TEXT NOT NULL
);
CREATE TABLE groups (
    number INTEGER PRIMARY KEY, name TEXT NOT NULL, level REAL NOT NULL, open INTEGER NOT NULL
);
CREATE TABLE group_members (id TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE detached (
    id TEXT NOT NULL, digest TEXT NOT NULL, sketch TEXT, lingering INTEGER NOT NULL,
    level REAL, hidden INTEGER NOT NULL, group_number INTEGER,
    PRIMARY KEY (digest, id)
);
"""

# A page's pin has its identity as the subject. `migration.py` empties `exclusions` and `detached`
# into these tables, and drops them.
_NEW_IN_3 = """
CREATE INDEX provenance_by_original ON provenance (original);
ALTER TABLE group_members RENAME COLUMN id TO identity;
ALTER TABLE retired RENAME COLUMN hidden TO part;
UPDATE retired SET part = 0;
CREATE TABLE identities (
    id TEXT PRIMARY KEY,
    identity TEXT NOT NULL UNIQUE,
    part INTEGER NOT NULL,    -- its place in its document, from 1; 0 if whole; a row's, from -1
    arrival INTEGER           -- until the matcher has settled it: whether the operator named it
) WITHOUT ROWID;
CREATE INDEX arrivals ON identities (arrival) WHERE arrival IS NOT NULL;
CREATE TABLE departures (
    identity TEXT PRIMARY KEY, id TEXT NOT NULL, source TEXT NOT NULL, signature TEXT NOT NULL,
    recent INTEGER NOT NULL, revised INTEGER NOT NULL,
    successors TEXT NOT NULL, -- JSON: ids
    time REAL NOT NULL
);
CREATE TABLE retirements (
    origin TEXT PRIMARY KEY, name TEXT NOT NULL, depth INTEGER NOT NULL, signature TEXT
);
CREATE TABLE pictures (
    digest TEXT PRIMARY KEY, media_type TEXT NOT NULL, width INTEGER NOT NULL,
    height INTEGER NOT NULL, data BLOB NOT NULL
);
CREATE TABLE slots (
    id TEXT NOT NULL, link TEXT NOT NULL, basis TEXT, digest TEXT, cause TEXT NOT NULL,
    transient INTEGER NOT NULL,
    current INTEGER NOT NULL, -- whether the page's stored version has the link
    PRIMARY KEY (id, link)
);
CREATE TABLE recognised (digest TEXT PRIMARY KEY, lines TEXT NOT NULL, time REAL NOT NULL);
"""

SCRIPTS = (_FORMAT_1, _NEW_IN_2, _NEW_IN_3)


def run_script(db: sqlite3.Connection, script: str) -> None:
    for statement in script.split(";\n"):  # `executescript` would commit first.
        db.execute(statement)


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
