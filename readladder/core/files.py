"""Writing a file so that it appears whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty draft to fill. It takes the place of `path`, durably, if the block succeeds."""
    draft = path.with_name(f".{path.name[:60]}.{secrets.token_hex(4)}.new")
    try:
        draft.touch(mode)
    except OSError as error:
        error.filename = str(path)  # The user has never heard of the draft.
        raise
    try:
        yield draft
        sync(draft)
        draft.replace(path)
        sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, text: str, mode: int = 0o666) -> None:
    with atomic(path, mode) as draft:
        draft.write_text(text, "utf-8", errors="replace")


def sync(path: Path) -> None:
    """Wait until a file, or the names in a folder, have reached the disk."""
    if os.name == "nt" and path.is_dir():
        return  # Windows can't open a folder.
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
