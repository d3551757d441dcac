"""Bringing an older store up to today's format."""

import json
import re
import sqlite3
from collections import defaultdict
from contextlib import nullcontext
from typing import Any

import numpy as np

from readladder.core.arrays import Array
from readladder.core.page import Page, page_key
from readladder.crawler.outcome import Reason
from readladder.crawler.urls import public_url, without_password
from readladder.indexer.identity.matching import Departure
from readladder.indexer.identity.signatures import (
    from_sketch,
    signatures_of,
    to_hex,
    whole_signature,
    without_format,
)
from readladder.indexer.identity.sketches import near_copies, sketch
from readladder.indexer.store.history import History
from readladder.indexer.store.identities import Identities
from readladder.indexer.store.records import PageOrigin, Record, is_crawled
from readladder.indexer.store.retirements import Retirement, Retirements
from readladder.indexer.store.schema import FORMAT, SCRIPTS, run_script, version_of
from readladder.indexer.store.signing import stored_signatures

_RECORD = ", ".join(Record._fields)


def migrate(db: sqlite3.Connection, to: int = FORMAT) -> None:
    """Bring an empty or older store to this format, in one transaction."""
    with nullcontext() if db.in_transaction else db:
        if not db.in_transaction:
            db.execute("BEGIN IMMEDIATE")
        for version in range(version_of(db) + 1, to + 1):
            run_script(db, SCRIPTS[version - 1])
            if version == 3:
                _remove_private_urls(db)
                _give_identities(db)
                _move_corrections(db)
                _move_retirements(db)
            db.execute(f"PRAGMA user_version = {version}")


def _remove_private_urls(db: sqlite3.Connection) -> None:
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


def _give_identities(db: sqlite3.Connection) -> None:
    """Each page's identity is its key. The parts of a PDF or a book get their places."""
    documents = defaultdict(list)
    for page_id, origin in db.execute("SELECT id, origin FROM pages ORDER BY rowid").fetchall():
        is_part = page_id.startswith(f"{origin}#") and not re.search(r"#\w{16}-\d+$", page_id)
        documents[origin if is_part else page_id].append(page_id)
    for ids in documents.values():
        ids.sort(key=lambda each: [*map(int, re.findall(r"(?:#page|&part)=(\d+)", each))])
        rows = [(each, page_key(each), n if ids[1:] else 0) for n, each in enumerate(ids, 1)]
        db.executemany("INSERT INTO identities VALUES (?, ?, ?, NULL)", rows)
    db.create_function("page_key", 1, page_key)
    db.execute("UPDATE OR REPLACE pins SET subject = page_key(subject) WHERE kind = 'page'")
    db.execute("UPDATE OR REPLACE group_members SET identity = page_key(identity)")


def _move_corrections(db: sqlite3.Connection) -> None:
    """Texts that corrections waited for become departures. Hides go where `side_files.py` looks."""
    identities, history = Identities(db), History(db)
    excluded = db.execute("SELECT kind, subject FROM exclusions ORDER BY subject").fetchall()
    hidden = [subject for kind, subject in excluded if kind == "page"]
    hides: dict[str, tuple[str, Array]] = {}
    for page_id, digest, alike, _, level, hide, group in db.execute(
        "SELECT * FROM detached ORDER BY lingering DESC"
    ).fetchall():
        identity, signature = identities.unused(page_id), from_sketch(digest, alike or "")
        last = history.last_version(page_id)
        if last and last.digest == digest and (page := last.sound_page()):
            signature = signatures_of([page], crawled=True)
        identities.depart(Departure(identity, page_id, "", signature, recent=False))
        if level is not None:
            db.execute("REPLACE INTO pins VALUES ('page', ?, ?)", [identity, level])
        if group is not None:
            db.execute("REPLACE INTO group_members VALUES (?, ?)", [identity, group])
        if hide:
            hides[identity] = page_id, signature
    texts = [*stored_signatures(db, hidden).values(), *(text for _, text in hides.values())]
    for page_id, text in stored_signatures(db, [*hidden, *near_copies_in(db, texts)]).items():
        hides.setdefault(page_key(page_id), (page_id, text))
    exclusions = {
        "hides": [[own, to_hex(without_format(text)), name] for own, (name, text) in hides.items()],
        "blocks": [subject for kind, subject in excluded if kind == "host"],
    }
    db.execute("REPLACE INTO facts VALUES ('exclusions', ?)", [json.dumps(exclusions)])
    db.execute("DROP TABLE exclusions")
    db.execute("DROP TABLE detached")


def near_copies_in(db: sqlite3.Connection, hidden: list[Array]) -> list[str]:
    """The ids of the pages that format 2 hid along with these texts. They must not appear now."""
    if not hidden:
        return []
    sketches, found = np.concatenate(hidden)["sketch"], []
    for record in map(Record._make, db.execute(f"SELECT {_RECORD} FROM pages")):
        page = record.sound_page()
        if page and near_copies(sketch(page), sketches).any():
            found.append(page.id)
    return found


def _move_retirements(db: sqlite3.Connection) -> None:
    row = db.execute("SELECT value FROM facts WHERE name = 'retired_sources'").fetchone()
    names: Any = json.loads(row[0]) if row else []
    for name in names:
        Retirements(db).put(Retirement.of(name, name, None))
    db.execute("DELETE FROM facts WHERE name = 'retired_sources'")
    history, texts = History(db), defaultdict[str, dict[str, Page]](dict)
    for entry in history.entries():
        if entry.reason == Reason.REMOVED and (page := history.content(entry)[0].sound_page()):
            texts[entry.origin].setdefault(page.id, page)
    query = """SELECT location FROM outcomes
        WHERE reason = ? AND location NOT IN (SELECT origin FROM pages)"""
    for (origin,) in db.execute(query, [Reason.REMOVED.value]).fetchall():
        name = next((each for each in names if PageOrigin.at(origin).is_within(each)), origin)
        pages = [] if is_crawled(origin) else [*texts[origin].values()]
        signature = to_hex(whole_signature(pages)) if pages else None
        Retirements(db).put(Retirement.of(origin, name, signature))
