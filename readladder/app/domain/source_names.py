"""What a source is called, and which pages a name stands for."""

from collections.abc import Mapping
from pathlib import Path

from readladder.core.errors import NotFound
from readladder.core.hosts import host_of
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import PageOrigin


def source_of(origin: str, files: Mapping[str, str]) -> str:
    """The folder or file that was added, the site, or the uploaded folder, behind a file or URL."""
    if origin in files:
        return files[origin]
    if host := host_of(origin):
        return host.removeprefix("www.")
    return origin.partition("/")[0] if origin.startswith(("upload:", "zim:")) else origin


def covers(name: str, page: PageOrigin) -> bool:
    """Whether the page is of this book or site, or lies in this file, folder or URL."""
    if name.casefold() == page.source.casefold():
        return True
    stem = name.rstrip("/\\")
    return bool(stem) and any(
        place == stem
        or place.startswith((f"{stem}/", f"{stem}\\"))
        or (
            "/" not in stem
            and host_of(place).removeprefix("www.") == stem.lower().removeprefix("www.")
        )
        for place in filter(None, (page.origin, page.url))
    )


def spellings(name: str) -> list[str]:
    """The name as typed, and then as the store would have it if it is a path."""
    name = name.strip()
    return [name, str(Path(name).expanduser().resolve())] if name.isprintable() and name else []


def pages_named(store: Store, name: str) -> tuple[str, list[PageOrigin]]:
    """The name as stored, and its pages: a listed source's own, or else all that it covers."""
    files, pages = store.files(), list(store.page_origins())
    sources = {origin: source_of(origin, files) for origin in store.origins()}
    for spelling in spellings(name):
        own = [page for page in pages if sources[page.origin] == spelling]
        if own and spelling not in files.values():
            return spelling, own
        if covered := [page for page in pages if covers(spelling, page)]:
            return spelling, covered
    raise NotFound(
        f"No page is from {name[:200]!r}: name a file, a folder, a site or a book of this domain."
    )


def shown_name(name: str) -> str:
    """A source or a page's location as a screen shows it: an upload goes by its own name."""
    return name.removeprefix("upload:")
