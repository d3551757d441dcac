"""What a source is called, and which pages a name stands for."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from readladder.core.errors import BadInput, NotFound, Remedy
from readladder.core.hosts import host_of
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import PageOrigin

UPLOADED = "upload:"  # before an uploaded file's name


def source_of(origin: str, files: Mapping[str, str]) -> str:
    """The folder or file that was added, the site, or the uploaded folder, behind a file or URL."""
    if origin in files:
        return files[origin]
    if host := host_of(origin):
        return host.removeprefix("www.")
    return origin.partition("/")[0] if origin.startswith((UPLOADED, "zim:")) else origin


def ids_named(store: Store, name: str) -> list[str]:
    """The page with this id, key or URL, or else all the pages of this file. It may be none."""
    for spelling in [name, *spellings(name)]:
        if len(ids := store.ids_known_as(spelling)) > 1:
            raise BadInput(f"{len(ids)} pages share the URL {name}", Remedy.NAME_PAGE)
        if ids := ids or sorted(store.ids_from(spelling)):
            return ids
    return []


def spellings(name: str) -> list[str]:
    """The name as typed, and as the store would have it if it is a path or an upload's."""
    if not (name := name.strip()) or not name.isprintable():
        return []
    return [name, str(Path(name).expanduser().resolve()), UPLOADED + name]


def pages_named(store: Store, name: str) -> tuple[str, list[PageOrigin]]:
    """The name as stored, and its pages: a listed source's own, or else all that it covers."""
    files, pages = store.files(), list(store.page_origins())
    sources = {origin: source_of(origin, files) for origin in store.origins()}
    for spelling in spellings(name):
        own = [page for page in pages if sources[page.origin] == spelling]
        if own and spelling not in files.values():
            return spelling, own
        if covered := [page for page in pages if page.is_within(spelling)]:
            return spelling, covered
    raise NotFound(
        f"No page is from {name[:200]!r}: name a file, a folder, a site or a book of this domain."
    )


def document_named(store: Store, name: str) -> tuple[str, list[PageOrigin]]:
    """The id of the document that has a page with this id, key or URL, and all of its pages."""
    if not (ids := ids_named(store, name)):
        raise NotFound(f"There is no document {name[:200]!r}: give its id, its key or its URL.")
    own = {*ids, *store.identities.document(ids[0])}
    pages = [page for page in store.page_origins() if page.id in own]
    return ids[0], pages


def shown_name(name: str) -> str:
    """A source or a page's location as a screen shows it: an upload goes by its own name."""
    return name.removeprefix(UPLOADED)


def from_sources(store: Store, names: Collection[str]) -> Callable[[str], bool]:
    """Tells by a page's id whether it is from one of these sources."""

    def is_from(page_id: str) -> bool:
        if not (names and (origin := store.origin_of(page_id))):
            return False
        query = "SELECT id, origin, url, source FROM pages WHERE id = ?"
        page = PageOrigin._make(store.db.execute(query, [page_id]).fetchone())
        return source_of(origin, {}) in names or any(map(page.is_within, names))

    return is_from
