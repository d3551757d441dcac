"""Encoding a catalog's passages: workers fill the cache, and a build takes what it holds."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.tasks import Progress, batched, streamed
from readladder.indexer.cache import Shelf
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.meaning.cache import digest_of, quantised
from readladder.indexer.meaning.encoder import encode_texts
from readladder.indexer.meaning.model import Model
from readladder.indexer.meaning.passages import LONGEST, passages_of, title_of
from readladder.indexer.meaning.vectors import PassageVectors, write_vectors

_BATCH = 64  # texts: about a second's work, which is all that a kill can lose of a worker's


@dataclass(frozen=True)
class Passages:
    """The texts of a catalog that have vectors: every passage in order, then every title."""

    model: Model
    language: str
    digests: Array
    owners: Array  # each passage's section
    page_of: Array  # each section's page
    longest: int  # characters of a passage

    @classmethod
    def of(
        cls, catalog: Catalog, model: Model, language: str, longest: int = LONGEST
    ) -> "Passages":
        digests, titles, owners = [], [], []
        for page, first in zip(catalog, catalog.section_bounds.tolist(), strict=False):
            titles.append(digest_of(model, title_of(page)))
            for section, text in passages_of(page, language, longest):
                digests.append(digest_of(model, text))
                owners.append(first + section)
        texts = np.array(digests + titles, np.int64)
        return cls(
            model, language, texts, np.array(owners, np.int32), catalog.page_of.copy(), longest
        )

    def missing(self, cache: Shelf) -> Array:
        """For each text, whether it has yet to be encoded."""
        return np.isin(self.digests, np.array(cache.digests(), np.int64), invert=True)

    def encode(
        self,
        catalog: Catalog,
        cache: Shelf,
        executor: Executor,
        progress: Progress,
        fetch: bool,
    ) -> None:
        """Put the missing vectors in the cache. `fetch` lets a remote worker get the model."""
        missing = self.missing(cache)
        total, done = len(np.unique(self.digests[missing])), 0
        task = partial(encode_texts, self.model, fetch=fetch)
        batches = batched(self._texts(catalog, missing), _BATCH)
        for texts, future in streamed(executor, task, batches):
            vectors = map(bytes, quantised(future.result()).view(np.uint8))
            cache.put(zip((digest_of(self.model, text) for text in texts), vectors, strict=True))
            done += len(texts)
            progress("Encoding passages", done, total)

    def write(self, folder: Path, cache: Shelf) -> PassageVectors | None:
        """The vectors that the cache holds, laid out for a build. None if it holds none."""
        rows = None
        for row, digest in enumerate(self.digests.tolist()):
            if vector := cache.get(digest):
                if rows is None:
                    rows = np.zeros((len(self.digests), len(vector)), np.int8)
                rows[row] = np.frombuffer(vector, np.int8)
        if rows is None:
            return None
        return write_vectors(folder, self.model, rows, self.owners, self.page_of)

    def _texts(self, catalog: Catalog, missing: Array) -> Iterator[str]:
        """Each missing text once."""
        wanted = set(self.digests[missing].tolist())
        pages = np.concatenate([self.page_of[self.owners], np.arange(len(catalog))])
        for page in map(catalog.__getitem__, np.unique(pages[missing]).tolist()):
            passages = passages_of(page, self.language, self.longest)
            for text in (title_of(page), *(text for _, text in passages)):
                if (digest := digest_of(self.model, text)) in wanted:
                    wanted.remove(digest)
                    yield text
