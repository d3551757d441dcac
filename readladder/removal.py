"""Removing a domain."""

import shutil

from readladder.folder import sync
from readladder.home import Home
from readladder.writer import locked


def remove(home: Home, name: str) -> None:
    """One rename takes the domain away whole; if the rest is cut short, a rerun finishes it."""
    folder = home.place(name)
    removed = folder.path.with_name(f".{folder.name}.removed")
    if not removed.exists():
        home.domain(name)
    with locked(home, folder):
        if removed.exists():
            shutil.rmtree(removed)
        if folder.path.exists():
            folder.path.rename(removed)
            sync(home.domains)
            shutil.rmtree(removed)
