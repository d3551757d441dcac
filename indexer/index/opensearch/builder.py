"""Building the cluster's index. Other pages need a new one, as sections are renumbered."""

import re
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from readladder.core.arrays import pack_json, save_arrays
from readladder.core.errors import Unavailable
from readladder.core.tasks import Inline, Progress, silent, streamed
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.opensearch import loading, schema
from readladder.indexer.index.opensearch.cluster import Cluster, Transient
from readladder.indexer.index.opensearch.documents import (
    Batch,
    draft_items,
    search_items,
    vectors_in,
)
from readladder.indexer.index.scoring import length_norms
from readladder.indexer.index.term_vectors import TermVectors

_MOST_PAGES = 1000  # in a request, however short they are
_OLDEST = (2, 10)  # the first release with the filter delimited_term_freq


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

    def add_pages(self, catalog: Catalog, executor: Executor, progress: Progress) -> None:
        self._catalog, self._executor, self._progress = catalog, executor, progress
        self._lengths = np.zeros(catalog.section_bounds[-1], np.int64)
        self._check_version()
        settings = self._cluster.settings
        definition = schema.draft_index(settings.shards, settings.replicas)
        loading.create(self._cluster, self._draft, definition)
        for done in loading.load(self._cluster, self._draft, self._draft_items()):
            progress("Indexing", done, len(catalog))

    def term_vectors(self) -> Iterator[TermVectors]:
        replies = loading.term_vectors(self._cluster, self._draft, self._batches)
        return (each.result() for _, each in streamed(self._executor, vectors_in, replies))

    def publish(self) -> None:
        """The alias moves later, once the build's own files are published too."""
        self._load_sections()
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
        # Never an alias: only this index numbers its sections as this build's catalog does.
        save_arrays(self._folder, {"index": pack_json(index)})

    def _check_version(self) -> None:
        release = self._cluster.send_with_backoff("GET", "/").get("version", {})
        numbers = tuple(map(int, re.findall(r"\d+", release.get("number", ""))[:2]))
        if release.get("distribution") == "opensearch" and numbers < _OLDEST:
            raise Unavailable(
                f"The cluster runs OpenSearch {release['number']}: upgrade it to 2.10 or later."
            )

    def _draft_items(self) -> Iterator[list[bytes]]:
        self._batches = list(self._cut())
        task = partial(draft_items, language=self._language)
        for batch, future in streamed(self._executor, task, map(self._batch, self._batches)):
            drafted = future.result()
            self._lengths[batch.section_bounds[0] : batch.section_bounds[-1]] = drafted.lengths
            yield drafted.items

    def _load_sections(self) -> None:
        settings, norms = self._cluster.settings, length_norms(self._lengths)
        definition = schema.search_index(settings.shards, settings.replicas)
        loading.create(self._cluster, self._index, definition)
        batches = (
            (batch, norms[batch.section_bounds[0] : batch.section_bounds[-1]])
            for batch in map(self._batch, self._batches)
        )
        made = streamed(self._executor, partial(search_items, language=self._language), batches)
        for done in loading.load(self._cluster, self._index, (each.result() for _, each in made)):
            self._progress("Indexing sections", done, len(norms))

    def _batch(self, pages: range) -> Batch:
        bounds = self._catalog.section_bounds[pages.start : pages.stop + 1]
        return Batch(pages.start, [*map(self._catalog.record, pages)], bounds)

    def _cut(self) -> Iterator[range]:
        start, words, pages = 0, 0, len(self._catalog)
        for end in range(1, pages + 1):
            words += self._catalog.head(end - 1).words
            full = words >= self._cluster.settings.bulk_words or end - start == _MOST_PAGES
            if full or end == pages:
                yield range(start, end)
                start, words = end, 0
