"""A domain in one file: its store as gzipped JSON Lines. The file holds data and nothing else.

The first line gives the format, and the domain's name, title, hides, blocks and reading lists. Then
each table has a line that names it and its columns, and a line for each row. Builds are left out;
importing makes a new one.
"""

import gzip
import json
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from readladder.app.builds import building
from readladder.app.command import Command, Kind
from readladder.app.commands.settings import LONGEST_TITLE, Retitle
from readladder.app.domain.home import Home
from readladder.app.lists.records import ReadingList
from readladder.app.lists.storage import all_lists
from readladder.app.storage.writer import clear_drafts, locked, writing
from readladder.core.errors import BadInput, OverLimit, Remedy
from readladder.core.files import atomic, file_digest
from readladder.core.scale import checked
from readladder.core.settings import ClassifierSettings
from readladder.core.tasks import Progress, silent
from readladder.crawler.outcome import Reason
from readladder.crawler.urls import public_url
from readladder.indexer.identity.signatures import from_hex
from readladder.indexer.store.connection import connect, create_store
from readladder.indexer.store.database import Store
from readladder.indexer.store.migration import migrate
from readladder.indexer.store.operator import Exclusions
from readladder.indexer.store.schema import FORMAT, check_format
from readladder.indexer.store.side_files import migrated_list
from readladder.ranker.models.interface import load_model
from readladder.text.languages import check_language

# Originals may hold what their authors hid, and retired pages what the operator took out. Which
# files `refresh` reads, and which private hosts it may reach, is for the operator of each machine
# to say, never for a file.
_LOCAL_TABLES = {"files", "originals", "provenance", "retired", "retired_concepts"}
_LOCAL_FACTS = {
    "named_hosts", "sample", "seeding", "archives", "row_levels", "importing", "exclusions",
}  # fmt: skip
_LONGEST_LINE = 256 * 2**20


@dataclass(frozen=True)
class Transferred:
    domain: str
    pages: int
    damaged: list[str]  # the ids of the pages that were left out


@dataclass(frozen=True)
class _Transfer(Command[Transferred]):
    file: Path

    waits = False

    def summary(self, result: Transferred) -> dict[str, Any]:
        return {"changes": {"pages": result.pages, "damaged": result.damaged}}


@dataclass(frozen=True)
class Export(_Transfer):
    """Write a whole domain to one file."""

    overwrite: bool = False

    @property
    def kind(self) -> Kind:
        return "export"

    def describe(self, home: Home) -> str:
        return f"Export {home.title(home.stored_domain(self.domain).name)}"

    def run(self, home: Home, progress: Progress = silent) -> Transferred:
        if self.file.exists() and not self.overwrite:
            raise BadInput(f"{self.file} exists already: name a new file.")
        folder = home.stored_domain(self.domain)
        progress("Writing the file", 0, None)
        clear_drafts(self.file)
        with (
            atomic(self.file) as draft,
            home.store(folder.name) as store,  # One moment's state, even while a crawl goes on.
            gzip.open(draft, "wt", compresslevel=6, encoding="ascii") as lines,
        ):
            damaged = list(store.damaged_pages())
            state = home.operator_state(folder)  # Read after the store, it has every page's hide.
            header = {
                "readladder": FORMAT, "domain": folder.name, "title": state.title,
                "exclusions": state.exclusions.packed(),
                "lists": [each.model_dump() for each in all_lists(home, folder.name)],
            }  # fmt: skip
            lines.writelines(json.dumps(x) + "\n" for x in chain([header], _dump(store, damaged)))
            return Transferred(folder.name, store.page_count() - len(damaged), damaged)


@dataclass(frozen=True)
class Import(_Transfer):
    """Make a domain from an export, or finish an import of the same file that was cut short.

    With no `domain` or `title`, it gets the one that it had.
    """

    title: str = ""
    called: str = ""  # the file, in messages

    @property
    def kind(self) -> Kind:
        return "import"

    def describe(self, home: Home) -> str:
        if (folder := home.place(self.domain)).exists():
            raise BadInput(f"There is already a domain named {folder.name}: choose another name.")
        return f"Import {self.title or folder.name}"

    def run(self, home: Home, progress: Progress = silent) -> Transferred:
        try:
            name = _restore(home, self.file, self.domain)
        except (
            EOFError, gzip.BadGzipFile, zlib.error, sqlite3.IntegrityError, StopIteration,
            sqlite3.ProgrammingError, ValueError, TypeError, LookupError, AttributeError,
            RecursionError,
        ):  # fmt: skip
            cause = f"{self.called or self.file} is not a whole readladder export"
            raise BadInput(cause, Remedy.EXPORT_AGAIN) from None
        with writing(home, name, progress=progress) as writer:
            store, importing = writer.store, writer.store.get("importing", {})
            with writer.operator(write=True) as operator:
                operator.set("title", importing.get("title", ""))
                for list_id, content in importing.get("lists", {}).items():
                    operator.put_list(list_id, content)
            if self.title:
                Retitle(name, self.title).run(home)
            building.publish(writer, fresh=True, fetch=True)
            store.set("importing", {})
            return Transferred(name, store.page_count(), importing.get("damaged", []))


def _dump(store: Store, damaged: list[str]) -> Iterator[object]:
    for table, columns in _tables(store.db).items():
        yield {"table": table, "columns": columns}
        if table == "pages":  # One by one, since a scan would stop at a damaged one.
            for page_id in sorted(set(store.page_ids()).difference(damaged)):
                yield store.db.execute("SELECT * FROM pages WHERE id = ?", [page_id]).fetchone()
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


def _restore(home: Home, file: Path, name: str) -> str:
    values = _values(file)
    header = next(values)
    check_format(version := header["readladder"], file)
    folder = home.place(name or header["domain"])
    digest = file_digest(file)
    with locked(home, folder):
        if folder.store.exists():
            with home.store(folder.name) as store:
                if store.get("importing", {}).get("digest") == digest:
                    return folder.name
        if folder.exists():
            raise BadInput(f"There is a domain {folder.name} already", Remedy.RENAME_IMPORT)
        folder.path.mkdir(parents=True, exist_ok=True)
        clear_drafts(folder.store)
        try:
            with atomic(folder.store) as draft:
                create_store(draft, version)
                with connect(draft, version) as db:
                    with db:
                        db.execute("BEGIN")
                        _load(db, values)
                        migrate(db)
                        store = Store.on(db)
                        damaged = _validate(store, home.settings.classifiers)
                        noted = {"digest": digest, "damaged": damaged}
                        store.set("importing", _of_operator(store, header) | noted)
                    # Closing would do this too, but would say nothing of a full disk.
                    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            if not folder.exists():
                shutil.rmtree(folder.path, ignore_errors=True)
    return folder.name


def _of_operator(store: Store, header: dict[str, Any]) -> dict[str, Any]:
    """The title and the lists, checked. Hides and blocks go where `side_files.py` looks."""
    lists = header.get("lists", ())
    if header["readladder"] < 3:
        lists = [migrated_list(store, each) for each in lists]
    else:
        store.set("exclusions", Exclusions.unpacked(header["exclusions"]).packed())
    checked_lists = map(ReadingList.model_validate, lists)
    return {
        "title": " ".join(header.get("title", "").split())[:LONGEST_TITLE],
        "lists": {each.id: each.model_dump_json() for each in checked_lists},
    }


def _values(file: Path) -> Iterator[Any]:
    with gzip.open(file) as lines:
        while line := lines.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise OverLimit(f"{file} has a line of over 256 MB, which no export has: check it.")
            yield json.loads(line)


def _load(db: sqlite3.Connection, values: Iterator[Any]) -> None:
    """Only our own table and column names reach SQL."""
    statements = {}
    for table, columns in _tables(db).items():
        slots = ", ".join("?" * len(columns))
        statements[(table, *columns)] = f"INSERT INTO {table} VALUES ({slots})"
    statement = None
    for value in values:
        if isinstance(value, dict):
            statement = statements.pop((value["table"], *value["columns"]))
        elif statement:
            db.execute(statement, value)
    if statements:
        raise ValueError("a table is missing")
    db.executemany("DELETE FROM facts WHERE name = ?", [[name] for name in _LOCAL_FACTS])


def _validate(store: Store, settings: ClassifierSettings) -> list[str]:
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
    check_language(language := store.get("language"))
    if model := store.get("model"):
        load_model(language, model, settings)
    return damaged
