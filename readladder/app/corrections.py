"""An operator's corrections. They are stored, so they outlast every rebuild."""

from readladder.app.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.writer import writing
from readladder.core.errors import BadInput, NotFound
from readladder.core.scale import checked
from readladder.core.tasks import Progress, silent
from readladder.crawler.urls import site_of
from readladder.indexer.store.database import Store


def pin_page(
    home: Home, domain: str, page: str, level: float | None, progress: Progress = silent
) -> None:
    """Fix the level of the page with this id, key or URL. A level of None frees it."""
    if level is not None:
        checked(level)
    with writing(home, domain, progress=progress) as writer:
        store = writer.store
        store.pin("page", page if page in store.pins("page") else _page_id(store, page), level)
        publish(writer)


def pin_concept(
    home: Home, domain: str, concept: str, level: float | None, progress: Progress = silent
) -> None:
    """Fix the level of the concept with this name or alias. A level of None frees it."""
    if level is not None:
        checked(level)
    with writing(home, domain, progress=progress) as writer:
        if concept not in writer.store.pins("concept"):
            graph = home.build(domain).graph
            concept = graph.summary(graph.number(concept)).concept
        writer.store.pin("concept", concept, level)
        publish(writer)


def hide(
    home: Home, domain: str, page: str, hidden: bool = True, progress: Progress = silent
) -> None:
    """Leave a page and its duplicates out of every build. It stays in the store."""
    with writing(home, domain, progress=progress) as writer:
        store = writer.store
        store.exclude("page", page if page in store.hidden() else _page_id(store, page), hidden)
        publish(writer)


def block(
    home: Home, domain: str, host: str, blocked: bool = True, progress: Progress = silent
) -> str:
    """Leave a host, and those below it, out of every build and crawl. Gives the host's name."""
    name = host_named(host)
    with writing(home, domain, progress=progress) as writer:
        writer.store.exclude("host", name, blocked)
        publish(writer)
    return name


def host_named(text: str) -> str:
    name = site_of(text)
    if not name or not all(c.isalnum() or c in ".-_:" for c in name):
        raise BadInput(f"{text[:80]!r} is not a host: give a name such as example.org.")
    return name


def _page_id(store: Store, name: str) -> str:
    ids = store.ids_known_as(name)
    cure = "give an id that `readladder pages` lists"
    if not ids:
        raise NotFound(f"There is no page {name!r}: {cure}.")
    if len(ids) > 1:
        raise BadInput(f"{len(ids)} pages share the URL {name}: {cure}.")
    return ids[0]
