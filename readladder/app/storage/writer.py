"""One change to one domain: the lock, the store and the workers that it needs."""

import errno
import glob
import shutil
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from readladder.app.storage.data_folder import DataFolder
from readladder.app.storage.folder import DomainFolder
from readladder.core.errors import BadInput, Busy, Remedy
from readladder.core.settings import Settings
from readladder.core.tasks import Progress, silent
from readladder.core.workers import Workers
from readladder.indexer.store.connection import create_store
from readladder.indexer.store.database import Store, open_store
from readladder.indexer.store.operator import Exclusions, Operator
from readladder.text.languages import check_language


@dataclass(frozen=True)
class Writer:
    home: DataFolder
    folder: DomainFolder
    store: Store
    executor: Executor
    progress: Progress

    @property
    def settings(self) -> Settings:
        return self.home.settings

    @property
    def language(self) -> str:
        """The main one. Unless it is given, it is that of the domain's first pages."""
        return str(self.store.get("language", "en"))

    def operator(self, write: bool = False) -> AbstractContextManager[Operator]:
        return self.home.operator(self.folder.name, write)

    def exclusions(self) -> Exclusions:
        """The hides and blocks as they are now. Others may add to them at any time."""
        with self.operator() as operator:
            return operator.exclusions()


@contextmanager
def writing(
    home: DataFolder,
    name: str,
    create: bool = False,
    language: str | None = None,
    progress: Progress = silent,
    multilingual: bool = False,
) -> Iterator[Writer]:
    """Hold a domain for a change. A domain made here is unmade if the change fails on no page."""
    check_language(language)
    folder = home.place(name) if create else home.stored_domain(name)
    with locked(home, folder), _executor(home) as executor:
        new = create and not folder.exists()
        unmake = new
        try:
            if new:
                folder.path.mkdir(parents=True, exist_ok=True)
                create_store(folder.store)
            with open_store(home.stored_domain(name).store) as store:
                _settle_language(store, language, name)
                if multilingual:
                    store.set("multilingual", True)
                _tidy(folder, store, home.settings.store.keep_retired_days)
                unmake = False
                try:
                    yield Writer(home, folder, store, executor, progress)
                except Exception:
                    unmake = new and not store.page_count()
                    raise
        finally:
            if unmake:
                shutil.rmtree(folder.path, ignore_errors=True)


def _tidy(folder: DomainFolder, store: Store, days: int) -> None:
    """Delete what has expired, and the drafts that a killed writer left."""
    clear_drafts(folder.store)
    clear_drafts(folder.pointer)
    with store.transaction():
        store.history.expire(days)
        store.originals.drop_unused()
        store.pictures.drop_unused(days)


def clear_drafts(path: Path) -> None:
    """Delete the drafts of a file that no one else is writing, with SQLite's files beside them."""
    for draft in path.parent.glob(f".*{glob.escape(path.name[:60])}.????????.new*"):
        if draft.name.lstrip(".").startswith(f"{path.name[:60]}."):
            draft.unlink(missing_ok=True)


@contextmanager
def locked(home: DataFolder, folder: DomainFolder) -> Iterator[None]:
    """The operating system drops this lock when its holder dies, so none is ever stale."""
    lock = _lock(home, folder)
    try:
        lock.acquire(timeout=0.5)  # Long enough to outlast a look by `is_busy`.
    except Timeout:
        raise Busy(
            f"A change to {folder.name} is already running: wait for it to end, or stop it."
        ) from None
    try:
        yield
    finally:
        lock.release()


def language_of(home: DataFolder, name: str, given: str | None) -> str:
    """The language that a domain has, or would have if it were made now."""
    check_language(given)
    if given or not home.place(name).store.exists():
        return given or "en"
    with home.store(name) as store:
        return str(store.get("language", "en"))


def is_busy(home: DataFolder, name: str) -> bool:
    try:
        with _lock(home, home.place(name)).acquire(timeout=0):
            return False
    except Timeout:
        return True
    except OSError as error:
        if isinstance(error, PermissionError) or error.errno == errno.EROFS:  # a read-only copy
            return False
        raise


def _lock(home: DataFolder, folder: DomainFolder) -> FileLock:
    home.locks.mkdir(parents=True, exist_ok=True)
    return FileLock(home.locks / f"{folder.name}.lock")


def _settle_language(store: Store, language: str | None, name: str) -> None:
    stored = store.get("language")
    if language and (stored is None or not store.page_count()):
        store.set("language", language)
    elif language and language != stored:
        raise BadInput(
            f"The main language of {name} is {stored}, not {language}", Remedy.CHANGE_LANGUAGE, name
        )


@contextmanager
def _executor(home: DataFolder) -> Iterator[Executor]:
    if home.executor:
        yield home.executor
        return
    settings = home.settings.workers
    executor: Executor
    if settings.scheduler:
        from readladder.core.dask_workers import DaskWorkers

        executor = DaskWorkers(
            settings.scheduler, settings.task_seconds, settings.scheduler_seconds
        )
    else:
        executor = Workers(settings.processes, settings.task_seconds)
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)
