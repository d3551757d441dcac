"""Inputs as items to store: documents are read by the workers, and unchanged files passed over."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace

from readladder.app.intake.inputs import Content, Input
from readladder.app.intake.keeping import Keeper
from readladder.app.pictures.recognising import needs_ocr_first, with_text_recognised
from readladder.app.storage.writer import Writer
from readladder.core.errors import WorkerDied
from readladder.core.files import file_digest
from readladder.core.page import Page
from readladder.core.settings import ReadingSettings
from readladder.core.tasks import window_of
from readladder.crawler.formats.documents import Document, Reading, read_document
from readladder.crawler.formats.sitemaps import Sitemap
from readladder.crawler.original import Original, digest_of
from readladder.crawler.outcome import Outcome, Reason


@dataclass(frozen=True)
class Read:
    reading: Reading
    original: Original


@dataclass(frozen=True)
class End:
    """Follows the last item of an input."""

    fingerprint: str | None = None
    unchanged: bool = False


Item = Page | Outcome | Sitemap | Read | End


def read_inputs(
    writer: Writer, keeper: Keeper, inputs: Iterable[Input], scans: list[Input] | None = None
) -> Iterator[tuple[Input, Item]]:
    """Turn each document into its reading, keeping the order, so that the last word stands.

    Files that need OCR first are put in `scans`, if that is given, and yield nothing.
    """
    pending: deque[tuple[Input, Item | tuple[Document, Future[Read]]]] = deque()
    window = window_of(writer.executor)

    def settled() -> Iterator[tuple[Input, Item]]:
        each, item = pending.popleft()
        if isinstance(item, tuple):
            document, future = item
            try:
                item = future.result()
            except WorkerDied as error:
                item = Outcome(document.location, Reason.WORKER_DIED, str(error))
            if isinstance(item, Read) and needs_ocr_first(writer, item.reading):
                if scans is not None and document.location == each.origin:
                    scans.append(each)
                else:
                    item = _with_original(
                        document, with_text_recognised(writer, document, item.reading)
                    )
        if not (scans and scans[-1] is each):
            yield each, item

    for each in inputs:
        for item in _unless_stored(keeper, each):
            if isinstance(item, Document):
                future = writer.executor.submit(_read, item, writer.settings.reading)
                pending.append((each, (item, future)))
            else:
                pending.append((each, item))
            if len(pending) > 2 * window:  # A file's document is followed by its end.
                yield from settled()
    while pending:
        yield from settled()


def _unless_stored(keeper: Keeper, each: Input) -> Iterator[Content | End]:
    """The input's items, unless the store has them as they are, and then its end."""
    fingerprint = None
    for item in each.items():
        if each.file and not fingerprint and isinstance(item, Document | Page):
            fingerprint = f"{file_digest(each.file.location)} {each.file.path}"
            same = fingerprint == keeper.store.fingerprint(each.origin)
            if same and _is_stored(keeper, each.origin, item):
                yield End(fingerprint, unchanged=True)
                return
        yield item
    yield End(fingerprint)


def _is_stored(keeper: Keeper, origin: str, first: Document | Page) -> bool:
    """Whether reading an unchanged file, whose first item this is, could be left undone."""
    originals = keeper.store.originals
    if isinstance(first, Document) and first.location == origin:
        # `refresh` leaves a restored version in place, and `add` brings back the file's own.
        wanted = digest_of(first.data) if keeper.adding else None
        return originals.are_current(origin, keeper.stamps, wanted)
    if keeper.adding:  # It takes back the ids that other files have taken.
        return False
    return originals.are_current(origin, keeper.stamps) or not keeper.store.ids_from(origin)


def _read(document: Document, settings: ReadingSettings) -> Read:
    return _with_original(document, read_document(document, settings))


def _with_original(document: Document, reading: Reading) -> Read:
    data = document.data if reading.pages else b""
    original = Original.of(document.location, document.content_type, data)
    return Read(reading, replace(original, has_unread=bool(reading.unread)))
