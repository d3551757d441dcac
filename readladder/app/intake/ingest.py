"""Files, uploads and rows into the store, committed a batch at a time."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from readladder.app.builds import building
from readladder.app.intake.inputs import Input
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.plan import Loss
from readladder.app.intake.reading_inputs import End, Item, Read, read_inputs
from readladder.app.intake.retirements import Retired, left_out
from readladder.app.storage.identities import arrivals, settle_identities
from readladder.app.storage.writer import Writer
from readladder.core.files import is_missing
from readladder.core.tasks import batched
from readladder.crawler.formats.files import local_files
from readladder.crawler.formats.jsonl import Row
from readladder.crawler.formats.sitemaps import Sitemap
from readladder.crawler.original import ROW_TEXT, Original
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.identity.edits import Edit, edit_between
from readladder.indexer.identity.matching import Inherits, match
from readladder.indexer.store.records import PageOrigin, Record

EARLIER_ROWS = " (earlier rows)"
ALL_FILES = "the local files"

_BATCH = 64  # items in a transaction
_UNREACHED = "it can't be reached; check its drive, and the permissions of its folder"
_REPEATED = "several rows have this id, and only the last is kept; make the ids distinct"
_FAULTS = (Reason.UNREADABLE, Reason.TOO_LARGE, Reason.WORKER_DIED)


class Taken(NamedTuple):
    """A page that an input gave, changed or not."""

    id: str
    named: Path | None
    source: str = ""  # for a row: its source, or else its file
    level: float | None = None  # the one that its row states


@dataclass
class Ingest:
    """One command's local inputs. When refreshing, replacements are proposed and not just made."""

    writer: Writer
    keeper: Keeper
    uploads: Collection[str] = ()  # the origins of all that come with the command
    urls: list[str] = field(default_factory=list)  # found in lists and sitemaps, still to fetch
    taken: list[Taken] = field(default_factory=list)
    _retired: Retired = field(init=False)
    _totals: Counter[str] = field(default_factory=Counter)  # each source's pages at the start
    _done: set[str] = field(default_factory=set)  # origins
    # Of the input that is being stored
    _seen: dict[str, str] = field(default_factory=dict)  # titles by id
    _new: list[str] = field(default_factory=list)
    _proposed: dict[str, Loss] = field(default_factory=dict)  # by row
    _rows: bool = False
    _faulty: bool = False

    def __post_init__(self) -> None:
        self._retired = Retired.of(self.writer.store, self.uploads)
        files = self.writer.store.files()
        for origin, pages in self.writer.store.origins().items():
            if origin in files:
                self._totals.update(dict.fromkeys([origin, files[origin], ALL_FILES], pages))

    def store(self, inputs: Iterable[Input]) -> None:
        """Store the inputs' pages, skipping files that haven't changed. Then call `settle`.

        OCR is slow, so scans come last, and what was stored before them is published first.
        """
        scans: list[Input] = []
        self._store(read_inputs(self.writer, self.keeper, self._wanted(inputs), scans), _BATCH)
        if scans and self.keeper.written:
            self._follow_renames()
            self.keeper.changes.hidden += settle_identities(self.writer, last=False)
            building.publish(self.writer, encode=False)
        self._store(read_inputs(self.writer, self.keeper, scans), 2)  # a document and its end
        self._follow_renames()

    def miss(self, location: str, named: str) -> None:
        """Propose to retire the pages of a file that is gone. One out of reach keeps them."""
        store, keeper = self.writer.store, self.keeper
        if not is_missing(Path(location)):
            keeper.changes.skipped.append(Outcome(location, Reason.UNREADABLE, _UNREACHED))
            return
        ids = store.ids_from(location)
        folder = Path(named).parent if named == location else Path(named)
        # An unplugged drive leaves no folder, or an empty one where it was mounted.
        state = "missing" if not folder.is_dir() else "" if any(local_files(folder)) else "empty"
        moved = bool(ids) and all(map(keeper.has_copy, ids))

        def retire() -> None:
            for page_id in ids:
                keeper.retire(page_id, Reason.MOVED if moved else Reason.GONE)
            store.forget_file(location)
            store.record(Outcome(location, Reason.MOVED if moved else Reason.GONE))

        if not state and (moved or not ids):
            with store.transaction():
                retire()
        elif ids or keeper.prune:
            cause = f"the folder is {state}" if state else "the files are gone"
            sources = (str(folder), str(folder), ALL_FILES) if state else ("", named, ALL_FILES)
            keeper.losses.append(Loss(location, len(ids), cause, sources, retire, bool(state)))

    def settle(self) -> None:
        self.keeper.settle(self._totals)

    def _store(self, items: Iterable[tuple[Input, Item]], at_once: int) -> None:
        changes = self.keeper.changes
        for batch in batched(items, at_once):
            with self.writer.store.transaction():
                for each, item in batch:
                    self._take(each, item)
            self.writer.progress("Reading pages", changes.stored + changes.unchanged, None)

    def _wanted(self, inputs: Iterable[Input]) -> Iterator[Input]:
        for each in inputs:
            if not self._retired.excludes_file(each, self.keeper.adding):
                yield each
            elif self.keeper.adding:
                self.keeper.changes.skipped.append(left_out(each.origin))

    def _follow_renames(self) -> None:
        """Retire the pinned and hidden files that have come again under new names.

        This doesn't wait for a refresh, nor for a loss to be confirmed, or both would be shown.
        """
        store, keeper = self.writer.store, self.keeper
        ids = filter(None, map(store.identities.holder, keeper.corrected if keeper.written else ()))
        origins = {page_id: store.origin_of(page_id) or "" for page_id in sorted(ids)}
        missing = (x for x, at in origins.items() if store.named_for(at) and is_missing(Path(at)))
        pages = filter(None, map(Record.sound_page, store.page_records(missing)))
        if gone := [*map(keeper.departure, pages)]:
            matches = match(gone, arrivals(self.writer, ()))
            with store.transaction():
                for each in matches:
                    if each.inherits is Inherits.IDENTITY:
                        keeper.retire(each.departure.id, Reason.MOVED)

    def _take(self, each: Input, item: Item) -> None:
        store = self.writer.store
        if isinstance(item, End):
            self._end(each, item)
        elif isinstance(item, Sitemap):
            self.urls += [*item.pages, *item.sitemaps]
        elif isinstance(item, Row):
            self._take_row(each, item)
        elif isinstance(item, Read):
            refusal = self._take_document(each, item) if item.reading.pages else None
            self._take(each, refusal or item.reading.outcome)
        elif isinstance(item, Outcome):
            store.record(item)
            if item.reason.skipped:
                self.keeper.changes.skipped.append(item)
                self._faulty |= item.reason in _FAULTS

    def _take_row(self, each: Input, row: Row) -> None:
        store, keeper, origin = self.writer.store, self.keeper, each.origin
        self._rows = True
        owner = store.origin_of(row.id)
        if not (owner or keeper.adding) and self._retired.excludes(
            PageOrigin(row.id, origin, row.url, row.source), each.asked_for
        ):
            return
        # Within one command, and in a refresh, no file takes an id from another that still has it.
        contested = owner != origin and (owner in self._done or (owner and self._is_kept(owner)))
        proposed = owner and not keeper.adding
        cause = (contested or proposed) and keeper.loss_by([row.id], [row.page])
        if cause and contested:
            why = f"{owner} has the id {row.id[:80]!r} for another text; make the ids distinct"
            self._take(each, Outcome(f"{origin}#{row.id}", Reason.ID_TAKEN, why))
            return

        number = len(self._seen) + 1

        def put() -> None:
            original = Original.of(origin, ROW_TEXT, row.written.encode(errors="surrogatepass"))
            keeper.put_document([row.page], origin, original, row=number)
            self.taken.append(Taken(row.id, each.named, row.source or origin, row.level))

        if row.id in self._seen:
            self._proposed.pop(row.id, None)
            keeper.changes.skipped.append(Outcome(f"{origin}#{row.id}", Reason.ID_TAKEN, _REPEATED))
        self._seen[row.id] = row.title
        self._new += [row.id] * (owner != origin)
        if cause:
            self._proposed[row.id] = Loss(origin, 1, cause, _sources(each), put)
        else:
            put()

    def _is_kept(self, origin: str) -> bool:
        if self.keeper.adding:
            return False
        return not self.writer.store.named_for(origin) or not is_missing(Path(origin))

    def _take_document(self, each: Input, read: Read) -> Outcome | None:
        """Returns why it is left out, if it is."""
        store, keeper, pages = self.writer.store, self.keeper, read.reading.pages
        whole = read.original.location == each.origin
        ids = [page.id for page in pages]
        earlier = store.ids_from(each.origin) if whole else list(filter(store.origin_of, ids))
        file = each if whole else each.member(read.original.location)
        why = file and not earlier and self._retired.excludes_text(file, pages, keeper.adding)
        if why:
            return why
        self._seen |= dict.fromkeys([*ids, *earlier], "")
        self.taken += [Taken(page_id, each.named) for page_id in ids]
        put = partial(keeper.put_document, pages, each.origin, read.original, earlier)
        if not keeper.adding and (cause := keeper.loss_by(earlier, pages)):
            sources = ("", *_sources(each)[1:]) if whole else _sources(each)
            keeper.losses.append(Loss(each.origin, len(earlier), cause, sources, put))
        else:
            put()
        return None

    def _end(self, each: Input, end: End) -> None:
        store, keeper, origin = self.writer.store, self.keeper, each.origin
        keeper.losses += self._proposed.values()
        if end.unchanged:
            ids = store.ids_from(origin)
            keeper.changes.unchanged += len(ids)
            self.taken += [Taken(page_id, each.named) for page_id in ids if keeper.adding]
        elif each.named and not self._faulty:  # What can't be read today drops nothing.
            self._leave_out(each, [x for x in store.ids_from(origin) if x not in self._seen])
        if each.named:
            open_ended = self._faulty or (keeper.losses and keeper.losses[-1].origin == origin)
            store.put_file(origin, str(each.named), None if open_ended else end.fingerprint)
        if self._rows and not self._faulty and store.outcome(origin):  # It was gone, or removed.
            store.record(Outcome(origin, Reason.STORED))
        self._done.add(origin)
        self._seen, self._new, self._proposed = {}, [], {}
        self._rows = self._faulty = False

    def _leave_out(self, each: Input, unseen: list[str]) -> None:
        """Deal with the pages that a file no longer has."""
        store, keeper, origin = self.writer.store, self.keeper, each.origin
        if self._rows:
            unseen = self._without_earlier_batch(origin, unseen)
        if self._rows and keeper.adding:  # A row with an id of its own goes only in a refresh.
            unseen = [page_id for page_id in unseen if page_id.startswith(origin)]
        if not unseen:
            return

        def retire() -> None:
            for page_id in unseen:
                if store.origin_of(page_id) == origin:  # It may have moved to another file since.
                    keeper.retire(page_id, Reason.GONE, "it is no longer in its file")

        cause = "no longer in the file" if self._seen else "the file has no pages now"
        keeper.losses.append(
            Loss(origin, len(unseen), cause, _sources(each), retire, not self._seen)
        )

    def _without_earlier_batch(self, origin: str, unseen: list[str]) -> list[str]:
        """Make the rows of an earlier batch a source of their own, and give the others.

        People use one file name for batch after batch. A row that has only been edited stays with
        the file, and its new version takes its place.
        """
        store, keeper = self.writer.store, self.keeper
        by_title = {self._seen[page_id]: page_id for page_id in self._new}
        kept = len(self._seen) - len(self._new)
        earlier, others = [], []
        for record in list(store.page_records(unseen)):
            named = record.id.startswith(origin)  # for its content, which an edit changes
            new = store.page(by_title.get(record.title, "")) if named else None
            next_batch = self._new and (kept < len(unseen) or (keeper.adding and not named))
            if new and edit_between(record.page(), new) is not Edit.UNRELATED:
                keeper.retire(record.id, Reason.REPLACED, successors=[new.id])
            # Format 1 didn't record which batch a row came in.
            elif not keeper.prune and (next_batch or not store.originals.provenance(record.id)):
                earlier.append(record.id)
            else:
                others.append(record.id)
        for page_id in earlier:
            store.set_origin(page_id, origin + EARLIER_ROWS)
        if earlier:
            keeper.changes.earlier_rows[origin + EARLIER_ROWS] = len(earlier)
        return others


def _sources(each: Input) -> tuple[str, ...]:
    return each.origin, str(each.named), ALL_FILES
