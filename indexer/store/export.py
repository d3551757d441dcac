"""A store's tables as the lines of an export, and back.

Each table has a line that names it and its columns, and then a line for each row.
"""

import gzip
import json
import sqlite3
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from readladder.core.errors import OverLimit
from readladder.core.scale import checked
from readladder.crawler.outcome import Reason
from readladder.crawler.pictures.image import SVG, WEBP, Image
from readladder.crawler.urls import public_url
from readladder.indexer.identity.signatures import from_hex
from readladder.indexer.store.database import Store
from readladder.indexer.store.source_names import from_sources
from readladder.text.languages import check_language

# Originals may hold what their authors hid, and retired pages what the operator took out. Which
# files `refresh` reads, and which private hosts it may reach, is for the operator of each machine
# to say, never for a file.
_LOCAL_TABLES = {"files", "originals", "provenance", "retired", "retired_concepts", "recognised"}
_LOCAL_FACTS = {
    "named_hosts", "sample", "seeding", "archives", "row_levels", "importing", "exclusions",
}  # fmt: skip
_LONGEST_LINE = 256 * 2**20


def dump_tables(
    store: Store, damaged: list[str], hidden_pictures: Collection[str], unpictured: Collection[str]
) -> Iterator[object]:
    """The pictures that the operator has hidden or turned off stay behind."""
    is_off = cache(from_sources(store, unpictured))
    slots = [
        each._replace(digest=None) if each.digest in hidden_pictures else each
        for each in store.pictures.slots()
        if not is_off(each.id)
    ]
    for table, columns in _tables(store.db).items():
        yield {"table": table, "columns": columns}
        if table == "pages":  # One by one, since a scan would stop at a damaged one.
            for page_id in sorted(set(store.page_ids()).difference(damaged)):
                yield store.db.execute("SELECT * FROM pages WHERE id = ?", [page_id]).fetchone()
        elif table == "slots":
            yield from ([*each._replace(basis=each.basis and "exported"), True] for each in slots)
        elif table == "pictures":
            for digest in sorted({each.digest for each in slots if each.digest}):
                if (image := store.pictures.image(digest)) and image.digest == digest:
                    yield [digest, *image[1:], b64encode(image.data).decode()]
        else:
            rows = store.db.execute(f"SELECT * FROM {table}")
            yield from (row for row in rows if table != "facts" or row[0] not in _LOCAL_FACTS)


def _tables(db: sqlite3.Connection) -> dict[str, list[str]]:
    """The columns of each table that travels."""
    names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return {
        name: [column[1] for column in db.execute(f"PRAGMA table_info({name})")]
        for (name,) in names.fetchall()
        if name not in _LOCAL_TABLES
    }


def read_lines(file: Path) -> Iterator[Any]:
    with gzip.open(file) as lines:
        while line := lines.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise OverLimit(f"{file} has a line of over 256 MB, which no export has: check it.")
            yield json.loads(line)


def load_tables(db: sqlite3.Connection, values: Iterator[Any]) -> None:
    """Only our own table and column names reach SQL."""
    statements = {}
    for table, columns in _tables(db).items():
        slots = ", ".join("?" * len(columns))
        statements[(table, *columns)] = f"INSERT INTO {table} VALUES ({slots})"
    statement, table = None, ""
    for value in values:
        if isinstance(value, dict):
            statement = statements.pop((table := value["table"], *value["columns"]))
        elif statement:
            db.execute(statement, _picture(*value) if table == "pictures" else value)
    if statements:
        raise ValueError("a table is missing")
    db.executemany("DELETE FROM facts WHERE name = ?", [[name] for name in _LOCAL_FACTS])


def _picture(digest: str, media_type: str, width: int, height: int, text: str) -> list[object]:
    """Only a kind that is safe to serve."""
    image = Image(b64decode(text), media_type, int(width), int(height))
    if (
        media_type not in (WEBP, SVG)
        or digest != image.digest
        or min(image.width, image.height) < 1
    ):
        raise ValueError("a picture is damaged")
    return [digest, *image[1:], image.data]


def validate(store: Store) -> list[str]:
    """Read everything once, so that a faulty file is refused before it becomes a domain.

    A few damaged pages, which format 1 exported, are removed, and their ids are given.
    """
    damaged = list(store.damaged_pages())
    if len(damaged) > store.page_count() / 2:
        raise ValueError("most pages differ from their digests")
    for page_id in damaged:
        store.remove_page(page_id)
    store.db.execute("DELETE FROM identities WHERE id NOT IN (SELECT id FROM pages)")
    pages = store.standings()
    if len(pages) < store.page_count() or any(len(bytes.fromhex(x.identity)) != 8 for x in pages):
        raise ValueError("a page has no identity")
    if any(page.url != public_url(page.url) for page in pages if page.url):
        raise ValueError("an address is private")
    for (level,) in store.db.execute("SELECT level FROM pins UNION SELECT level FROM groups"):
        checked(level)
    store.identities.departures(())
    from_hex(filter(None, (each.signature for each in store.retirements.all())))
    for reason in store.outcome_counts():
        Reason(reason)
    store.concepts()
    check_language(store.get("language"))
    return damaged
