"""An operator's corrections. They are stored, so they outlast every rebuild."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from readladder.app.builds.building import publish
from readladder.app.builds.pins import groups_of
from readladder.app.domain import marks
from readladder.app.domain.home import Home
from readladder.app.domain.source_names import pages_named, spellings
from readladder.app.domain.withdrawals import Withdrawal, editing_withdrawals, unstored
from readladder.app.domain.writer import Writer, writing
from readladder.core.errors import BadInput, Busy, NotFound
from readladder.core.hosts import host_of, within
from readladder.core.page import page_key
from readladder.core.scale import checked
from readladder.core.tasks import Progress, silent
from readladder.crawler.urls import site_of
from readladder.indexer.catalog.duplicates import sketch
from readladder.indexer.store.database import Store, open_store
from readladder.indexer.store.marks import Marks

Action = Literal["pin_page", "pin_concept", "pin_source", "hide", "block", "rebuild"]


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

    @property
    def withdraws(self) -> bool:
        return self.action in ("hide", "block") and not self.undo


@dataclass(frozen=True)
class BlockEffect:
    """What blocking a host would take."""

    host: str
    pages: int  # stored, from the host and those below it
    searchable: int  # of those, the ones that readers can open
    blocked_by: str | None  # a block in force that covers it already
    similar: tuple[str, ...]  # if it has no page, the domain's hosts that may have been meant


def correct(
    home: Home, domain: str, orders: Sequence[Order], progress: Progress = silent
) -> list[int]:
    """Make all of the corrections or none, and one build. Gives how many pages each bears on.

    Hides and blocks hold before the build is made. Alone, they don't wait for another change.
    """
    for order in orders:
        if order.level is not None:
            checked(order.level)
    if all(order.withdraws for order in orders):
        pages = withdraw(home, domain, orders)
        with suppress(Busy), writing(home, domain, progress=progress) as writer:
            publish(writer)
        return pages
    if any(order.action == "pin_concept" for order in orders):
        home.build(domain)  # An outdated build is remade now, while the domain is not locked.
    with writing(home, domain, progress=progress) as writer:
        with writer.store.transaction():
            done = iter([_carry_out(writer, order) for order in orders if not order.withdraws])
            taken = iter(withdraw(home, domain, [order for order in orders if order.withdraws]))
        writer.store_withdrawals()
        publish(writer)
    return [next(taken if order.withdraws else done) for order in orders]


def withdraw(home: Home, domain: str, orders: Sequence[Order]) -> list[int]:
    """Hide pages and block hosts at once, whatever change is running. Gives each one's pages."""
    folder = home.stored_domain(domain)
    with open_store(folder.store) as store:
        new = [
            Withdrawal("host", host_named(order.subject))
            if order.action == "block"
            else _hiding(home, domain, store, order.subject)
            for order in orders
        ]
        pages = [len(_ids_on(store, x.subject)) if x.kind == "host" else 1 for x in new]
    with editing_withdrawals(folder, home.locks) as entries:
        entries[:] = dict.fromkeys([*entries, *new])
    return pages


def block_effect(home: Home, domain: str, text: str) -> BlockEffect:
    host, folder = host_named(text), home.stored_domain(domain)
    blocked = unstored(folder, "host")
    with open_store(folder.store) as store:
        ids = _ids_on(store, host)
        blocked += store.blocked_hosts()
        others = [] if ids else sorted({host_of(page.url) for page in store.page_origins()} - {""})
    searchable = 0
    if folder.current():
        catalog = home.build(domain).catalog
        searchable = sum(catalog.number(page_key(page_id)) is not None for page_id in ids)
    similar = [each for each in others if host in each] or get_close_matches(host, others, 3, 0.8)
    blocked_by = next((each for each in blocked if within(host, [each])), None)
    return BlockEffect(host, len(ids), searchable, blocked_by, tuple(similar[:3]))


def _carry_out(writer: Writer, order: Order) -> int:
    """A pin, or the undoing of any correction."""
    store, subject, level = writer.store, order.subject, None if order.undo else order.level
    match order.action:
        case "pin_page":
            page_id = _page_id(store, subject)
            store.pin("page", page_id, level)
            marks.corrected(store, page_id)
            return 1
        case "hide":
            page_id = _page_id(store, subject)
            store.exclude("page", page_id, False)
            marks.corrected(store, page_id, shown=True)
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
            store.exclude("host", host := host_named(subject), False)
            return len(_ids_on(store, host))


def _hiding(home: Home, domain: str, store: Store, name: str) -> Withdrawal:
    try:
        page_id = _page_id(store, name)
        page = record.sound_page() if (record := store.page_record(page_id)) else None
    except NotFound:  # A running change may have retired it, while readers still have it.
        if name in unstored(home.domain(domain), "page"):
            return Withdrawal("page", name)
        catalog = home.build(domain).catalog
        numbers = [n for n in map(catalog.number, (name, page_key(name))) if n is not None]
        if not numbers:
            raise
        page_id = (page := catalog[numbers[0]]).id
    if page is None:
        return Withdrawal("page", page_id)
    return Withdrawal("page", page_id, page.digest, sketch(page).hex())


def _ids_on(store: Store, host: str) -> list[str]:
    return [page.id for page in store.page_origins() if within(host_of(page.url), [host])]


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
    folder = home.stored_domain(domain)
    hidden, blocked = unstored(folder, "page"), unstored(folder, "host")
    with open_store(folder.store) as store:

        def of_page(action: Action, page_id: str, level: float | None = None) -> Correction:
            record = store.page_record(page_id)
            title = record.title if record else "A page that is gone"
            return Correction(action, page_key(page_id), title, level)

        pages, concepts = store.pins("page").items(), store.pins("concept").items()
        sources = store.groups.pins().items()
        return {
            **{of_page("pin_page", page, level): page for page, level in pages},
            **{Correction("pin_concept", name, name, level): name for name, level in concepts},
            **{Correction("pin_source", x, x, level): x for x, level in sources},
            **{of_page("hide", page): page for page in [*store.hidden(), *hidden]},
            **{
                Correction("block", host, host): host for host in [*store.blocked_hosts(), *blocked]
            },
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
