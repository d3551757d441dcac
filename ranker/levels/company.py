"""Steadying a page's score by its company: its nearest pages by meaning, and its book or site.

Part of a page's score is chance: an example, a list of names, a run of short sentences. Company
evens that out, but only as far as the corpus shows, without labels, that company agrees.
"""

from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from readladder.core.arrays import Array
from readladder.core.tasks import batched
from readladder.indexer.catalog.pages import Catalog

NEIGHBOURS = 8
_POOL = 4096  # Neighbours are sought among the first pages, which are a fair sample of them all.
_BATCH = 512  # pages
_FEWEST_PAGES = 40  # With fewer, the nearest pages are not near.
_NEIGHBOURS_PULL = 0.8
# The correlations of pages with their neighbours between which that pull rises from nothing.
# Topics alone give the lower one, where each is written about at every level.
_AGREEMENT = 0.4, 0.65
_SOURCE_PULL = 0.85
_SOURCES_DIFFER = 0.02, 0.2  # the same, for the share of the variance that lies between sources
_BOOK, _MIXED = 0.75, 0.95  # the standard deviations, in levels, of one book and of a mixed site
_USUAL_PAGES = 4  # A source's spread is judged as if it also had so many pages of a usual book.
_FAR = 2.3  # levels; a page that is much further from its company is no chance, and stays put


@dataclass(frozen=True)
class Company:
    sources: Array  # for each page, a number for its book, site or folder; -1 if it has none
    meanings: Array | None = None  # for each page, a unit vector


def sources_of(catalog: Catalog) -> Array:
    """A number for each page's source or, for a local file that has none, for its folder."""
    sources = np.array(catalog.source_of)
    folders: dict[PurePath, int] = {}
    if len(sources) and not catalog.sources[0]:
        for number in np.flatnonzero(sources == 0).tolist():
            head = catalog.head(number)
            unused = len(catalog.sources) + len(folders)
            sources[number] = (
                folders.setdefault(PurePath(head.id).parent, unused) if head.path else -1
            )
    return sources


def smoothed(scores: Array, company: Company) -> tuple[Array, Array]:
    """The scores shrunk towards their neighbours' and source's, and how strongly, from 0 to 1."""
    scores, loose = scores.copy(), np.ones(len(scores))
    rated = ~np.isnan(scores)
    if company.meanings is not None:
        known = np.flatnonzero(rated & company.meanings.any(axis=1))
        if len(known) >= _FEWEST_PAGES:
            scores[known], pull = _by_neighbours(scores[known], _nearest(company.meanings, known))
            loose[known] *= 1 - pull / 2  # Neighbours share much of a page's own error.
    known = np.flatnonzero(rated & (company.sources >= 0))
    scores[known], pull = _by_source(scores[known], company.sources[known])
    loose[known] *= 1 - pull
    return scores, 1 - loose


def _nearest(meanings: Array, pages: Array) -> Array:
    """For each of these pages, the places among them of its nearest others."""
    pool, found = meanings[pages[:_POOL]].T, []
    for batch in map(np.array, batched(range(len(pages)), _BATCH)):
        likeness = meanings[pages[batch]] @ pool
        in_pool = batch[batch < _POOL]
        likeness[in_pool - batch[0], in_pool] = -np.inf
        found.append(likeness.argpartition(-NEIGHBOURS)[:, -NEIGHBOURS:].copy())
    return np.concatenate(found)


def _by_neighbours(scores: Array, nearest: Array) -> tuple[Array, Array]:
    others = scores[nearest]
    if min(scores.std(), others.mean(axis=1).std()) < 1e-6:
        return scores, np.zeros(len(scores))
    agreement = np.corrcoef(scores, others.mean(axis=1))[0, 1] - 1 / np.sqrt(len(scores))
    gaps = others - scores[:, None]
    weights = _nearness(gaps)
    weights *= np.interp(agreement, _AGREEMENT, (0, _NEIGHBOURS_PULL)) / (
        weights.sum(axis=1, keepdims=True) + 1
    )
    return scores + (weights * gaps).sum(axis=1), weights.sum(axis=1)


def _by_source(scores: Array, sources: Array) -> tuple[Array, Array]:
    _, source_of, sizes = np.unique(sources, return_inverse=True, return_counts=True)
    if not 1 < len(sizes) < len(scores) or scores.std() < 1e-6:
        return scores, np.zeros(len(scores))
    gaps = (np.bincount(source_of, scores) / sizes)[source_of] - scores
    squares = np.bincount(source_of, gaps**2)
    between = 1 - squares.sum() / (len(scores) - len(sizes)) / scores.var(ddof=1)
    spreads = np.sqrt((squares + _USUAL_PAGES * _BOOK**2) / (sizes - 1 + _USUAL_PAGES))
    pulls = np.interp(between, _SOURCES_DIFFER, (0, _SOURCE_PULL))
    pulls *= np.interp(spreads, (_BOOK, _MIXED), (1, 0))
    # A few pages can lie close together by chance, and say little of their source.
    pull = (pulls * (sizes - 1) / (sizes + 1))[source_of] * _nearness(gaps)
    return scores + pull * gaps, pull


def _nearness(gaps: Array) -> Array:
    return np.asarray(np.exp(-((gaps / _FAR) ** 4)))
