"""Corrections follow the content: a pin or a hide goes where its page's text goes."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from readladder.core.page import Page
from readladder.indexer.catalog.duplicates import copies_of, is_revision, sketch, stacked
from readladder.indexer.store.database import Store
from readladder.indexer.store.marks import Marks, Waiting
from readladder.indexer.store.records import Record


def detach(store: Store, page: Page, successors: Collection[str] = ()) -> None:
    """Pass the corrections of a page whose text has gone to its heirs, or let them wait for one.

    While they wait they linger on the id as well, since an address may come back rewritten.
    """
    marks = store.marks(page.id)
    if marks == Marks():
        return
    singled_out = marks.hidden or marks.level is not None
    copies = store.ids_with_digest(page.digest)
    heirs = [each for each in copies if each in successors][:1] or copies[:1]
    if singled_out and not set(copies).intersection(successors):
        heirs += filter(None, [_near_heir(store, page, successors)])
    remembered = sketch(page).hex() if singled_out else None
    if not heirs:
        store.detached.put(Waiting(page.id, page.digest, remembered, True, marks))
        return
    store.set_marks(page.id, Marks())
    for heir in heirs:
        _give(store, heir, marks)
    if marks.hidden and not copies:  # The old version may come back too, as from a backup.
        store.detached.put(Waiting(page.id, page.digest, remembered, False, Marks(hidden=True)))


def revised(store: Store, old: Page) -> None:
    """Keep the copies of a hidden page hidden, now that it may no longer resemble them."""
    if store.marks(old.id).hidden:
        for copy in _copies_among(store, old, store.ids_with_title(old.title)):
            store.exclude("page", copy, True)


def attach(store: Store, page: Page, digest: str) -> None:
    """Give a page that has just come the corrections that wait for its text."""
    for waiting in store.detached.with_digest(digest) or _waiting_for_copy(store, page):
        store.detached.remove(waiting)
        if waiting.lingering:
            store.set_marks(waiting.id, Marks())
        _give(store, page.id, waiting.marks)


def release(store: Store, page_id: str) -> None:
    """Take from an id the corrections that were made for a text that it no longer has."""
    if unlink_waiting(store, page_id):
        store.set_marks(page_id, Marks())


def unlink_waiting(store: Store, page_id: str) -> bool:
    """Cut waiting corrections off from this id, to follow their text alone. True if any were."""
    lingering = store.detached.lingering_on(page_id)
    for waiting in lingering:
        store.detached.put(waiting._replace(lingering=False))
    return bool(lingering)


def drop_waiting(store: Store, page_id: str) -> None:
    """An id has come back with its text revised, so nothing need wait for that text."""
    for waiting in store.detached.lingering_on(page_id):
        store.detached.remove(waiting)


def hide(store: Store, page_id: str, digest: str, sketch: str) -> None:
    """Hide a page and the text that the operator saw there, which may have left it since."""
    store.exclude("page", page_id, True)
    corrected(store, page_id)
    record = store.page_record(page_id)
    if sketch and not (record and record.digest == digest):
        own = Marks(hidden=True) if record else store.marks(page_id)
        store.detached.put(Waiting(page_id, digest, sketch, not record, own))


def corrected(store: Store, page_id: str, shown: bool = False) -> None:
    """Update the waiting corrections after a pin or a hide of this page, stored or gone."""
    if shown:
        store.history.unhide(page_id)
    if page := store.page(page_id):
        unlink_waiting(store, page_id)
        for waiting in _waiting_for_copy(store, page) if shown else ():
            store.detached.put(waiting._replace(marks=waiting.marks._replace(hidden=False)))
        for copy in _copies_among(store, page, store.hidden()) if shown else ():
            store.exclude("page", copy, False)
            store.history.unhide(copy)
    else:
        for waiting in store.detached.lingering_on(page_id):
            store.detached.put(waiting._replace(marks=store.marks(page_id)))


def heir_among(store: Store, page: Page, ids: Collection[str]) -> str | None:
    """A page with the same text, or else with a revision of it."""
    copies = (each for each in store.ids_with_digest(page.digest) if each in ids)
    revisions = (each.id for each in store.page_records(ids) if is_revision(page, each.page()))
    return next((each for each in chain(copies, revisions) if each != page.id), None)


def _near_heir(store: Store, page: Page, successors: Collection[str]) -> str | None:
    """One of the pages that came instead, or else a near-copy with the same title."""
    namesakes = _copies_among(store, page, store.ids_with_title(page.title))
    return heir_among(store, page, successors) or next(namesakes, None)


def _copies_among(store: Store, page: Page, ids: Iterable[str]) -> Iterator[str]:
    own = sketch(page)
    for other in filter(None, map(Record.sound_page, store.page_records(ids))):
        if other.id != page.id and copies_of(own, stacked([sketch(other)])):
            yield other.id


def _waiting_for_copy(store: Store, page: Page) -> list[Waiting]:
    if not (waiting := store.detached.with_sketch()):
        return []
    sketches = stacked(bytes.fromhex(each.sketch or "") for each in waiting)
    return [waiting[place] for place in copies_of(sketch(page), sketches)]


def _give(store: Store, page_id: str, marks: Marks) -> None:
    release(store, page_id)
    own = store.marks(page_id)
    merged = Marks(own.level or marks.level, own.hidden or marks.hidden, own.group or marks.group)
    store.set_marks(page_id, merged)
