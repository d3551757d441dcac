"""Searching the arrays: every match is scored by relevance and level, and counted."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.hosts import within
from readladder.core.scale import steps
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.embedded.postings import (
    Postings,
    Stretch,
    among,
    form_key,
    joined,
    key_of,
)
from readladder.indexer.index.interface import QueryVariant, SearchRequest, TopHits
from readladder.indexer.index.scoring import (
    MATCH_SHARES,
    LevelCurve,
    closeness,
    idf,
    needed_weight,
    suffices,
)

_NONE = np.empty(0, np.intp)
_ALL_STEPS = range(8)

Terms = dict[Stretch, float]  # each one's boost


class ArraySearcher:
    def __init__(self, folder: Path, catalog: Catalog, levels: Array) -> None:
        self._postings = Postings(folder / "postings")
        self._catalog = catalog
        self._size = len(catalog)
        self._steps = steps(levels)
        self._factors = lru_cache(24)(partial(_factors, levels))

    def search(self, request: SearchRequest) -> TopHits:
        curve, allowed, depth = request.curve, request.steps, request.depth
        pages, scores = self._matches(request)
        counts = np.bincount(self._steps[pages], None, 8).tolist()
        if curve or allowed != _ALL_STEPS:
            scores *= self._factors(curve, allowed)[pages]
        depth = min(depth, sum(counts[allowed.start : allowed.stop]))
        if not depth:
            return TopHits([], [], counts)
        if len(pages) > 2 * depth + 64:
            ordered, cut = scores.copy(), len(pages) - depth
            ordered.partition(cut)
            best = (scores >= ordered[cut]).nonzero()[0]
            pages, scores = pages[best], scores[best]
        order = (-scores).argsort(kind="stable")[:depth]
        return TopHits(pages[order].tolist(), scores[order].tolist(), counts)

    def _matches(self, request: SearchRequest) -> tuple[Array, Array]:
        """The pages that match, ascending, and their relevance."""
        looked_up = [(variant, *self._terms(variant)) for variant in request.variants]
        allowed = self._allowed(request)
        relaxing = [self._relaxing(variant, stems, allowed) for variant, stems, _ in looked_up]
        for share in MATCH_SHARES:
            each = [next(matches) for matches in relaxing]
            pages = np.unique(np.concatenate([_NONE, *each]))
            if suffices(len(pages), share, request.enough):
                break
        best = np.zeros(len(pages), np.float32)
        for own, (_, _, terms) in zip(each, looked_up, strict=True):
            np.maximum.at(best, pages.searchsorted(own), self._relevance(own, terms))
        return pages, best

    def _terms(self, variant: QueryVariant) -> tuple[list[Stretch], Terms]:
        """Of those that some page has: the stems, and all the terms."""
        find = self._postings.find
        stems, terms = [], {}
        for stem in variant.stems:
            stretch = find(key_of(stem))
            if stretch[1]:
                stems.append(stretch)
                terms[stretch] = 1.0
        for (stem, form), boost in variant.forms.items():
            stretch = find(joined(key_of(stem), form_key(form)))
            if stretch[1]:  # a stem's only form shares its stretch
                terms[stretch] = terms.get(stretch, 0.0) + boost
        for (first, second), boost in variant.pairs.items():
            stretch = find(joined(key_of(first), key_of(second)))
            if stretch[1]:
                terms[stretch] = boost
        return stems, terms

    def _relaxing(
        self, variant: QueryVariant, stems: list[Stretch], allowed: Array | None
    ) -> Iterator[Array]:
        """The pages that match at each of the SHARES in turn."""
        posted, size = self._postings.pages, self._size
        idfs = [idf(end - start, size) for start, end in stems]
        required = [self._postings.holding(phrase) for phrase in set(variant.phrases)]
        held = np.zeros(size)
        for (start, end), weight in zip(stems, idfs, strict=True):
            np.add.at(held, posted[start:end], weight)
        for share in MATCH_SHARES:
            matching = held >= needed_weight(idfs, share)
            pages = matching.nonzero()[0] if variant.stems else np.arange(size)
            for holding in required:
                pages = pages[among(pages, holding)]
            yield pages if allowed is None else pages[allowed[pages]]

    def _allowed(self, request: SearchRequest) -> Array | None:
        """For each page, whether it passes the request's sites and exclusions, if it has any."""
        if not (request.excluded or request.sites or request.excluded_sites):
            return None
        hosts = [
            (not request.sites or within(host, request.sites))
            and not within(host, request.excluded_sites)
            for host in self._catalog.hosts
        ]
        allowed = np.array(hosts, bool)[self._catalog.host_of]
        for phrase in set(request.excluded):
            allowed[self._postings.holding(phrase)] = False
        return allowed

    def _relevance(self, pages: Array, terms: Terms) -> Array:
        if not terms or not len(pages):
            return np.ones(len(pages), np.float32)
        posted, scores = self._postings.pages, self._postings.scores
        totals = np.zeros(self._size, np.float32)
        for (start, end), boost in terms.items():
            own = scores[start:end]
            np.add.at(totals, posted[start:end], own if boost == 1 else own * boost)
        return totals[pages]


def _factors(levels: Array, curve: LevelCurve | None, wanted: range) -> Array:
    """What multiplies each page's relevance: 0 where it may not be a hit."""
    at = steps(levels)
    allowed = (at >= wanted.start) & (at < wanted.stop)
    return np.asarray(allowed * (closeness(levels, curve) if curve else 1.0), np.float32)
