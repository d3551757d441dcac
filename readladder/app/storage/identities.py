"""Settling a change's identities: asking the matcher, and passing corrections on as it says."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from readladder.app.storage.writer import Writer
from readladder.core.arrays import Array
from readladder.indexer.cache import open_cache
from readladder.indexer.catalog.comparison import compare_pages, hashed_pages
from readladder.indexer.catalog.selection import Selection, select_pages
from readladder.indexer.identity.matching import Arrival, Departure, Inherits, Match, match
from readladder.indexer.identity.signatures import copies_among, from_hex, signed, to_hex
from readladder.indexer.store.database import Standing, Store
from readladder.indexer.store.operator import Exclusions, Hide
from readladder.indexer.store.records import is_crawled
from readladder.indexer.store.signing import stored_signatures
from readladder.indexer.store.source_names import source_of


def settle_identities(writer: Writer, last: bool = True) -> list[str]:
    """Match all that has come with all that has gone, and return the ids that inherit a hide.

    It goes by the store alone, so it also finishes for a command that was killed. Until the `last`
    call of a change, a page that has found no match may still find one.
    """
    store, identities = writer.store, writer.store.identities
    hides, watched = _referred_to(writer)
    gone, hidden = identities.departures(watched), {each.identity for each in hides}
    recent = [each for each in gone if each.recent]
    new_hides = [_hide(each.identity, each) for each in recent if each.identity in hidden]
    if recent and hides:  # A text that was hidden as a copy stays so when it is edited.
        texts = np.array([each.signature for each in recent])
        covered = copies_among(texts, from_hex(each.signature for each in hides))
        hidden.update(recent[at].identity for at in np.flatnonzero(covered).tolist())
        gone = [replace(each, watched=True) if each.identity in hidden else each for each in gone]
    matches = match(gone, arrivals(writer, recent, watched)) if gone else []
    heirs = {x.arrival.id: x.departure.identity for x in matches if x.inherits is Inherits.IDENTITY}
    own = {x.arrival.id: identities.of(x.arrival.id) or "" for x in matches}
    settled = own | heirs
    passed = [x for x in matches if x.departure.identity in hidden and _is_edit(x)]
    new_hides += (_hide(settled[x.arrival.id], x.arrival) for x in passed)
    if new_hides:  # These come first: one too many does no harm if the rest is cut short.
        with writer.operator(write=True) as operator:
            operator.exclude(new_hides)
    with store.transaction():
        for page_id, identity in heirs.items():
            store.groups.pass_on(own[page_id], identity, overrule=True)
            identities.give(page_id, identity)
        pins = store.pins("page")
        for each in (x for x in matches if x.inherits is Inherits.CORRECTIONS):
            heir = settled[each.arrival.id]
            store.pin("page", heir, pins.get(heir, pins.get(each.departure.identity)))
            store.groups.pass_on(each.departure.identity, heir)
        if last:
            identities.close_change(sorted(watched), writer.settings.store.keep_retired_days)
    return sorted({x.arrival.id for x in passed if x.arrival.id != x.departure.id})


def hides_of(store: Store, ids: Iterable[str]) -> list[Hide]:
    """What it takes to hide these stored pages, and the texts that they have now."""
    signatures = stored_signatures(store.db, ids)
    return [Hide(store.identities.of(x) or "", to_hex(text), x) for x, text in signatures.items()]


def show_again(writer: Writer, ids: Sequence[str], named: Sequence[Hide]) -> None:
    """Undo the hides of these pages and their copies, or else the named hides of pages now gone.

    Any other page that was hidden by way of those hides gets one of its own.
    """
    store, hides = writer.store, writer.exclusions().hides
    with open_cache(writer.folder.path) as cache:
        pages = Selection(compare_pages(store, cache, writer.executor, writer.progress))
    pages = Selection({**pages.arrays, **select_pages(pages.arrays, Exclusions(), ())})
    own, before = hides_of(store, ids), pages.hidden_by(hides)
    freed = pages.hidden_by(own)
    if not (before & freed).any():
        own = [each for each in named if not store.identities.holder(each.identity)]
    identities = {*(x.identity for x in own), *map(pages.identity, np.flatnonzero(freed).tolist())}
    listed = sorted(hides)
    texts = np.concatenate([from_hex(x.signature for x in own), pages.arrays["signatures"][freed]])
    covering = copies_among(from_hex(each.signature for each in listed), texts)
    dropped = {
        x for x, same in zip(listed, covering, strict=True) if same or x.identity in identities
    }
    bared = before & ~freed & ~pages.hidden_by(hides - dropped)
    kept = hides_of(store, (pages.ids[row] for row in np.flatnonzero(bared).tolist()))
    with writer.operator(write=True) as operator:
        operator.admit(dropped)
        operator.exclude(kept)


def arrivals(
    writer: Writer, recent: Iterable[Departure], watched: Collection[str] = ()
) -> list[Arrival]:
    """The pages that have come, and those already stored that may carry on these departures."""
    store, new = writer.store, writer.store.identities.arrivals()
    ids = set(new)
    for each in recent:
        ids.update(each.successors, store.ids_with_digest(f"{each.signature['digest']:016x}"))
    pages = [each for each in store.standings() if each.id in ids] if ids else []
    files = store.files()
    return [
        Arrival(
            page.id, source_of(page.origin, files), signature, new.get(page.id, False),
            page.id in new, page.identity in watched,
        )
        for page, signature in zip(pages, _signatures(writer, pages), strict=True)
    ]  # fmt: skip


def _signatures(writer: Writer, pages: Sequence[Standing]) -> Array:
    with open_cache(writer.folder.path) as cache:
        digests = {each.id: each.digest for each in pages}
        rows = hashed_pages(writer.store, digests, cache, writer.executor, writer.progress)
    return signed(rows, digests, crawled=[is_crawled(each.origin) for each in pages])


def _referred_to(writer: Writer) -> tuple[frozenset[Hide], set[str]]:
    """The hides, and every identity that a hide, a list or a pin refers to."""
    with writer.operator() as operator:
        hides, listed = operator.exclusions().hides, operator.listed()
    return hides, {*(each.identity for each in hides), *listed, *writer.store.pins("page")}


def _is_edit(found: Match) -> bool:
    """Whether the hides that hold for the old text might not hold for the new one."""
    return bool(found.departure.signature["digest"] != found.arrival.signature["digest"])


def _hide(identity: str, text: Departure | Arrival) -> Hide:
    return Hide(identity, to_hex(text.signature), text.id)
