"""Building the cluster's index. Each build loads a new one, since each may move every level."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.tasks import Inline, Progress, silent, streamed
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.opensearch import loading, schema
from readladder.indexer.index.opensearch.cluster import Cluster, Transient
from readladder.indexer.index.opensearch.documents import (
    Rated,
    draft_items,
    search_items,
    vectors_in,
)
from readladder.indexer.index.opensearch.statistics import save_statistics
from readladder.indexer.index.scoring import length_norms
from readladder.indexer.index.term_vectors import TermVectors
from readladder.indexer.store.records import Record

_MOST_PAGES = 1000  # in a request, however short they are


class OpenSearchBuilder:
    _catalog: Catalog

    def __init__(self, folder: Path, cluster: Cluster, index: str, language: str) -> None:
        self._folder = folder
        self._cluster = cluster
        self._index, self._draft = index, f"{index}-draft"
        self._language = language
        self._executor: Executor = Inline()
        self._progress: Progress = silent
        self._batches: list[range] = []
        self._lengths = np.empty(0, np.int64)
        self._pages_with: Counter[str] = Counter()

    def add_pages(self, catalog: Catalog, executor: Executor, progress: Progress) -> None:
        self._catalog, self._executor, self._progress = catalog, executor, progress
        self._lengths = np.zeros(len(catalog), np.int64)
        settings = self._cluster.settings
        definition = schema.draft_index(settings.shards, settings.replicas)
        loading.create(self._cluster, self._draft, definition)
        for done in loading.load(self._cluster, self._draft, self._draft_items()):
            progress("Indexing", done, len(catalog))

    def term_vectors(self) -> Iterator[TermVectors]:
        replies = loading.term_vectors(self._cluster, self._draft, self._batches)
        return (each.result() for _, each in streamed(self._executor, vectors_in, replies))

    def _load_with_levels(self, levels: Array) -> None:
        settings, norms = self._cluster.settings, length_norms(self._lengths)
        definition = schema.search_index(settings.shards, settings.replicas)
        loading.create(self._cluster, self._index, definition)
        batches = (
            Rated(pages.start, [*map(self._catalog.record, pages)], levels[pages], norms[pages])
            for pages in self._batches
        )
        made = streamed(self._executor, partial(search_items, language=self._language), batches)
        for done in loading.load(self._cluster, self._index, (each.result() for _, each in made)):
            self._progress("Indexing with levels", done, len(levels))

    def publish(self, levels: Array) -> None:
        """The alias moves later, once the build's own files are published too."""
        self._load_with_levels(levels)
        cluster, index = self._cluster, self._index
        cluster.send_with_backoff("DELETE", f"/{self._draft}?ignore_unavailable=true")
        cluster.send_with_backoff(
            "PUT", f"/{index}/_settings", {"blocks.write": True, "refresh_interval": "5s"}
        )
        # Until a merge, Lucene keeps each document as it was sent: two thirds of the index.
        self._progress("Merging the index", 0, None)
        with suppress(Transient):  # A long one goes on by itself, and searches needn't wait for it.
            merge = f"/{index}/_forcemerge?max_num_segments=1"
            cluster.send("POST", merge, None, cluster.settings.build_seconds)
        save_statistics(self._folder, self._index, self._pages_with)

    def _draft_items(self) -> Iterator[list[bytes]]:
        task = partial(draft_items, language=self._language)
        for (first, records), future in streamed(self._executor, task, self._records()):
            drafted, pages = future.result(), range(first, first + len(records))
            self._batches.append(pages)
            self._lengths[pages] = drafted.lengths
            self._pages_with.update(drafted.pages_with)
            yield drafted.items

    def _records(self) -> Iterator[tuple[int, list[Record]]]:
        batch: list[Record] = []
        words, pages = 0, len(self._catalog)
        for end in range(1, pages + 1):
            batch.append(self._catalog.record(end - 1))
            words += batch[-1].words
            full = words >= self._cluster.settings.bulk_words or len(batch) == _MOST_PAGES
            if full or end == pages:
                yield end - len(batch), batch
                batch, words = [], 0
