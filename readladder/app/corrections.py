"""An operator's corrections. They are stored, so they outlast every rebuild."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from readladder.app import marks
from readladder.app.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.writer import Writer, writing
from readladder.app.pins import groups_of
from readladder.app.source_names import pages_named, spellings
from readladder.core.errors import BadInput, NotFound
from readladder.core.hosts import host_of, within
from readladder.core.page import page_key
from readladder.core.scale import checked
from readladder.core.tasks import Progress, silent
from readladder.crawler.urls import site_of
from readladder.indexer.store.database import Store, open_store
from readladder.indexer.store.marks import Marks

Action = Literal["pin_page", "pin_concept", "hide", "block", "rebuild"]


@dataclass(frozen=True)
class Correction:
    """A change that is in force."""

    action: Action
    subject: str
    title: str
    level: float | None = None


@dataclass(frozen=True)
class Order:
    """A correction to make or to take back. A page is named by its id, key or URL."""

    action: Literal["pin_page", "pin_concept", "pin_source", "hide", "block"]
    subject: str
    level: float | None = None  # For a pin, None takes it back.
    undo: bool = False


def correct(
    home: Home, domain: str, orders: Sequence[Order], progress: Progress = silent
) -> list[int]:
    """Make all of the corrections or none, and one build. Gives how many pages each bears on."""
    for order in orders:
        if order.level is not None:
            checked(order.level)
    if any(order.action == "pin_concept" for order in orders):
        home.build(domain)  # An outdated build is remade now, while the domain is not locked.
    with writing(home, domain, progress=progress) as writer:
        with writer.store.transaction():
            pages = [_carry_out(writer, order) for order in orders]
        publish(writer)
    return pages


def pin_page(
    home: Home, domain: str, page: str, level: float | None, progress: Progress = silent
) -> None:
    """Fix the level of the page with this id, key or URL. A level of None frees it."""
    correct(home, domain, [Order("pin_page", page, level)], progress)


def pin_concept(
    home: Home, domain: str, concept: str, level: float | None, progress: Progress = silent
) -> None:
    """Fix the level of the concept with this name or alias. A level of None frees it."""
    correct(home, domain, [Order("pin_concept", concept, level)], progress)


def hide(
    home: Home, domain: str, page: str, hidden: bool = True, progress: Progress = silent
) -> None:
    """Leave a page and its duplicates out of every build. It stays in the store."""
    correct(home, domain, [Order("hide", page, undo=not hidden)], progress)


def block(
    home: Home, domain: str, host: str, blocked: bool = True, progress: Progress = silent
) -> None:
    """Leave a host, and those below it, out of every build and crawl."""
    correct(home, domain, [Order("block", host, undo=not blocked)], progress)


def _carry_out(writer: Writer, order: Order) -> int:
    store, subject, level = writer.store, order.subject, None if order.undo else order.level
    match order.action:
        case "pin_page":
            page_id = _page_id(store, subject)
            store.pin("page", page_id, level)
            marks.corrected(store, page_id)
            return 1
        case "hide":
            page_id = _page_id(store, subject)
            store.exclude("page", page_id, not order.undo)
            marks.corrected(store, page_id, shown=order.undo)
            return 1
        case "pin_concept":
            if subject not in store.pins("concept"):
                graph = writer.home.build(writer.folder.name).graph
                subject = graph.summary(graph.number(subject)).concept
            store.pin("concept", subject, level)
            return 0
        case "pin_source":
            return _pin_source(store, subject, level)
        case "block":
            store.exclude("host", host := host_named(subject), not order.undo)
            return sum(within(host_of(page.url), [host]) for page in store.whereabouts())


def _pin_source(store: Store, source: str, level: float | None) -> int:
    """Give the pages of a source, and its later ones, this level on average, or free them."""
    if level is None:
        names = spellings(source)
        if groups := {g: ids for g, ids in groups_of(store).items() if g.open and g.name in names}:
            for group in groups:
                store.groups.remove(group.number)
            return sum(map(len, groups.values()))
    name, pages = pages_named(store, source)
    if level is None:
        store.groups.assign((page.id for page in pages), None)
    else:
        store.groups.place(name, level, (page.id for page in pages), is_open=True)
    return len(pages)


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
    if store.marks(name) != Marks():  # The page itself may be gone.
        return name
    ids = next(filter(None, map(store.ids_known_as, [name, *spellings(name)])), [])
    cure = "give an id that `readladder pages` lists"
    if not ids:
        raise NotFound(f"There is no page {name!r}: {cure}.")
    if len(ids) > 1:
        raise BadInput(f"{len(ids)} pages share the URL {name}: {cure}.")
    return ids[0]
