"""Smoothing a page's score towards its book or site, without closing the gap between twins.

Part of a page's score is chance: an example, a list of names, a run of short sentences. Its source
evens that out, but only as far as the corpus shows, without labels, that sources agree.
"""

from pathlib import PurePath

import numpy as np

from readladder.core.arrays import Array
from readladder.core.scale import bounded
from readladder.indexer.catalog.pages import Catalog
from readladder.ranker.alike import Alike

_PULL = 0.9
# The shares of the variance that lie between sources, over which that pull rises from nothing
_SOURCES_DIFFER = 0.02, 0.2
_BOOK, _MIXED = 0.8, 1.0  # the standard deviations, in levels, of one book and of a mixed site
_USUAL_PAGES = 4  # A source's spread is judged as if it also had so many pages of a usual book.
_FAR = 2.3  # levels; a page that is much further from its source is no chance, and stays put
# Two parts of one book seldom differ by a level while sharing most of their keywords. The less
# two pages share, the further apart they must be to count as twins.
_TWINS_LIKENESS, _TWINS_GAP = (0.5, 0.9), (2.0, 0.3)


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


def smoothed(scores: Array, sources: Array) -> tuple[Array, Array]:
    """The scores shrunk towards their source's, and how strongly, from 0 to 1. -1 is no source."""
    scores, pulls = scores.copy(), np.zeros(len(scores))
    known = np.flatnonzero(~np.isnan(scores) & (sources >= 0))
    scores[known], pulls[known] = _by_source(scores[known], sources[known])
    return scores, pulls


def narrowed_twins(own: Array, moved: Array, alike: Alike) -> Array:
    """For each page, whether it is one of two twins that are nearer in `moved` than in `own`.

    Twins tell one thing at two levels. They share their concepts and often their folder, so
    whatever goes by those would take the difference for chance.
    """
    pages, others, likeness, *_ = alike.nearest()
    gaps = own[pages] - own[others]
    twins = abs(gaps) >= np.interp(likeness, _TWINS_LIKENESS, _TWINS_GAP, left=np.inf)
    before, after = (bounded(each[pages]) - bounded(each[others]) for each in (own, moved))
    twins &= np.sign(gaps) * after < abs(before)
    return np.isin(np.arange(len(own)), (pages[twins], others[twins]))


def _by_source(scores: Array, sources: Array) -> tuple[Array, Array]:
    _, source_of, sizes = np.unique(sources, return_inverse=True, return_counts=True)
    if not 1 < len(sizes) < len(scores) or scores.std() < 1e-6:
        return scores, np.zeros(len(scores))
    gaps = (np.bincount(source_of, scores) / sizes)[source_of] - scores
    squares = np.bincount(source_of, gaps**2)
    between = 1 - squares.sum() / (len(scores) - len(sizes)) / scores.var(ddof=1)
    spreads = np.sqrt((squares + _USUAL_PAGES * _BOOK**2) / (sizes - 1 + _USUAL_PAGES))
    pulls = np.interp(between, _SOURCES_DIFFER, (0, _PULL))
    pulls *= np.interp(spreads, (_BOOK, _MIXED), (1, 0))
    # A few pages can lie close together by chance, and say little of their source.
    pull = (pulls * (sizes - 1) / (sizes + 1))[source_of] * np.exp(-((gaps / _FAR) ** 4))
    return scores + pull * gaps, pull
