"""A concept's level: where a reader first meets it.

That is on its easiest pages, unless the corpus takes it for granted. A concept that many pages
mention in passing, and few stop to explain, was met before any of them.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from crawler.concept import Concept
from indexer.arrays import Array
from indexer.tokens import words
from ranker.levels.anchored import Matrix
from ranker.levels.features import zipf

EASIEST_PAGES = 3
MOST_ABOVE, MOST_BELOW = 0.5, 3.0  # levels from those pages; rarity can't make a concept hard
_USUAL_DWELLING = 0.5  # the mean log of a concept's mentions on its pages
_PASSING_POWER = 3.0
_MANY_SHARE, _MANY_PAGES = 0.01, 10  # "many pages" is this share of the corpus, or this many
_USUAL_ZIPF, _PER_ZIPF = 3.5, 0.3


def first_met(counts: Matrix, scores: Array, concepts: Sequence[Concept], language: str) -> Array:
    """Each concept's score, or NaN if no rated page mentions it."""
    rated = np.flatnonzero(~np.isnan(scores))
    order = rated[scores[rated].argsort()]
    # With the pages in order of difficulty, each column starts with its concept's easiest.
    columns = sparse.csc_array(counts[order])
    pages = np.diff(columns.indptr)
    easiest = np.zeros(len(pages))
    for place in range(EASIEST_PAGES):
        has = pages > place
        easiest[has] += scores[order[columns.indices[columns.indptr[:-1][has] + place]]]
    easiest /= np.where(pages, np.minimum(pages, EASIEST_PAGES), np.nan)

    many = max(_MANY_SHARE * len(rated), _MANY_PAGES)
    earlier = np.log1p(_taken_for_granted(columns) / many)
    if language == "en":
        met = np.flatnonzero(pages)
        everyday = np.array([_commonness(concepts[number]) for number in met])
        earlier[met] += _PER_ZIPF * (everyday - _USUAL_ZIPF)
    span = MOST_ABOVE + MOST_BELOW
    earlier = np.where(earlier > 0, span * np.tanh(earlier / span), 0)
    return np.asarray(easiest + MOST_ABOVE - earlier)


def _taken_for_granted(columns: Matrix) -> Array:
    """Each concept's pages, counted for less where they dwell on it and for more where not."""
    pages = np.diff(columns.indptr)
    logs = np.log(columns.data, dtype=np.float32)
    sums = np.array([logs[start:end].sum(dtype=float) for start, end in pairwise(columns.indptr)])
    # Three ordinary pages are added, since one or two say little of a habit.
    dwelling = (sums + 3 * _USUAL_DWELLING) / (pages + 3)
    return np.asarray(pages * np.exp(_PASSING_POWER * (_USUAL_DWELLING - dwelling)))


def _commonness(concept: Concept) -> float:
    """Zipf frequency of the name, which is a little under that of its rarest word."""
    parts = [zipf(word) for word in words(concept.name, "en") if word]
    return -float(np.log10(sum(10**-part for part in parts))) if parts else _USUAL_ZIPF
