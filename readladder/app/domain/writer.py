"""One change to one domain: the lock, the store and the workers that it needs."""

import errno
import glob
import shutil
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from readladder.app.domain import marks
from readladder.app.domain.folder import DomainFolder
from readladder.app.domain.home import Home
from readladder.app.domain.withdrawals import editing_withdrawals
from readladder.core.errors import BadInput, Busy, Damaged
from readladder.core.settings import Settings
from readladder.core.tasks import Progress, silent
from readladder.core.workers import Workers
from readladder.indexer.store.connection import create_store
from readladder.indexer.store.database import Store, open_store
from readladder.text.languages import check_language


@dataclass(frozen=True)
class Writer:
    home: Home
    folder: DomainFolder
    store: Store
    executor: Executor
    progress: Progress

    @property
    def settings(self) -> Settings:
        return self.home.settings

    @property
    def language(self) -> str:
        return str(self.store.get("language", "en"))

    def store_withdrawals(self, tidy: bool = False) -> None:
        """Copy new hides and blocks into the store. Call it between builds and transactions.

        `tidy` drops those that have lapsed, which a crawl that is under way still goes by.
        """
        served = ""
        with suppress(Damaged):
            served = current.name if (current := self.folder.current()) else ""
        with editing_withdrawals(self.folder, self.home.locks) as entries, self.store.transaction():
            for place, each in enumerate(entries):
                if each.stored_under is not None:
                    continue
                if each.kind == "host":
                    self.store.exclude("host", each.subject, True)
                else:
                    marks.hide(self.store, each.subject, each.digest, each.sketch)
                entries[place] = replace(each, stored_under=served)
            if tidy and served:
                entries[:] = [each for each in entries if each.holds_for(served)]


@contextmanager
def writing(
    home: Home,
    name: str,
    create: bool = False,
    language: str | None = None,
    progress: Progress = silent,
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
                _tidy(folder, store, home.settings.store.keep_retired_days)
                unmake = False
                writer = Writer(home, folder, store, executor, progress)
                try:
                    writer.store_withdrawals(tidy=True)
                    yield writer
                    writer.store_withdrawals(tidy=True)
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


def clear_drafts(path: Path) -> None:
    """Delete the drafts of a file that no one else is writing, with SQLite's files beside them."""
    for draft in path.parent.glob(f".*{glob.escape(path.name[:60])}.????????.new*"):
        if draft.name.lstrip(".").startswith(f"{path.name[:60]}."):
            draft.unlink(missing_ok=True)


@contextmanager
def locked(home: Home, folder: DomainFolder) -> Iterator[None]:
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


def language_of(home: Home, name: str, given: str | None) -> str:
    """The language that a domain has, or would have if it were made now."""
    path = home.place(name).store
    check_language(given)
    if given or not path.exists():
        return given or "en"
    with open_store(path) as store:
        return str(store.get("language", "en"))


def is_busy(home: Home, name: str) -> bool:
    try:
        with _lock(home, home.place(name)).acquire(timeout=0):
            return False
    except Timeout:
        return True
    except OSError as error:
        if isinstance(error, PermissionError) or error.errno == errno.EROFS:  # a read-only copy
            return False
        raise


def _lock(home: Home, folder: DomainFolder) -> FileLock:
    home.locks.mkdir(parents=True, exist_ok=True)
    return FileLock(home.locks / f"{folder.name}.lock")


def _settle_language(store: Store, language: str | None, name: str) -> None:
    stored = store.get("language")
    if stored is None or (language and not store.page_count()):
        store.set("language", language or "en")
    elif language and language != stored:
        raise BadInput(
            f"The language of {name} is {stored}, not {language}: use another domain, "
            f"or change it with `readladder rebuild {name} --language {language}`."
        )


@contextmanager
def _executor(home: Home) -> Iterator[Executor]:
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
