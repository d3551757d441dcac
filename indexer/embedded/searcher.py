"""Searching the arrays: every match is scored by relevance and level, and counted.

A query is a few dozen NumPy calls, and most queries are short, so the calls are what is saved.
"""

from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from crawler.hosts import within
from indexer.arrays import Array
from indexer.catalog import Catalog
from indexer.embedded.postings import FULL_IMPACT, Postings, among, form_key, joined, key_of
from indexer.index import Found, Request, Wording
from indexer.scoring import SHARES, Curve, closeness, idf, level_steps, needed_weight

_NONE = np.empty(0, np.intp)
_ALL_STEPS = range(8)

Term = tuple[float, int, int]  # its weight, and its stretch of the postings


class ArraySearcher:
    def __init__(self, folder: Path, catalog: Catalog, levels: Array) -> None:
        self._postings = Postings.open(folder / "postings")
        self._catalog = catalog
        self._size = len(catalog)
        self._steps = level_steps(levels)
        self._factors = lru_cache(24)(partial(_factors, levels))

    def search(self, request: Request) -> Found:
        pages, scores = self._matches(request)
        counts = np.bincount(self._steps[pages], minlength=8).tolist()
        if request.curve or request.steps != _ALL_STEPS:
            scores *= self._factors(request.curve, request.steps)[pages]
        depth = min(request.depth, sum(counts[request.steps.start : request.steps.stop]))
        if not depth:
            return Found([], [], counts)
        if len(pages) > 2 * depth + 64:
            cut = len(pages) - depth
            best = (scores >= np.partition(scores, cut)[cut]).nonzero()[0]
            pages, scores = pages[best], scores[best]
        order = (-scores).argsort(kind="stable")[:depth]
        return Found(pages[order].tolist(), scores[order].tolist(), counts)

    def _matches(self, request: Request) -> tuple[Array, Array]:
        """The pages that match, ascending, and their relevance."""
        wordings = [(wording, *self._terms(wording)) for wording in request.wordings]
        for share in SHARES:
            found = []
            for wording, stems, others in wordings:
                pages = self._allowed(self._holding(wording, stems, share), request)
                if len(pages):
                    found.append((pages, self._relevance(pages, stems + others)))
            if found:
                return found[0] if len(found) == 1 else self._best(found)
        return _NONE, np.empty(0)

    def _terms(self, wording: Wording) -> tuple[list[Term], list[Term]]:
        """Those that some page has: the stems, rarest first, and the forms and pairs."""
        keys = [key_of(stem) for stem in wording.stems]
        keys += [joined(key_of(stem), form_key(form)) for stem, form in wording.forms]
        keys += [joined(key_of(first), key_of(second)) for first, second in wording.pairs]
        stretches, size, count = self._postings.find(keys), self._size, len(wording.stems)
        stems = [(idf(end - start, size), start, end) for start, end in stretches[:count] if end]
        boosts = [*wording.forms.values(), *wording.pairs.values()]
        others = [
            (boost * idf(end - start, size), start, end)
            for boost, (start, end) in zip(boosts, stretches[count:], strict=True)
            if end
        ]
        stems.sort(key=lambda term: -term[0])
        return stems, others

    def _holding(self, wording: Wording, stems: list[Term], share: float) -> Array:
        """The pages that hold the wording's phrases and enough of its stems."""
        if not stems:
            return _NONE if wording.stems else np.arange(self._size)
        postings = self._postings
        idfs = [term[0] for term in stems]
        needed = needed_weight(idfs, share)
        if idfs[0] >= needed > sum(idfs[1:]):
            pages = postings.pages[stems[0][1] : stems[0][2]].astype(np.intp)
        else:
            held = np.zeros(self._size)
            for weight, start, end in stems:
                np.add.at(held, postings.pages[start:end], weight)
            pages = (held >= needed).nonzero()[0]
        for phrase in wording.phrases:
            pages = pages[among(pages, postings.holding(phrase))]
        return pages

    def _allowed(self, pages: Array, request: Request) -> Array:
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

    def _relevance(self, pages: Array, terms: list[Term]) -> Array:
        if not terms:
            return np.ones(len(pages))
        postings = self._postings
        totals = np.zeros(self._size)
        for weight, start, end in terms:
            scores = postings.impacts[start:end] * (weight / FULL_IMPACT)
            np.add.at(totals, postings.pages[start:end], scores)
        return totals[pages]

    def _best(self, found: list[tuple[Array, Array]]) -> tuple[Array, Array]:
        best = np.zeros(self._size)
        for pages, relevance in found:
            best[pages] = np.maximum(best[pages], relevance)
        pages = (best > 0).nonzero()[0]
        return pages, best[pages]


def _factors(levels: Array, curve: Curve | None, steps: range) -> Array:
    """What multiplies each page's relevance: 0 where it may not be a hit."""
    at = level_steps(levels)
    allowed = (at >= steps.start) & (at < steps.stop)
    return np.asarray(allowed * (closeness(levels, curve) if curve else 1.0))
