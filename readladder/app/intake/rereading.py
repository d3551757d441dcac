"""Reading pages again from their originals, once the reader or its settings have changed."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from readladder.app.intake.keeping import Keeper
from readladder.app.pictures.recognising import with_text_recognised
from readladder.app.storage.writer import Writer
from readladder.core.errors import WorkerDied
from readladder.core.settings import ReadingSettings
from readladder.core.tasks import batched, streamed
from readladder.crawler.formats.documents import Document, Reading, read_document
from readladder.crawler.formats.plain import blocks_of
from readladder.crawler.original import ROW_TEXT, Original
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.database import Store
from readladder.indexer.store.originals import Provenance
from readladder.indexer.store.records import Record

_BATCH = 16  # documents in a transaction


class _Task(NamedTuple):
    origin: str
    original: Original
    heads: list[Record]  # of the pages that it gave before


def reread(writer: Writer, keeper: Keeper, ids: Iterable[str]) -> None:
    """A page that can't be read today stays as it is, and is reported."""
    ids, done = list(ids), 0
    read = partial(_read, settings=writer.settings.reading)
    for batch in batched(streamed(writer.executor, read, _tasks(writer.store, ids)), _BATCH):
        readings = [(task, _finished(writer, task, future)) for task, future in batch]
        with writer.store.transaction():
            for (origin, original, heads), reading in readings:
                original = replace(original, has_unread=bool(reading.unread))
                pages = [replace(page, rank=heads[0].rank) for page in reading.pages]
                own = [page for page in pages if writer.store.origin_of(page.id) in (None, origin)]
                if own:
                    keeper.put_document(own, origin, original, [head.id for head in heads])
                else:
                    keeper.changes.skipped.append(reading.outcome)
                done += len(heads)
        writer.progress("Reading pages again", done, len(ids))


def _finished(writer: Writer, task: _Task, future: Future[Reading]) -> Reading:
    try:
        reading = future.result()
    except WorkerDied as error:
        return Reading((), Outcome(task.origin, Reason.WORKER_DIED, str(error)))
    if not reading.unread:
        return reading
    original = task.original
    document = Document(original.location, original.data, original.content_type, task.heads[0].path)
    return with_text_recognised(writer, document, reading)


def _tasks(store: Store, ids: list[str]) -> Iterator[_Task]:
    documents: defaultdict[tuple[str, Provenance, str], list[Record]] = defaultdict(list)
    for record in store.page_records(ids):
        if provenance := store.originals.provenance(record.id):
            row = record.id if provenance.content_type == ROW_TEXT else ""
            key = store.origin_of(record.id) or "", provenance, row
            documents[key].append(record._replace(blocks="[]"))
    for (origin, provenance, _), heads in documents.items():
        if original := store.originals.get(provenance):
            yield _Task(origin, original, heads)


def _read(task: _Task, settings: ReadingSettings) -> Reading:
    original, page = task.original, task.heads[0].page()
    try:
        data = original.data
    except zlib.error:
        return Reading(
            (), Outcome(original.location, Reason.UNREADABLE, "its kept copy is damaged")
        )
    if original.content_type == ROW_TEXT:
        page = replace(page, blocks=blocks_of(data.decode(errors="surrogatepass")))
        return Reading((page,), Outcome(original.location, Reason.STORED))
    document = Document(original.location, data, original.content_type, page.path)
    return read_document(document, settings)
