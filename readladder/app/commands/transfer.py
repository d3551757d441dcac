"""A domain in one file: its store as gzipped JSON Lines. The file holds data and nothing else.

The first line gives the format, and the domain's name, title, class code, hides, blocks and reading
lists. The store's tables follow. Builds are left out; importing makes a new one.
"""

import gzip
import json
import shutil
import sqlite3
import zlib
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from readladder.app.builds import building
from readladder.app.command import Command, Kind
from readladder.app.commands.settings import LONGEST_TITLE, Retitle
from readladder.app.domain.home import Home
from readladder.app.lists import all_lists
from readladder.app.storage.writer import clear_drafts, locked, writing
from readladder.core.errors import BadInput, Remedy
from readladder.core.files import atomic, file_digest
from readladder.core.tasks import Progress, silent
from readladder.indexer.store.class_code import ClassCode, put_class_code
from readladder.indexer.store.connection import connect, create_store
from readladder.indexer.store.database import Store
from readladder.indexer.store.export import dump_tables, load_tables, read_lines, validate
from readladder.indexer.store.migration import migrate
from readladder.indexer.store.operator import Exclusions
from readladder.indexer.store.schema import FORMAT, check_format
from readladder.indexer.store.side_files import migrated_list
from readladder.ranker.lists.records import ReadingList
from readladder.ranker.models.interface import load_model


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
                "class_code": state.class_code and state.class_code.text,
                "exclusions": state.exclusions.packed(),
                "lists": [each.model_dump() for each in all_lists(home, folder.name)],
            }  # fmt: skip
            lines.writelines(
                json.dumps(x) + "\n"
                for x in chain(
                    [header], dump_tables(store, damaged, state.hidden_pictures, state.unpictured)
                )
            )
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
                if code := importing.get("class_code"):
                    put_class_code(operator, ClassCode.new(code))
                for list_id, content in importing.get("lists", {}).items():
                    operator.put_list(list_id, content)
            if self.title:
                Retitle(name, self.title).run(home)
            building.publish(writer, fresh=True, fetch=True)
            store.set("importing", {})
            return Transferred(name, store.page_count(), importing.get("damaged", []))


def _restore(home: Home, file: Path, name: str) -> str:
    values = read_lines(file)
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
                        load_tables(db, values)
                        migrate(db)
                        store = Store.on(db)
                        damaged = validate(store)
                        if model := store.get("model"):
                            load_model(store.get("language"), model, home.settings.classifiers)
                        noted = {"digest": digest, "damaged": damaged}
                        store.set("importing", _of_operator(store, header) | noted)
                    # Closing would do this too, but would say nothing of a full disk.
                    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            if not folder.exists():
                shutil.rmtree(folder.path, ignore_errors=True)
    return folder.name


def _of_operator(store: Store, header: dict[str, Any]) -> dict[str, Any]:
    """The title, code and lists, checked. Hides and blocks go where `side_files.py` looks."""
    lists = header.get("lists", ())
    if header["readladder"] < 3:
        lists = [migrated_list(store, each) for each in lists]
    else:
        store.set("exclusions", Exclusions.unpacked(header["exclusions"]).packed())
    checked_lists = map(ReadingList.model_validate, lists)
    return {
        "title": " ".join(header.get("title", "").split())[:LONGEST_TITLE],
        "class_code": header.get("class_code") and ClassCode.new(header["class_code"]).text,
        "lists": {each.id: each.model_dump_json() for each in checked_lists},
    }
