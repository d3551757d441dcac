"""Building the embedded index. Only pages that the previous build lacks go through Whoosh.

A segment never changes once it is written, so a new build links to the old one's. Beside each
segment lie its term vectors as arrays, with the digest of each row's page.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from readladder.core.arrays import Array, pack_json, unpack_json
from readladder.core.files import link_or_copy
from readladder.core.settings import IndexSettings
from readladder.core.tasks import Progress, streamed
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.embedded.layout import write_postings
from readladder.indexer.index.embedded.segments import (
    join_segments,
    write_segment,
)
from readladder.indexer.index.term_vectors import TermVectors
from readladder.indexer.store.records import Record

_SMALL = 8  # a segment of under 1/8 the full size is small, and 8 of them are merged
_FILES = 3  # of a segment: Whoosh's data and table of contents, and the term vectors


@dataclass(frozen=True)
class _Segment:
    name: str
    digests: Array
    vectors: TermVectors  # a row whose page is gone has the number -1

    @classmethod
    def load(cls, file: Path) -> "_Segment":
        with file.open("rb") as opened, np.load(opened) as saved:
            vocabulary, digests = unpack_json(saved["vocabulary"]), saved["digests"]
            gone = np.full(len(digests), -1, np.int32)
            vectors = TermVectors(vocabulary, saved["words"], saved["zones"], gone, saved["bounds"])
        return cls(file.stem, digests, vectors)

    def save(self, folder: Path) -> None:
        vectors = self.vectors
        np.savez(
            folder / f"{self.name}.npz",
            vocabulary=pack_json(vectors.vocabulary),
            digests=self.digests,
            words=vectors.words,
            zones=vectors.zones,
            bounds=vectors.bounds,
        )

    def numbered(self, pages: Iterable[int]) -> "_Segment":
        return replace(self, vectors=replace(self.vectors, pages=np.fromiter(pages, np.int32)))


class WhooshBuilder:
    _section_bounds: Array

    def __init__(
        self, folder: Path, previous: Path | None, language: str, settings: IndexSettings
    ) -> None:
        self._folder = folder
        self._whoosh = folder / "whoosh"
        self._previous = previous / "whoosh" if previous else None
        self._language = language
        self._segment_words = settings.segment_words
        self._segments: list[_Segment] = []

    def add_pages(self, catalog: Catalog, executor: Executor, progress: Progress) -> None:
        self._whoosh.mkdir(parents=True)
        self._section_bounds = catalog.section_bounds
        missing = np.ones(len(catalog), bool)
        for segment in self._inherited(catalog):
            self._segments.append(segment)
            missing[segment.vectors.pages[segment.vectors.pages >= 0]] = False
        numbers = np.flatnonzero(missing)

        task = partial(write_segment, language=self._language)
        batches = self._batches(catalog, numbers.tolist())
        done = 0
        for records, future in streamed(executor, task, batches):
            written, pages = future.result(), numbers[done : done + len(records)]
            segment = _Segment(written.name, catalog.indexed[pages], written.vectors)
            for name, data in written.files.items():
                (self._whoosh / name).write_bytes(data)
            segment.save(self._whoosh)
            self._segments.append(segment.numbered(pages))
            done += len(records)
            progress("Indexing", done, len(numbers))
        deleted = ((s.name, np.flatnonzero(s.vectors.pages < 0).tolist()) for s in self._segments)
        join_segments(self._whoosh, deleted)

    def publish(self) -> None:
        sections = [batch.sectioned(self._section_bounds) for batch in self.term_vectors()]
        write_postings(self._folder / "postings", sections, self._language)

    def term_vectors(self) -> Iterator[TermVectors]:
        for segment in self._segments:
            yield segment.vectors.only(segment.vectors.pages >= 0)

    def _batches(self, catalog: Catalog, numbers: list[int]) -> Iterator[list[Record]]:
        """Of equal size, and even in number, so that two workers finish together."""
        ends = np.cumsum([catalog.head(number).words + 1 for number in numbers], dtype=np.int64)
        total = int(ends[-1]) if numbers else 0
        count = math.ceil(total / self._segment_words)
        if count > 1:
            count += count % 2
        cuts = ends.searchsorted(np.arange(count + 1) * total // max(count, 1), "right")
        for start, end in pairwise(sorted(set(cuts.tolist()))):
            yield [catalog.record(number) for number in numbers[start:end]]

    def _inherited(self, catalog: Catalog) -> Iterator[_Segment]:
        """The previous build's segments that are worth keeping, linked into this one.

        The pages of the others are indexed afresh, which is how segments get merged and mended.
        """
        if self._previous is None:
            return
        unclaimed = defaultdict(list)
        for number, digest in enumerate(catalog.indexed.tolist()):
            unclaimed[digest].append(number)
        segments = []
        for file in sorted(self._previous.glob("*.npz")):
            with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile):
                segments.append(_Segment.load(file))
        large = [s for s in segments if len(s.vectors.words) * _SMALL >= self._segment_words]
        for segment in large if len(segments) - len(large) >= _SMALL else segments:
            claims = [unclaimed[digest] for digest in segment.digests.tolist()]
            files = [*self._previous.glob(f"*{segment.name}*")]
            if 2 * sum(map(bool, claims)) >= len(claims) and len(files) == _FILES:
                for file in files:
                    link_or_copy(file, self._whoosh / file.name)
                yield segment.numbered(pages.pop() if pages else -1 for pages in claims)
