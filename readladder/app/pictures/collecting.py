"""Filling the pages' slots with pictures. Each is stored as it comes, and none is got twice."""

import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from pathlib import Path

from readladder.app.pictures.held import held_in
from readladder.app.pictures.places import NOT_THERE, Place, Places
from readladder.app.storage.writer import Writer
from readladder.core.errors import WorkerDied
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.core.tasks import batched, streamed
from readladder.crawler.draft import Skipped
from readladder.crawler.fetch.client import Client
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.fetch.session import Session
from readladder.crawler.formats.documents import Document
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.pictures.image import Absent, Image
from readladder.crawler.pictures.links import is_held
from readladder.indexer.store.originals import Provenance
from readladder.indexer.store.pictures import Slot
from readladder.indexer.store.source_names import UPLOADED, from_sources

Connect = Callable[[], AbstractContextManager[Session]]

STAGE = "Collecting pictures"

_BATCH = 8  # pictures in a transaction
_RETRIED = (Reason.BLOCKED_HOST, Reason.PRIVATE_ADDRESS)  # The settings may change.
_GONE = Absent("the file that it came with is out of reach; add the page again")

_Got = tuple[Place, bytes | Absent]


def collect_pictures(
    writer: Writer, uploads: Mapping[str, Path] | None = None, connect: Connect | None = None
) -> list[Outcome]:
    """Get every picture that is new or has changed, and give a line for each that can't be had.

    Nothing is fetched without `connect`.
    """
    work = _Work(writer)
    work.plan(Places(writer.store, uploads or {}), fetch=connect is not None)
    work.fill_held()
    work.fill_linked(
        _from_files([each for each in work.linked if each.file], writer.settings.reading)
    )
    if connect and (remote := [each for each in work.linked if not each.file]):
        with connect() as session:
            pages = {each: work.linked[each][0].id for each in remote}
            work.fill_linked(_from_web(session, pages, writer.settings.crawl.at_once))
    return work.missing


@dataclass
class _Work:
    writer: Writer
    held: dict[Provenance, dict[str, list[Slot]]] = field(default_factory=dict)  # and by link
    linked: dict[Place, list[Slot]] = field(default_factory=dict)
    missing: list[Outcome] = field(default_factory=list)
    done: int = 0
    total: int = 0

    def plan(self, places: Places, fetch: bool) -> None:
        store, most = self.writer.store, self.writer.settings.crawl.pictures_per_page
        with self.writer.operator() as operator:
            is_off = cache(from_sources(store, operator.get("unpictured", [])))
        provenance, origin_of = cache(store.originals.provenance), cache(store.origin_of)
        fetched = Counter[str]()
        with store.transaction():
            for slot in store.pictures.slots():
                if not (read := provenance(slot.id)) or is_off(slot.id):
                    continue
                if is_held(slot.link):
                    if slot.basis is None or slot.transient:
                        self.held.setdefault(read, {}).setdefault(slot.link, []).append(slot)
                    continue
                place = places.of(slot.link, origin_of(slot.id) or "", read)
                if isinstance(place, Place) and not place.file:
                    fetched[slot.id] += 1
                    is_due = slot.basis != place.basis or slot.transient
                    if fetch and is_due and fetched[slot.id] <= most:
                        self._want(place._replace(basis=""), slot)  # Pages may share a request.
                elif isinstance(place, Place):
                    if slot.basis != place.basis:
                        self._want(place, slot)
                elif slot.basis is None or (place and not slot.id.startswith(UPLOADED)):
                    # A page that is uploaded again without its pictures keeps those that it had.
                    self._fill([slot], "", place or _GONE)
        self.total = len(self.linked) + sum(map(len, self.held.values()))

    def fill_held(self) -> None:
        def wanted() -> Iterator[tuple[Provenance, Document, list[str]]]:
            for read, slots in self.held.items():
                with suppress(zlib.error):
                    if original := self.writer.store.originals.get(read):
                        yield (
                            read,
                            Document(read.location, original.data, read.content_type),
                            [*slots],
                        )

        for read, found in held_in(self.writer, wanted()):
            with self.writer.store.transaction():
                for link, image in found.items():
                    self._fill(self.held[read][link], read.original, image)
            self.done += len(found)
            self.writer.progress(STAGE, self.done, self.total)

    def fill_linked(self, got: Iterable[_Got]) -> None:
        store, decode = self.writer.store, partial(_decode, settings=self.writer.settings.reading)
        for batch in batched(streamed(self.writer.executor, decode, got), _BATCH):
            images = [(place, _result(future)) for (place, _), future in batch]
            with store.transaction():
                for place, image in images:
                    for slot in self.linked[place]:
                        read = None if place.file else store.originals.provenance(slot.id)
                        self._fill([slot], read.original if read else place.basis, image)
            self.done += len(images)
            self.writer.progress(STAGE, self.done, self.total)

    def _want(self, place: Place, slot: Slot) -> None:
        self.linked.setdefault(place, []).append(slot)

    def _fill(self, slots: list[Slot], basis: str, found: Image | Absent) -> None:
        if isinstance(found, Absent):
            if found.transient:  # An outage takes no picture away.
                slots = [each for each in slots if not each.digest]
            self.missing += (
                Outcome(each.id, Reason.NO_PICTURE, f"{_name(each.link)}: {found.cause}")
                for each in slots
                if found.cause and found.cause != each.cause
            )
        self.writer.store.pictures.fill(slots, basis, found)


def _name(link: str) -> str:
    return "one of its pictures" if is_held(link) or not link else link[:200]


def _decode(got: _Got, settings: ReadingSettings) -> Image | Absent:
    from readladder.crawler.pictures.decoding import decoded

    return got[1] if isinstance(got[1], Absent) else decoded(got[1], settings)


def _result(future: Future[Image | Absent]) -> Image | Absent:
    try:
        return future.result()
    except WorkerDied as error:
        return Absent(str(error))


def _from_files(places: list[Place], settings: ReadingSettings) -> Iterator[_Got]:
    """A byte more than the limit is read, for the decoder to refuse. An archive is opened once."""
    most = settings.max_picture_mb * MEGABYTE + 1
    by_file = defaultdict[Path | None, dict[str, Place]](dict)
    for place in places:
        by_file[place.file][place.address] = place
    for file, wanted in by_file.items():
        container = next(iter(wanted.values())).container
        assert file
        with suppress(OSError, Skipped):
            if container:
                for address, data in container.find_pictures(file, set(wanted), most):
                    yield wanted.pop(address), data
            else:
                with file.open("rb") as opened:
                    data = opened.read(most)
                yield wanted.pop(""), data
        yield from ((place, NOT_THERE) for place in wanted.values())


def _from_web(session: Session, pages: Mapping[Place, str], at_once: int) -> Iterator[_Got]:
    """`pages` has the address of a page that shows each."""
    pending: deque[tuple[Place, Future[bytes]]] = deque()
    for place in chain(pages, [None] * at_once):
        if place:
            fetch = partial(Client.picture, url=place.address, page=pages[place])
            pending.append((place, session.submit(fetch)))
        if pending and (not place or len(pending) >= at_once):
            oldest, future = pending.popleft()
            try:
                yield oldest, future.result()
            except Failure as failure:
                yield (
                    oldest,
                    Absent(str(failure), failure.reason in _RETRIED or failure.reason.transient),
                )
