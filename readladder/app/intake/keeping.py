"""Storing, replacing and retiring pages, such that nothing is lost.

What a page replaces goes into the history, and its corrections follow its text. A loss that a
mishap could explain is only proposed, and is weighed with the others when the command ends.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from readladder.app.domain import marks
from readladder.app.domain.writer import Writer
from readladder.app.intake.changes import Changes, Held, Replaced
from readladder.core.page import Page
from readladder.crawler.formats.documents import reader_stamp
from readladder.crawler.original import ROW_TEXT, Original
from readladder.crawler.outcome import Reason
from readladder.indexer.catalog.duplicates import is_revision, overlap
from readladder.indexer.store.database import Store
from readladder.indexer.store.history import Entry
from readladder.indexer.store.marks import Marks
from readladder.indexer.store.originals import Provenance
from readladder.indexer.store.records import Record

_UNRELATED = "unrelated text came instead"
_CUT_SHORT = "most of the text is gone"

_RECUT = 0.3  # A part with this much of a hidden part's text is hidden too.


@dataclass(frozen=True)
class Loss:
    """Pages that would be retired, or replaced by unrelated text or by a small part."""

    origin: str
    pages: int
    cause: str
    sources: tuple[str, ...]  # those that it is part of, narrowest first; "" for none
    apply: Callable[[], object]
    suspect: bool = False  # It is held however small it is.


@dataclass
class Keeper:
    """One command's writes to the pages. Call its methods within the store's transaction."""

    store: Store
    stamp: str
    adding: bool = False  # The operator named what comes, so an id may be meant for a new text.
    prune: bool = False
    changes: Changes = field(default_factory=Changes)
    arrived: list[str] = field(default_factory=list)  # the ids that are new
    losses: list[Loss] = field(default_factory=list)  # proposed
    held: set[str] = field(default_factory=set)  # the origins whose losses were held

    @classmethod
    def of(cls, writer: Writer, adding: bool = False, prune: bool = False) -> "Keeper":
        return cls(writer.store, reader_stamp(writer.settings.reading), adding, prune)

    def put(self, page: Page, origin: str, provenance: Provenance | None) -> bool:
        """Add or replace a page from this URL or file, and say whether that changed anything."""
        store, record = self.store, Record.of(page)
        old, old_origin = store.page_record(page.id), store.origin_of(page.id)
        changed = (old, old_origin) != (record, origin)
        read_before = store.originals.provenance(page.id)
        # The same bytes by another reader replace nothing that could be missed.
        reread = (
            provenance
            and read_before
            and read_before._replace(stamp=provenance.stamp) == provenance != read_before
        )
        if old and old.digest != record.digest and not reread:
            self._keep(old, Reason.REPLACED)
        if changed:
            store.put_record(record, origin)
        store.originals.set_provenance(page.id, provenance)
        if not old:
            self.arrived.append(page.id)
            self._arrive(page, record.digest)
        elif old.digest != record.digest and not reread:
            self._transfer_corrections(old.sound_page(), page, old_origin or origin, origin)
        self.changes.stored += changed
        self.changes.unchanged += not changed
        return changed

    def put_document(
        self, pages: Sequence[Page], origin: str, original: Original, earlier: Iterable[str]
    ) -> bool:
        """Store a document's pages in place of its `earlier` ones, which may be cut otherwise."""
        store, earlier = self.store, list(earlier)
        hidden = self._pages(each for each in earlier if store.marks(each).hidden)
        provenance = store.originals.keep(original, self.stamp)
        changed = [page for page in pages if self.put(page, origin, provenance)]
        ids = [page.id for page in pages]
        vanished = sorted(set(earlier).difference(ids))
        for page_id in vanished:
            self.retire(page_id, Reason.REPLACED, successors=ids)
        for page in changed if len(earlier) > 1 or len(pages) > 1 else ():
            if any(overlap(page, part) >= _RECUT for part in hidden):
                store.exclude("page", page.id, True)
        return bool(changed or vanished)

    def retire(
        self, page_id: str, reason: Reason, detail: str = "", successors: Collection[str] = ()
    ) -> None:
        store = self.store
        if not (record := store.page_record(page_id)):
            return
        self._keep(record, reason, detail)
        store.remove_page(page_id)
        store.originals.set_provenance(page_id, None)
        if page := record.sound_page():
            marks.detach(store, page, successors)
        self.changes.retired.append(page_id)
        self.changes.reasons[page_id] = reason

    def discard(self, origin: str) -> None:
        """Take back the new pages that this command stored from a URL."""
        for page in self._pages(self.store.ids_from(origin)):
            self.store.remove_page(page.id)
            self.store.originals.set_provenance(page.id, None)
            marks.detach(self.store, page)
            self.changes.stored -= 1

    def loss_by(self, earlier: Iterable[str], pages: Sequence[Page]) -> str | None:
        """Why it would be a loss to put these pages in place of the stored ones, if it would."""
        old = self._pages(earlier)
        return _loss(_joined(old), _joined(pages)) if old else None

    def has_copy(self, page_id: str) -> bool:
        record = self.store.page_record(page_id)
        return bool(record and self.store.ids_with_digest(record.digest)[1:])

    def settle(self, totals: Mapping[str, int]) -> None:
        """Carry out the proposed losses, but for those that are much of one of their sources."""
        losses, self.losses = self.losses, []
        for width in range(0 if self.prune else max((len(x.sources) for x in losses), default=0)):
            by_source: defaultdict[str, list[Loss]] = defaultdict(list)
            for loss in losses:
                by_source[loss.sources[width]].append(loss)
            losses = []
            for source, group in by_source.items():
                much = _is_bulk_loss(sum(loss.pages for loss in group), totals.get(source, 0))
                if taken := [loss for loss in group if much or loss.suspect]:
                    self.changes.held.append(_held(source, taken, totals))
                self.held.update(loss.origin for loss in taken)
                losses += [loss for loss in group if not (much or loss.suspect)]
        with self.store.transaction():
            for loss in losses:
                loss.apply()

    def _pages(self, ids: Iterable[str]) -> list[Page]:
        return list(filter(None, map(Record.sound_page, self.store.page_records(ids))))

    def _keep(self, record: Record, reason: Reason, detail: str = "") -> None:
        store = self.store
        origin = store.origin_of(record.id) or ""
        entry = Entry(
            store.history.change, time.time(), record.id, record.title, origin,
            store.named_for(origin), reason.value, detail, store.marks(record.id).hidden,
        )  # fmt: skip
        if record.sound_page():
            store.history.keep(entry, record, store.originals.provenance(record.id))

    def _is_reassigned(self, page_id: str) -> bool:
        """Whether an unrelated text under this id is another page, and not a place rewritten."""
        provenance = self.store.originals.provenance(page_id)
        return self.adding or bool(provenance and provenance.content_type == ROW_TEXT)

    def _arrive(self, page: Page, digest: str) -> None:
        store = self.store
        if store.detached.lingering_on(page.id):
            last = store.history.last_version(page.id)
            if last and is_revision(last.page(), page):
                marks.drop_waiting(store, page.id)
            elif last and self._is_reassigned(page.id):
                marks.release(store, page.id)
        marks.attach(store, page, digest)

    def _transfer_corrections(
        self, old: Page | None, page: Page, old_origin: str, origin: str
    ) -> None:
        """Settle the corrections of an id whose text has changed."""
        store = self.store
        cause = old and _loss(old, page)
        if old and cause != _UNRELATED:
            marks.revised(store, old)
        if old and cause:
            corrected, cut = store.marks(page.id) != Marks(), cause == _CUT_SHORT
            if not cut:
                marks.detach(store, old)
                if self._is_reassigned(page.id):
                    marks.release(store, page.id)
            left = corrected and store.marks(page.id) == Marks()
            replaced = Replaced(page.id, old.title, page.title, old_origin, origin, left, cut)
            self.changes.replaced.append(replaced)
        marks.attach(store, page, page.digest)


def _loss(old: Page, new: Page) -> str | None:
    """A paywall's teaser and a half-copied file have the old text's words, but few of them."""
    if not is_revision(old, new):
        return _UNRELATED
    return _CUT_SHORT if len(new.text) < len(old.text) / 3 else None


def _is_bulk_loss(lost: int, total: int) -> bool:
    """Over a third of a source, or all of it. A single page is never held back."""
    return total > 0 and (lost > max(2, total / 3) or lost >= max(2, total))


def _held(source: str, losses: list[Loss], totals: Mapping[str, int]) -> Held:
    causes = Counter[str]()
    for loss in losses:
        causes[loss.cause] += loss.pages
    pages = causes.total()
    return Held(source, pages, max(pages, totals.get(source, 0)), causes.most_common(1)[0][0])


def _joined(pages: Sequence[Page]) -> Page:
    return replace(pages[0], blocks=tuple(chain.from_iterable(page.blocks for page in pages)))
