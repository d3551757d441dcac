"""Removing a domain."""

import gc
import shutil
from dataclasses import dataclass
from pathlib import Path

from readladder.app.command import Command
from readladder.app.domain.home import Home
from readladder.app.jobs.queue import Jobs
from readladder.app.storage.index_ownership import drop_indexes, owns_indexes
from readladder.app.storage.writer import locked
from readladder.core.errors import Busy, ReadladderError, Remedy, Unavailable
from readladder.core.files import retry_if_locked, sync
from readladder.core.tasks import Progress, silent


@dataclass(frozen=True)
class Remove(Command[None]):
    """Delete a domain for good, and the web app's jobs, which hold its exports and uploads.

    One rename takes the domain away whole; if the rest is cut short, a rerun finishes it.
    """

    def describe(self, home: Home) -> str:
        return f"Delete {home.title(home.domain(self.domain).name)}"

    def run(self, home: Home, progress: Progress = silent) -> None:
        folder, jobs = home.place(self.domain), Jobs(home)
        removed = folder.path.with_name(f".{folder.name}.removed")
        if not (removed.exists() or owns_indexes(home, folder.name)):
            home.domain(self.domain)
        jobs.check_idle(folder.name)
        with locked(home, folder):
            if removed.exists():
                retry_if_locked(lambda: shutil.rmtree(removed))
            if folder.path.exists():
                _move_away(home, folder.path, removed)
                for job in jobs.all(folder.name):
                    jobs.forget(job)
                retry_if_locked(lambda: shutil.rmtree(removed))
            try:
                drop_indexes(home, folder.name)
            except ReadladderError as error:
                cause = f"{folder.name} is removed here, but not from its cluster ({error})"
                raise Unavailable(cause, Remedy.REMOVE_AGAIN, folder.name) from None


def _move_away(home: Home, path: Path, target: Path) -> None:
    def move() -> None:
        home.close(path.name)  # Windows won't rename a folder in which a file is open.
        gc.collect()
        path.rename(target)

    try:
        retry_if_locked(move)
    except PermissionError as error:
        if getattr(error, "winerror", None) is None:
            raise
        raise Busy(
            f"Nothing was removed, as another program has files of {path.name} open. If that is "
            "a readladder server, delete the domain on its Manage page, or stop it first."
        ) from None
    sync(home.domains)
