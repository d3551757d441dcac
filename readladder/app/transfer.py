"""A domain in one file: its store as gzipped JSON Lines. The file holds data and nothing else.

The first line gives the format, the domain's name and its reading lists. Then each table has a
line that names it and its columns, and a line for each row. Builds are left out; importing makes
a new one.
"""

import gzip
import json
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from readladder.app.builds.building import publish
from readladder.app.domain.folder import DomainFolder
from readladder.app.domain.home import Home
from readladder.app.domain.withdrawals import unstored
from readladder.app.domain.writer import clear_drafts, locked, writing
from readladder.app.lists.records import ReadingList
from readladder.app.lists.storage import all_lists, write_list
from readladder.core.errors import BadInput, OverLimit
from readladder.core.files import atomic, file_digest
from readladder.core.scale import checked
from readladder.core.settings import ClassifierSettings
from readladder.core.tasks import Progress, silent
from readladder.crawler.outcome import Reason
from readladder.indexer.catalog.duplicates import SKETCH_BYTES
from readladder.indexer.store.connection import create_store
from readladder.indexer.store.database import Store, open_store
from readladder.indexer.store.schema import FORMAT, check_format, remove_private_urls
from readladder.ranker.models.interface import load_model
from readladder.text.languages import check_language

# Originals may hold what their authors hid, and retired pages what the operator took out. Which
# files `refresh` reads, and which private hosts it may reach, is for the operator of each machine
# to say, never for a file.
_LOCAL_TABLES = {"files", "originals", "provenance", "retired", "retired_concepts"}
_LOCAL_FACTS = {"named_hosts", "sample", "seeding", "archives", "row_levels", "importing"}
_NEW_IN_2 = {"groups", "group_members", "detached"}
_LONGEST_LINE = 256 * 2**20


@dataclass(frozen=True)
class Transferred:
    domain: str
    pages: int
    damaged: list[str]  # the ids of the pages that were left out


def export_domain(home: Home, name: str, file: Path) -> Transferred:
    if file.exists():
        raise BadInput(f"{file} exists already: name a new file.")
    folder = home.stored_domain(name)
    clear_drafts(file)
    withdrawn = {(kind, name) for kind in ("page", "host") for name in unstored(folder, kind)}
    with (
        atomic(file) as draft,
        open_store(folder.store) as store,
        store.transaction(),  # One moment's state, even while a crawl goes on.
        gzip.open(draft, "wt", compresslevel=6, encoding="ascii") as lines,
    ):
        damaged = list(store.damaged_pages())
        for value in _dump(store, folder, damaged, withdrawn):
            lines.write(json.dumps(value) + "\n")
        return Transferred(folder.name, store.page_count() - len(damaged), damaged)


def import_domain(
    home: Home, file: Path, name: str | None = None, progress: Progress = silent
) -> Transferred:
    """Make a new domain from an export, or finish an import of the same file that was cut short."""
    try:
        name = _restore(home, file, name)
    except (
        EOFError, gzip.BadGzipFile, zlib.error, sqlite3.IntegrityError, sqlite3.ProgrammingError,
        ValueError, TypeError, LookupError, AttributeError, StopIteration, RecursionError,
    ):  # fmt: skip
        raise BadInput(
            f"{file} is not a whole readladder export: make it again with `readladder export`."
        ) from None
    with writing(home, name, progress=progress) as writer:
        store = writer.store
        publish(writer, fresh=True, fetch=True)
        damaged = store.get("importing", {}).get("damaged", [])
        store.set("importing", {})
        return Transferred(name, store.page_count(), damaged)


def _dump(
    store: Store, folder: DomainFolder, damaged: list[str], withdrawn: set[tuple[str, str]]
) -> Iterator[object]:
    lists = [each.model_dump() for each in all_lists(folder)]
    yield {"readladder": FORMAT, "domain": folder.name, "lists": lists}
    for table in store.tables():
        if table in _LOCAL_TABLES:
            continue
        yield {"table": table, "columns": _columns(store, table)}
        if table == "pages":  # One by one, since a scan would stop at a damaged one.
            for page_id in sorted(set(store.page_ids()).difference(damaged)):
                yield store.db.execute("SELECT * FROM pages WHERE id = ?", [page_id]).fetchone()
        elif table == "exclusions":
            yield from sorted(withdrawn.union(store.db.execute("SELECT * FROM exclusions")))
        else:
            rows = store.db.execute(f"SELECT * FROM {table}")
            yield from (row for row in rows if table != "facts" or row[0] not in _LOCAL_FACTS)


def _columns(store: Store, table: str) -> list[str]:
    return [column[1] for column in store.db.execute(f"PRAGMA table_info({table})")]


def _restore(home: Home, file: Path, name: str | None) -> str:
    values = _values(file)
    header = next(values)
    check_format(header["readladder"], file)
    folder = home.place(name or header["domain"])
    digest = file_digest(file)
    with locked(home, folder):
        if folder.store.exists():
            with open_store(folder.store) as store:
                if store.get("importing", {}).get("digest") == digest:
                    return folder.name
        if folder.exists():
            raise BadInput(f"There is a domain {folder.name} already: choose another with --name.")
        folder.path.mkdir(parents=True, exist_ok=True)
        clear_drafts(folder.store)
        try:
            with atomic(folder.store) as draft:
                create_store(draft)
                with open_store(draft) as store:
                    with store.transaction():
                        _load(store, values, header["readladder"])
                        damaged = _validate(store, home.settings.classifiers)
                        store.set("importing", {"digest": digest, "damaged": damaged})
                    # Closing would do this too, but would say nothing of a full disk.
                    store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                for listed in header.get("lists", ()):
                    write_list(folder, ReadingList.model_validate(listed))
        finally:
            if not folder.exists():
                shutil.rmtree(folder.path, ignore_errors=True)
    return folder.name


def _values(file: Path) -> Iterator[Any]:
    with gzip.open(file) as lines:
        while line := lines.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise OverLimit(f"{file} has a line of over 256 MB, which no export has: check it.")
            yield json.loads(line)


def _load(store: Store, values: Iterator[Any], version: int) -> None:
    """Only our own table and column names reach SQL."""
    statements = {}
    for table in set(store.tables()) - _LOCAL_TABLES - (_NEW_IN_2 if version < 2 else set()):
        columns = _columns(store, table)
        slots = ", ".join("?" * len(columns))
        statements[(table, *columns)] = f"INSERT INTO {table} VALUES ({slots})"
    statement = None
    for value in values:
        if isinstance(value, dict):
            statement = statements.pop((value["table"], *value["columns"]))
        elif statement:
            store.db.execute(statement, value)
    if statements:
        raise ValueError("a table is missing")
    store.db.executemany("DELETE FROM facts WHERE name = ?", [[name] for name in _LOCAL_FACTS])


def _validate(store: Store, settings: ClassifierSettings) -> list[str]:
    """Read everything once, so that a faulty file is refused before it becomes a domain.

    A few damaged pages, which format 1 exported, are removed, and their ids are given.
    """
    damaged = list(store.damaged_pages())
    if len(damaged) > store.page_count() / 2:
        raise ValueError("most pages differ from their digests")
    for page_id in damaged:
        store.remove_page(page_id)
    remove_private_urls(store.db)
    levels = (
        "SELECT level FROM pins UNION SELECT level FROM groups UNION SELECT level FROM detached"
    )
    for (level,) in store.db.execute(levels):
        if level is not None:
            checked(level)
    for waiting in store.detached.with_sketch():
        if len(bytes.fromhex(waiting.sketch or "")) != SKETCH_BYTES:
            raise ValueError("a sketch is cut short")
    for reason in store.outcome_counts():
        Reason(reason)
    store.concepts()
    check_language(language := store.get("language"))
    if model := store.get("model"):
        load_model(language, model, settings)
    return damaged
