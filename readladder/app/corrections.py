"""The corrections that are in force, and what a block would take."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from readladder.app.domain.home import Home
from readladder.core.errors import BadInput
from readladder.core.hosts import host_of, within
from readladder.core.page import page_key
from readladder.crawler.urls import site_of
from readladder.indexer.store.database import Store

Action = Literal[
    "pin_page", "pin_concept", "pin_source", "hide", "block",
    "strike_concept", "merge_concept", "strike_text",
]  # fmt: skip
_REVIEWS: tuple[Action, ...] = "strike_concept", "merge_concept", "strike_text"


@dataclass(frozen=True)
class Correction:
    """A change that is in force."""

    action: Action
    subject: str
    title: str
    level: float | None = None
    into: str | None = None  # the concept that the subject is merged into


@dataclass(frozen=True)
class BlockEffect:
    """What blocking a host would take."""

    host: str
    pages: int  # stored, from the host and those below it
    searchable: int  # of those, the ones that readers can open
    blocked_by: str | None  # a block in force that covers it already
    similar: tuple[str, ...]  # if it has no page, the domain's hosts that may have been meant


def block_effect(home: Home, domain: str, text: str) -> BlockEffect:
    host, folder = host_named(text), home.stored_domain(domain)
    blocked = sorted(home.operator_state(folder).exclusions.blocks)
    with home.store(domain) as store:
        ids = ids_on(store, host)
        others = [] if ids else sorted({host_of(page.url) for page in store.page_origins()} - {""})
    searchable = 0
    if folder.current():
        catalog = home.build(domain).catalog
        searchable = sum(catalog.number(page_key(page_id)) is not None for page_id in ids)
    similar = [each for each in others if host in each] or get_close_matches(host, others, 3, 0.8)
    blocked_by = next((each for each in blocked if within(host, [each])), None)
    return BlockEffect(host, len(ids), searchable, blocked_by, tuple(similar[:3]))


def ids_on(store: Store, host: str) -> list[str]:
    return [page.id for page in store.page_origins() if within(host_of(page.url), [host])]


def in_force(home: Home, domain: str) -> dict[Correction, str]:
    """Each correction, with its subject as stored: for a page an id, which may be a local path."""
    hides, blocks = home.operator_state(home.stored_domain(domain)).exclusions
    with home.store(domain) as store:

        def of_page(
            action: Action, identity: str, level: float | None = None, last_id: str = ""
        ) -> tuple[Correction, str]:
            if record := store.page_record(store.identities.holder(identity) or ""):
                return Correction(action, record.key, record.title, level), record.id
            last_id = store.identities.last_id(identity) or last_id or identity
            return Correction(action, identity, "A page that is gone", level), last_id

        pinned = [of_page("pin_page", *each) for each in store.pins("page").items()]
        hidden = {of_page("hide", each.identity, None, each.id) for each in hides}
        concepts, sources = store.pins("concept").items(), store.groups.pins().items()
        reviews = [(action, *each) for action in _REVIEWS for each in store.get(action, {}).items()]
    return {
        **dict(sorted(pinned, key=lambda each: each[1])),
        **{Correction("pin_concept", name, name, level): name for name, level in concepts},
        **{Correction("pin_source", name, name, level): name for name, level in sources},
        **dict(sorted(hidden, key=lambda each: (each[1], each[0].subject))),
        **{Correction("block", host, host): host for host in sorted(blocks)},
        **{Correction(action, x, x, into=into or None): x for action, x, into in reviews},
    }


def host_named(text: str) -> str:
    name = site_of(text)
    if not name or not all(c.isalnum() or c in ".-_:" for c in name):
        raise BadInput(f"{text[:80]!r} is not a host: give a name such as example.org.")
    return name
