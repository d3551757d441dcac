"""Searching the arrays: every match is scored by relevance and level, and counted.

Most queries are short and match a few dozen pages, so it is NumPy calls, at a microsecond or
three each, that this code saves.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.hosts import within
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.embedded.postings import (
    Postings,
    Stretch,
    among,
    form_key,
    joined,
    key_of,
    run_starts,
)
from readladder.indexer.index.interface import QueryVariant, SearchRequest, TopHits
from readladder.indexer.index.scoring import (
    MATCH_SHARES,
    LevelCurve,
    closeness,
    idf,
    level_steps,
    needed_weight,
    suffices,
)

_NONE = np.empty(0, np.intp)
_ALL_STEPS = range(8)
_FEW = 1000  # pages, up to which looking each one up beats adding up all of a term's postings

Terms = dict[Stretch, float]  # each one's boost


class ArraySearcher:
    def __init__(self, folder: Path, catalog: Catalog, levels: Array) -> None:
        self._postings = Postings(folder / "postings")
        self._catalog = catalog
        self._size = len(catalog)
        self._steps = level_steps(levels)
        self._factors = lru_cache(24)(partial(_factors, levels))

    def search(self, request: SearchRequest) -> TopHits:
        variants, excluded, sites, excluded_sites, curve, steps, depth, enough = request
        plain = len(variants) == enough == 1 and not (excluded or sites or excluded_sites)
        pages, scores = (plain and self._short(variants[0])) or self._matches(request)
        counts = np.bincount(self._steps[pages], None, 8).tolist()
        if curve or steps != _ALL_STEPS:
            scores *= self._factors(curve, steps)[pages]
        depth = min(depth, sum(counts[steps.start : steps.stop]))
        if not depth:
            return TopHits([], [], counts)
        if len(pages) > 2 * depth + 64:
            ordered, cut = scores.copy(), len(pages) - depth
            ordered.partition(cut)
            best = (scores >= ordered[cut]).nonzero()[0]
            pages, scores = pages[best], scores[best]
        order = (-scores).argsort(kind="stable")[:depth]
        return TopHits(pages[order].tolist(), scores[order].tolist(), counts)

    def _short(self, variant: QueryVariant) -> tuple[Array, Array] | None:
        """`_matches` for the usual query: a word or two, of which the rarer decides what matches.

        Its scores are added up along that word's postings, with no array the size of the domain.
        """
        stems, forms, pairs, phrases = variant
        if phrases or not 0 < len(stems) <= 2:
            return None
        find, posted, scores = self._postings.find, self._postings.pages, self._postings.scores
        rarer, lead, other = stems[0], find(key_of(stems[0])), (0, 0)
        if len(stems) == 2:
            other = find(key_of(stems[1]))
            if _length(other) < _length(lead):
                rarer, lead, other = stems[1], other, lead
        (start, end), (other_start, other_end) = lead, other
        if not end or end - start == other_end - other_start or (other_end and end - start > _FEW):
            return None

        pages, relevance = posted[start:end], scores[start:end].copy()
        if other_end:
            others = posted[other_start:other_end]
            at = others[:-1].searchsorted(pages)  # so that none is past the end
            added = scores[other_start:other_end][at]
            added[others[at] != pages] = 0
            relevance += added
        for terms, key in ((forms, form_key), (pairs, key_of)):
            for (first, second), boost in terms.items():
                if first != rarer and (terms is forms or second != rarer):
                    return None
                own_start, own_end = find(joined(key_of(first), key(second)))
                if own_end:
                    added = scores[own_start:own_end]
                    if boost != 1:
                        added = added * boost
                    if len(added) == len(pages):
                        relevance += added
                    else:
                        relevance[pages.searchsorted(posted[own_start:own_end])] += added
        return pages.astype(np.intp), relevance

    def _matches(self, request: SearchRequest) -> tuple[Array, Array]:
        """The pages that match, ascending, and their relevance."""
        looked_up = [(variant, *self._terms(variant)) for variant in request.variants]
        allowed = self._allowed(request)
        relaxing = [self._relaxing(variant, stems, allowed) for variant, stems, _ in looked_up]
        for share in MATCH_SHARES:
            each = [next(matches) for matches in relaxing]
            pages = each[0] if len(each) == 1 else _union(each)
            if suffices(len(pages), share, request.enough):
                break
        if len(each) == 1:
            return pages, self._relevance(pages, looked_up[0][2])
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
        stems.sort(key=_length)
        idfs = [idf(end - start, size) for start, end in stems]
        required = [self._postings.holding(phrase) for phrase in set(variant.phrases)]
        held = None
        for share in MATCH_SHARES:
            needed = needed_weight(idfs, share)
            if not stems:
                pages = _NONE if variant.stems else np.arange(size)
            elif idfs[0] >= needed > sum(idfs[1:]):  # the rarest stem decides alone
                pages = posted[stems[0][0] : stems[0][1]].astype(np.intp)
            else:
                if held is None:
                    held = np.zeros(size)
                    for (start, end), weight in zip(stems, idfs, strict=True):
                        np.add.at(held, posted[start:end], weight)
                pages = (held >= needed).nonzero()[0]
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


def _union(pages: list[Array]) -> Array:
    ordered = np.sort(np.concatenate([_NONE, *pages]))
    return ordered[run_starts(ordered)]


def _length(stretch: Stretch) -> int:
    return stretch[1] - stretch[0]


def _factors(levels: Array, curve: LevelCurve | None, steps: range) -> Array:
    """What multiplies each page's relevance: 0 where it may not be a hit."""
    at = level_steps(levels)
    allowed = (at >= steps.start) & (at < steps.stop)
    return np.asarray(allowed * (closeness(levels, curve) if curve else 1.0), np.float32)
