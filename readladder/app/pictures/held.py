"""The pictures that documents hold themselves, drawn or decoded by the workers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from typing import TypeVar

from readladder.app.storage.writer import Writer
from readladder.core.errors import WorkerDied
from readladder.core.settings import ReadingSettings
from readladder.core.tasks import batched, streamed
from readladder.crawler.formats.documents import Document, Found
from readladder.crawler.pictures.image import Absent
from readladder.crawler.pictures.links import fields_of

K = TypeVar("K")

_AT_ONCE = 40  # printed pages or pictures in a task, each of which opens the document again
_AHEAD = 4  # tasks, each with a whole document


def held_in(
    writer: Writer, wanted: Iterable[tuple[K, Document, Sequence[str]]]
) -> Iterator[tuple[K, Found]]:
    """What each document has at its links, a few at a time, with the key that it came with."""
    tasks = (
        (key, document, list(chain.from_iterable(batch)))
        for key, document, links in wanted
        for batch in batched((list(own) for _, own in groupby(links, _page_of)), _AT_ONCE)
    )
    find = partial(_find, settings=writer.settings.reading)
    ahead = max(_AHEAD, getattr(writer.executor, "window", 0))
    for (key, _, links), future in streamed(writer.executor, find, tasks, ahead):
        try:
            yield key, future.result()
        except WorkerDied as error:
            yield key, dict.fromkeys(links, Absent(str(error)))


def _page_of(link: str) -> str:
    return fields_of(link).get("page", link)


def _find(task: tuple[object, Document, list[str]], settings: ReadingSettings) -> Found:
    from readladder.crawler.formats.held import held_pictures  # which loads Pillow

    return held_pictures(task[1], task[2], settings)
