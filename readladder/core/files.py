"""Writing a file so that it appears whole or not at all, on any operating system."""

import errno
import glob
import hashlib
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


@contextmanager
def atomic(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty draft to fill. It takes the place of `path`, durably, if the block succeeds."""
    _clear_old_drafts(path)
    draft = path.with_name(f".{path.name[:60]}.{secrets.token_hex(4)}.new")
    try:
        draft.touch(mode)
    except OSError as error:
        error.filename = str(path)  # The user has never heard of the draft.
        raise
    try:
        yield draft
        sync(draft)
        retry_if_locked(lambda: draft.replace(path))
        sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, text: str, mode: int = 0o666) -> None:
    with atomic(path, mode) as draft:
        draft.write_text(text, "utf-8", errors="replace")


def _clear_old_drafts(path: Path) -> None:
    """A kill leaves its draft behind. A recent one may be another process's, still at work."""
    with suppress(OSError):
        for draft in path.parent.glob(f".{glob.escape(path.name[:60])}.{'[0-9a-f]' * 8}.new"):
            if time.time() - draft.stat().st_mtime > 3600:
                draft.unlink()


def retry_if_locked(action: Callable[[], T]) -> T:
    """Do something to a file, and try again for a moment if it is refused.

    Windows won't replace, rename or delete a file while a reader or a virus scanner has it open,
    nor open one while it is being replaced.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def is_missing(path: Path) -> bool:
    """Whether it is known not to be there. What can't be reached today may well be."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def link_or_copy(old: Path, new: Path) -> None:
    try:
        os.link(old, new)
    except OSError:  # A memory stick's file system has no links.
        shutil.copyfile(old, new)


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_litter(path: Path) -> bool:
    """Whether it is a file that the Finder or Explorer leaves in folders."""
    return path.name in (".DS_Store", "Thumbs.db", "desktop.ini") or path.name.startswith("._")


def sync(path: Path, drive_cache: bool = True) -> None:
    """Wait until a file, or the names in a folder, have reached the disk.

    On macOS, emptying the drive's own cache is a slow step of its own, needed once after a batch.
    """
    folder = path.is_dir()
    if folder and sys.platform == "win32":
        return  # Windows can't open a folder.
    descriptor = retry_if_locked(lambda: os.open(path, os.O_RDONLY if folder else os.O_RDWR))
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin" and drive_cache:
            import fcntl

            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY):  # a share that can't
            raise
    finally:
        os.close(descriptor)
