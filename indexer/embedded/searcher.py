"""Searching the arrays: every match is scored by relevance and level, and counted.

Most queries are short and match a few dozen pages, so it is NumPy calls, at a microsecond or
three each, that this code saves.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from crawler.hosts import within
from indexer.arrays import Array
from indexer.catalog import Catalog
from indexer.embedded.postings import Postings, Stretch, among, form_key, joined, key_of, run_starts
from indexer.index import Found, Request, Wording
from indexer.scoring import SHARES, Curve, closeness, idf, level_steps, needed_weight, suffices

_NONE = np.empty(0, np.intp)
_ALL_STEPS = range(8)

Terms = dict[Stretch, float]  # each one's boost


class ArraySearcher:
    def __init__(self, folder: Path, catalog: Catalog, levels: Array) -> None:
        self._postings = Postings(folder / "postings")
        self._catalog = catalog
        self._size = len(catalog)
        self._steps = level_steps(levels)
        self._factors = lru_cache(24)(partial(_factors, levels))

    def search(self, request: Request) -> Found:
        wordings, _, _, _, curve, steps, depth, _ = request
        if len(wordings) == 1:
            pages, scores = self._matches(wordings[0], request)
        else:
            pages, scores = self._matches_of_any(request)
        counts = np.bincount(self._steps[pages], None, 8).tolist()
        if curve or steps != _ALL_STEPS:
            scores = scores * self._factors(curve, steps)[pages]
        depth = min(depth, sum(counts[steps.start : steps.stop]))
        if not depth:
            return Found([], [], counts)
        if len(pages) > 2 * depth + 64:
            ordered, cut = scores.copy(), len(pages) - depth
            ordered.partition(cut)
            best = (scores >= ordered[cut]).nonzero()[0]
            pages, scores = pages[best], scores[best]
        order = (-scores).argsort(kind="stable")[:depth]
        return Found(pages[order].tolist(), scores[order].tolist(), counts)

    def _matches(self, wording: Wording, request: Request) -> tuple[Array, Array]:
        """The pages that match, ascending, and their relevance."""
        stems, terms = self._terms(wording)
        for share, pages in zip(SHARES, self._relaxing(wording, stems, request), strict=False):
            if suffices(len(pages), share, request.enough):
                break
        return pages, self._relevance(pages, terms)

    def _matches_of_any(self, request: Request) -> tuple[Array, Array]:
        """The same for several wordings, which relax in step."""
        looked_up = [(wording, *self._terms(wording)) for wording in request.wordings]
        relaxing = [self._relaxing(wording, stems, request) for wording, stems, _ in looked_up]
        for share in SHARES:
            each = [next(matches) for matches in relaxing]
            pages = np.sort(np.concatenate([_NONE, *each]))
            pages = pages[run_starts(pages)]
            if suffices(len(pages), share, request.enough):
                break
        best = np.zeros(len(pages), np.float32)
        for own, (_, _, terms) in zip(each, looked_up, strict=True):
            np.maximum.at(best, pages.searchsorted(own), self._relevance(own, terms))
        return pages, best

    def _terms(self, wording: Wording) -> tuple[list[Stretch], Terms]:
        """Of those that some page has: the stems, and all the terms."""
        find = self._postings.find
        stems, terms = [], {}
        for stem in wording.stems:
            stretch = find(key_of(stem))
            if stretch[1]:
                stems.append(stretch)
                terms[stretch] = 1.0
        for (stem, form), boost in wording.forms.items():
            stretch = find(joined(key_of(stem), form_key(form)))
            if stretch[1]:  # a stem's only form shares its stretch
                terms[stretch] = terms.get(stretch, 0.0) + boost
        for (first, second), boost in wording.pairs.items():
            stretch = find(joined(key_of(first), key_of(second)))
            if stretch[1]:
                terms[stretch] = boost
        return stems, terms

    def _relaxing(
        self, wording: Wording, stems: list[Stretch], request: Request
    ) -> Iterator[Array]:
        """The pages that match at each of the SHARES in turn."""
        posted, size = self._postings.pages, self._size
        stems.sort(key=_length)
        idfs = [idf(end - start, size) for start, end in stems]
        held = None
        for share in SHARES:
            needed = needed_weight(idfs, share)
            if not stems:
                pages = _NONE if wording.stems else np.arange(size)
            elif idfs[0] >= needed > sum(idfs[1:]):  # the rarest stem decides alone
                pages = posted[stems[0][0] : stems[0][1]].astype(np.intp)
            else:
                if held is None:
                    held = np.zeros(size)
                    for (start, end), weight in zip(stems, idfs, strict=True):
                        np.add.at(held, posted[start:end], weight)
                pages = (held >= needed).nonzero()[0]
            yield self._filtered(pages, wording, request)

    def _filtered(self, pages: Array, wording: Wording, request: Request) -> Array:
        for phrase in wording.phrases:
            pages = pages[among(pages, self._postings.holding(phrase))]
        for phrase in request.excluded:
            pages = pages[~among(pages, self._postings.holding(phrase))]
        if request.sites or request.excluded_sites:
            allowed = [
                (not request.sites or within(host, request.sites))
                and not within(host, request.excluded_sites)
                for host in self._catalog.hosts
            ]
            pages = pages[np.array(allowed, bool)[self._catalog.host_of[pages]]]
        return pages

    def _relevance(self, pages: Array, terms: Terms) -> Array:
        if not terms or not len(pages):
            return np.ones(len(pages), np.float32)
        posted, scores = self._postings.pages, self._postings.scores
        if len(terms) == 1:
            [((start, end), boost)] = terms.items()
            if end - start == len(pages):
                return scores[start:end] * boost
        totals = np.zeros(self._size, np.float32)
        for (start, end), boost in terms.items():
            own = scores[start:end]
            np.add.at(totals, posted[start:end], own if boost == 1 else own * boost)
        return totals[pages]


def _length(stretch: Stretch) -> int:
    return stretch[1] - stretch[0]


def _factors(levels: Array, curve: Curve | None, steps: range) -> Array:
    """What multiplies each page's relevance: 0 where it may not be a hit."""
    at = level_steps(levels)
    allowed = (at >= steps.start) & (at < steps.stop)
    return np.asarray(allowed * (closeness(levels, curve) if curve else 1.0), np.float32)
