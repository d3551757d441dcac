"""Applying plans to the store, such that nothing is lost.

What a page replaces goes into the history, and is noted as a departure for the matcher. A loss that
a mishap could explain is only proposed, and is weighed with the others when the command ends.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from readladder.app.intake.changes import Changes, Replaced
from readladder.app.intake.plan import Loss, Step, loss_in, plan, weigh
from readladder.app.storage.writer import Writer
from readladder.core.page import Page
from readladder.crawler.formats.stamps import current_stamps, stamp_of
from readladder.crawler.original import ROW_TEXT, Original
from readladder.crawler.outcome import Reason
from readladder.indexer.identity.edits import Edit
from readladder.indexer.identity.matching import Departure
from readladder.indexer.identity.signatures import signatures_of
from readladder.indexer.store.database import Store
from readladder.indexer.store.history import Entry
from readladder.indexer.store.originals import Provenance
from readladder.indexer.store.records import Record, is_crawled
from readladder.indexer.store.source_names import source_of


@dataclass
class Keeper:
    """One command's writes to the pages. Call its methods within the store's transaction."""

    writer: Writer
    adding: bool = False  # The operator named what comes, so an id may be meant for a new text.
    prune: bool = False
    changes: Changes = field(default_factory=Changes)
    written: list[str] = field(default_factory=list)  # the ids that are new or changed
    losses: list[Loss] = field(default_factory=list)  # proposed
    held: set[str] = field(default_factory=set)  # the origins whose losses were held
    store: Store = field(init=False)
    stamps: list[str] = field(init=False)  # of today's readers
    corrected: set[str] = field(init=False)  # the identities that are pinned or hidden

    def __post_init__(self) -> None:
        self.store, self.stamps = self.writer.store, current_stamps(self.writer.settings.reading)
        hides = self.writer.exclusions().hides
        self.corrected = {*(each.identity for each in hides), *self.store.pins("page")}

    def put_document(
        self,
        pages: Sequence[Page],
        origin: str,
        original: Original,
        earlier: Iterable[str] = (),
        row: int = 0,
    ) -> bool:
        """Store a document, or a file's nth `row`, over its `earlier` pages. True on a change."""
        store, stamp = self.store, stamp_of(original, self.writer.settings.reading)
        provenance = store.originals.keep(original, stamp)
        old = [*store.page_records(dict.fromkeys([*earlier, *(page.id for page in pages)]))]
        return sum(self.apply(step, origin, provenance) for step in plan(old, pages, row)) > 0

    def apply(self, step: Step, origin: str, provenance: Provenance | None) -> bool:
        store, old, new = self.store, step.old, step.new
        if not new:
            assert old
            self.retire(old.id, Reason.REPLACED, successors=step.successors)
            return True
        old_origin = store.origin_of(new.id) if old else None
        named = self.adding or bool(provenance and provenance.content_type == ROW_TEXT)
        if old and step.leaving:
            read = store.originals.provenance(new.id)
            # The same bytes by another reader replace nothing that could be missed.
            reread = bool(read and provenance and read != provenance and read[:3] == provenance[:3])
            if not reread:
                self._keep(old, Reason.REPLACED)
            if not reread and step.edit is not Edit.REVISED:
                cut, corrected = step.edit is Edit.CUT_SHORT, self._is_corrected(new.id)
                titles, origins = (old.title, new.title), (old_origin or origin, origin)
                left = corrected and named and not cut
                self.changes.replaced.append(Replaced(new.id, *titles, *origins, left, cut))
            self._depart(step.leaving, reread or step.edit is not Edit.UNRELATED, step.successors)
        if changed := (old, old_origin) != (new, origin):
            store.put_record(new, origin, named, step.part)
            self.written.append(new.id)
        elif step.part:
            store.identities.arrive(new.id, named, step.part)
        store.originals.set_provenance(new.id, provenance)
        if (links := new.picture_links()) or changed:
            store.pictures.expect(new.id, links, provenance and provenance.original)
        self.changes.stored += changed
        self.changes.unchanged += not changed
        return changed

    def retire(
        self, page_id: str, reason: Reason, detail: str = "", successors: Sequence[str] = ()
    ) -> None:
        if not (record := self.store.page_record(page_id)):
            return
        if page := record.sound_page():
            self._keep(record, reason, detail)
            self._depart(page, False, successors)
        self.store.remove_page(page_id)
        self.changes.retired.append(page_id)
        self.changes.reasons[page_id] = reason

    def discard(self, origin: str) -> None:
        """Take back the new pages that this command stored from a URL."""
        self.changes.stored -= len(self.store.ids_from(origin))
        self.store.remove_origin(origin)

    def loss_by(self, earlier: Iterable[str], pages: Sequence[Page]) -> str | None:
        return loss_in([*self.store.page_records(earlier)], pages)

    def has_copy(self, page_id: str) -> bool:
        record = self.store.page_record(page_id)
        return bool(record and self.store.ids_with_digest(record.digest)[1:])

    def settle(self, totals: Mapping[str, int]) -> None:
        """Carry out the proposed losses, but for those that are held."""
        proposed, self.losses = self.losses, []
        losses, held = (proposed, []) if self.prune else weigh(proposed, totals)
        self.changes.held += held
        self.held.update(each.origin for each in set(proposed).difference(losses))
        with self.store.transaction():
            for loss in losses:
                loss.apply()

    def departure(self, page: Page) -> Departure:
        """The stored page, as the matcher would see it if it left now."""
        store, origin = self.store, self.store.origin_of(page.id) or ""
        source = store.named_for(origin) or source_of(origin, {})
        (signature,) = signatures_of([page], is_crawled(origin))
        return Departure(store.identities.of(page.id) or "", page.id, source, signature)

    def _depart(self, page: Page, revised: bool, successors: Sequence[str]) -> None:
        if not self.store.identities.is_arrival(page.id):  # Nothing has come to refer to one yet.
            departure = replace(self.departure(page), revised=revised, successors=successors)
            self.store.identities.depart(departure)

    def _is_corrected(self, page_id: str) -> bool:
        in_group = self.store.groups.of_page(page_id) is not None
        return in_group or self.store.identities.of(page_id) in self.corrected

    def _keep(self, record: Record, reason: Reason, detail: str = "") -> None:
        store, origin = self.store, self.store.origin_of(record.id) or ""
        entry = Entry(
            store.history.change, time.time(), record.id, record.title, origin,
            store.named_for(origin), reason.value, detail, store.identities.part(record.id),
        )  # fmt: skip
        store.history.keep(entry, record, store.originals.provenance(record.id))
