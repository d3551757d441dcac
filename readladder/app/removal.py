"""Removing a domain."""

import gc
import shutil
from pathlib import Path

from readladder.app.domain.home import Home
from readladder.app.domain.index_ownership import drop_indexes, owns_indexes
from readladder.app.domain.writer import locked
from readladder.core.errors import Busy, ReadladderError, Unavailable
from readladder.core.files import retry_if_locked, sync


def remove(home: Home, name: str) -> None:
    """One rename takes the domain away whole; if the rest is cut short, a rerun finishes it."""
    folder = home.place(name)
    removed = folder.path.with_name(f".{folder.name}.removed")
    if not (removed.exists() or owns_indexes(home, folder.name)):
        home.domain(name)
    with locked(home, folder):
        if removed.exists():
            retry_if_locked(lambda: shutil.rmtree(removed))
        if folder.path.exists():
            _move_away(home, folder.path, removed)
            retry_if_locked(lambda: shutil.rmtree(removed))
        try:
            drop_indexes(home, folder.name)
        except ReadladderError as error:
            raise Unavailable(
                f"{folder.name} is removed here, but not from its cluster. {error} "
                f"Then run `readladder remove {folder.name}` again."
            ) from None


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
