"""A domain in one file: its store as gzipped JSON Lines. The file holds data and nothing else.

The first line gives the format and the domain's name. Then each table has a line that names it
and its columns, and a line for each row. Builds are left out; importing makes a new one.
"""

import gzip
import json
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from readladder.app.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.writer import locked, writing
from readladder.core.errors import BadInput, OverLimit
from readladder.core.files import atomic
from readladder.core.scale import checked
from readladder.core.settings import ClassifierSettings
from readladder.core.tasks import Progress, silent
from readladder.crawler.outcome import Reason
from readladder.indexer.store.database import FORMAT, Store, check_format, create_store, open_store
from readladder.ranker.models.interface import load_model
from readladder.text.languages import check_language

# Which files `refresh` reads, and which private hosts it may reach, is for the operator of each
# machine to say, never for a file.
_LOCAL_TABLES = {"files"}
_LOCAL_FACTS = {"named_hosts", "sample"}
_LONGEST_LINE = 256 * 2**20


def export_domain(home: Home, name: str, file: Path) -> None:
    if file.exists():
        raise BadInput(f"{file} exists already: name a new file.")
    folder = home.stored_domain(name)
    with (
        atomic(file) as draft,
        open_store(folder.store) as store,
        store.transaction(),  # One moment's state, even while a crawl goes on.
        gzip.open(draft, "wt", compresslevel=6, encoding="ascii") as lines,
    ):
        for value in _dump(store, folder.name):
            lines.write(json.dumps(value) + "\n")


def import_domain(
    home: Home, file: Path, name: str | None = None, progress: Progress = silent
) -> str:
    """Make a new domain from an export, and give its name."""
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
        publish(writer, fresh=True)
    return name


def _dump(store: Store, name: str) -> Iterator[object]:
    yield {"readladder": FORMAT, "domain": name}
    for table in store.tables():
        if table not in _LOCAL_TABLES:
            rows = store.db.execute(f"SELECT * FROM {table}")
            yield {"table": table, "columns": [column[0] for column in rows.description]}
            yield from (row for row in rows if table != "facts" or row[0] not in _LOCAL_FACTS)


def _restore(home: Home, file: Path, name: str | None) -> str:
    values = _values(file)
    header = next(values)
    check_format(header["readladder"], file)
    folder = home.place(name or header["domain"])
    with locked(home, folder):
        if folder.exists():
            raise BadInput(f"There is a domain {folder.name} already: choose another with --name.")
        folder.path.mkdir(parents=True, exist_ok=True)
        with atomic(folder.store) as draft:
            create_store(draft)
            with open_store(draft) as store, store.transaction():
                _load(store, values)
                _validate(store, home.settings.classifiers)
    return folder.name


def _values(file: Path) -> Iterator[Any]:
    with gzip.open(file) as lines:
        while line := lines.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise OverLimit(f"{file} has a line of over 256 MB, which no export has: check it.")
            yield json.loads(line)


def _load(store: Store, values: Iterator[Any]) -> None:
    """Only our own table and column names reach SQL."""
    statements = {}
    for table in set(store.tables()) - _LOCAL_TABLES:
        columns = [column[1] for column in store.db.execute(f"PRAGMA table_info({table})")]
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


def _validate(store: Store, settings: ClassifierSettings) -> None:
    """Read everything once, so that a faulty file is refused before it becomes a domain."""
    if any(store.damaged_pages()):
        raise ValueError("a page differs from its digest")
    for level in [*store.pins("page").values(), *store.pins("concept").values()]:
        checked(level)
    for reason in store.outcome_counts():
        Reason(reason)
    store.concepts()
    check_language(language := store.get("language"))
    if model := store.get("model"):
        load_model(language, model, settings)
