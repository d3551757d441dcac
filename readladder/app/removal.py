"""Removing a domain."""

import shutil

from readladder.app.domain.home import Home
from readladder.app.domain.index_ownership import drop_indexes, owns_indexes
from readladder.app.domain.writer import locked
from readladder.core.errors import ReadladderError, Unavailable
from readladder.core.files import sync


def remove(home: Home, name: str) -> None:
    """One rename takes the domain away whole; if the rest is cut short, a rerun finishes it."""
    folder = home.place(name)
    removed = folder.path.with_name(f".{folder.name}.removed")
    if not (removed.exists() or owns_indexes(home, folder.name)):
        home.domain(name)
    with locked(home, folder):
        if removed.exists():
            shutil.rmtree(removed)
        if folder.path.exists():
            folder.path.rename(removed)
            sync(home.domains)
            shutil.rmtree(removed)
        try:
            drop_indexes(home, folder.name)
        except ReadladderError as error:
            raise Unavailable(
                f"{folder.name} is removed here, but not from its cluster. {error} "
                f"Then run `readladder remove {folder.name}` again."
            ) from None
