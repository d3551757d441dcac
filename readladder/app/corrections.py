"""An operator's corrections. They are stored, so they outlast every rebuild."""

from dataclasses import dataclass
from typing import Literal

from readladder.app.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.writer import writing
from readladder.core.errors import BadInput, NotFound
from readladder.core.page import page_key
from readladder.core.scale import checked
from readladder.core.tasks import Progress, silent
from readladder.crawler.urls import site_of
from readladder.indexer.store.database import Store, open_store

Action = Literal["pin_page", "pin_concept", "hide", "block", "rebuild"]


@dataclass(frozen=True)
class Correction:
    """A change that is in force."""

    action: Action
    subject: str
    title: str
    level: float | None = None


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
    if not any(c.action == "pin_concept" and c.subject == concept for c in in_force(home, domain)):
        graph = home.build(domain).graph
        concept = graph.summary(graph.number(concept)).concept
    with writing(home, domain, progress=progress) as writer:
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


def in_force(home: Home, domain: str) -> dict[Correction, str]:
    """Each correction, with its subject as stored: for a page an id, which may be a local path."""
    with open_store(home.stored_domain(domain).store) as store:

        def of_page(action: Action, page_id: str, level: float | None = None) -> Correction:
            record = store.page_record(page_id)
            title = record.title if record else "A page that is gone"
            return Correction(action, page_key(page_id), title, level)

        pages, concepts = store.pins("page").items(), store.pins("concept").items()
        return {
            **{of_page("pin_page", page, level): page for page, level in pages},
            **{Correction("pin_concept", name, name, level): name for name, level in concepts},
            **{of_page("hide", page): page for page in store.hidden()},
            **{Correction("block", host, host): host for host in store.blocked_hosts()},
        }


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
