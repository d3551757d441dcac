"""Local files into the store: read by the workers, and committed a batch at a time."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path

from readladder.app.domain.writer import Writer
from readladder.core.errors import WorkerDied
from readladder.core.page import Page
from readladder.core.tasks import batched, window_of
from readladder.crawler.formats.documents import Document, Reading, read_document
from readladder.crawler.formats.files import LocalFile, contents, local_files
from readladder.crawler.formats.sitemaps import Sitemap
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.database import Store

_BATCH = 64  # items in a transaction


@dataclass
class Changes:
    """What one `add` or `refresh` did."""

    stored: int = 0
    unchanged: int = 0
    skipped: list[Outcome] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    missing_folders: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    urls: list[str] = field(default_factory=list)  # found in lists and sitemaps, still to fetch


@dataclass(frozen=True)
class _End:
    """Follows the last item of a file."""

    source: Path
    fingerprint: str | None
    unchanged: bool = False


_Item = Page | Outcome | Sitemap | Reading | _End


def store_files(writer: Writer, sources: Iterable[Path], retire_rows: bool = False) -> Changes:
    """Store the pages of these files and folders, skipping documents that haven't changed.

    A file that shrank loses the pages that are named after it. Rows with ids of their own go only
    if `retire_rows` is set, since people reuse one file name for batch after batch.
    """
    store, changes = writer.store, Changes()
    seen: set[str] = set()
    faulty = False
    for batch in batched(_read(writer, _items(writer, sources)), _BATCH):
        with store.transaction():
            for file, item in batch:
                origin = str(file.location)
                if isinstance(item, _End):
                    # What can't be read today is no reason to drop what was read before.
                    if not (item.unchanged or faulty):
                        _retire_unseen(store, origin, seen, retire_rows, changes)
                    store.put_file(origin, str(item.source), None if faulty else item.fingerprint)
                    changes.unchanged += len(store.ids_from(origin)) if item.unchanged else 0
                    seen, faulty = set(), False
                elif isinstance(item, Sitemap):
                    changes.urls += [*item.pages, *item.sitemaps]
                else:
                    pages, outcome = _parts(item)
                    for page in pages:
                        seen.add(page.id)
                        _put(store, page, origin, changes)
                    if outcome:
                        store.record(outcome)
                    if outcome and outcome.reason is not Reason.STORED:
                        changes.skipped.append(outcome)
                        faulty |= outcome.reason in _FAULTS
        writer.progress("Reading pages", changes.stored + changes.unchanged, None)
    return changes


_FAULTS = (Reason.UNREADABLE, Reason.TOO_LARGE, Reason.WORKER_DIED)


def _parts(item: Page | Outcome | Reading) -> tuple[tuple[Page, ...], Outcome | None]:
    if isinstance(item, Page):
        return (item,), None
    return ((), item) if isinstance(item, Outcome) else (item.pages, item.outcome)


def _put(store: Store, page: Page, origin: str, changes: Changes) -> None:
    if store.put_page(page, origin):
        changes.stored += 1
    else:
        changes.unchanged += 1


def _retire_unseen(store: Store, origin: str, seen: set[str], rows: bool, changes: Changes) -> None:
    for page_id in store.ids_from(origin):
        if page_id not in seen and (rows or page_id.startswith(origin)):
            store.remove_page(page_id)
            changes.retired.append(page_id)


def _items(writer: Writer, sources: Iterable[Path]) -> Iterator[tuple[LocalFile, _Item | Document]]:
    for source in sources:
        for file in local_files(source):
            end = _End(source, None)
            for item in contents(file, writer.settings.reading):
                if isinstance(item, Document) and item.location == str(file.location):
                    fingerprint = f"{hashlib.sha256(item.data).hexdigest()} {file.path}"
                    unchanged = fingerprint == writer.store.fingerprint(item.location)
                    end = _End(source, fingerprint, unchanged)
                elif isinstance(item, Sitemap) and source.is_dir():
                    # Adding a folder must not start a crawl that no one asked for.
                    detail = "It lists URLs: add it by its own name to fetch them."
                    item = Outcome(str(file.location), Reason.UNSUPPORTED, detail)
                if not end.unchanged:
                    yield file, item
            yield file, end


def _read(
    writer: Writer, items: Iterable[tuple[LocalFile, _Item | Document]]
) -> Iterator[tuple[LocalFile, _Item]]:
    """Turn each document into its reading, keeping the order, so that the last word stands."""
    pending: deque[tuple[LocalFile, _Item | tuple[str, Future[Reading]]]] = deque()
    window = window_of(writer.executor)

    def settled() -> tuple[LocalFile, _Item]:
        file, item = pending.popleft()
        if not isinstance(item, tuple):
            return file, item
        location, future = item
        try:
            return file, future.result()
        except WorkerDied as error:
            return file, Outcome(location, Reason.WORKER_DIED, str(error))

    for file, item in items:
        if isinstance(item, Document):
            future = writer.executor.submit(read_document, item, writer.settings.reading)
            pending.append((file, (item.location, future)))
        else:
            pending.append((file, item))
        if len(pending) > 2 * window:  # A file's document is followed by its end.
            yield settled()
    while pending:
        yield settled()
