"""A concept's level: where a reader first meets it.

That is on its easiest pages, above all those that explain it. Easy pages between them use every
basic idea, so they can't tell which comes first. Among such concepts, one that many pages take
for granted, mentioning it without dwelling on it, comes before one that they stop to explain.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.scale import bounded
from readladder.indexer.concepts.mentions import Mentions, treatments_of
from readladder.ranker.levels.anchored import soft_mean
from readladder.ranker.levels.iteration import Matrix
from readladder.text.frequency import zipf
from readladder.text.words import words

MOST_ABOVE = 1.0  # levels above its easiest pages: rarity can't make an easy concept hard
_EASIEST_PAGES = 3
_TO_EASIEST = -3.0
_EXPLAINED = 0.25  # the share of the pages that explain it, beside the very easiest
_USUAL_DWELLING = 0.5  # the mean log of a concept's mentions on its pages
_PASSING_POWER = 3.0
_MANY_SHARE, _MANY_PAGES = 0.03, 20  # "many pages" is this share of the corpus, or this many
_USUAL_ZIPF, _PER_ZIPF = 3.5, 0.3
_PER_FAMILIARITY = 2.2  # levels
_BASIC, _LEAST_PULL = 4.0, 0.15  # Above this level, a concept's own pages have the say.


def concept_scores_of(
    mentions: Mentions, scores: Array, concepts: Sequence[Concept], language: str
) -> Array:
    """Each concept's score, or NaN if no rated page mentions it."""
    scores = np.maximum(scores, bounded(scores))  # Nothing is met before the first level.
    explained = soft_mean(treatments_of(mentions).T, scores, _TO_EASIEST)
    order = scores.argsort()[: np.count_nonzero(~np.isnan(scores))]
    # With the pages in order of difficulty, each column starts with its concept's easiest.
    columns = sparse.csc_array(mentions.counts[order])
    met = (1 - _EXPLAINED) * _easiest(columns, scores[order]) + _EXPLAINED * explained

    many = max(_MANY_SHARE * len(order), _MANY_PAGES)
    familiarity = np.log1p(_taken_for_granted(columns) / many)
    if language == "en":
        known = np.flatnonzero(~np.isnan(met)).tolist()
        everyday = np.array([_commonness(concepts[number]) for number in known])
        familiarity[known] += _PER_ZIPF * (everyday - _USUAL_ZIPF)
    pull = _LEAST_PULL + (1 - _LEAST_PULL) * (1 - np.tanh(met - _BASIC)) / 2
    priority = met + pull * (MOST_ABOVE - _PER_FAMILIARITY * np.maximum(familiarity, 0))
    return np.asarray(np.minimum(_quantile_mapped(met, priority), met + MOST_ABOVE))


def _quantile_mapped(met: Array, priority: Array) -> Array:
    """The values of `met`, reassigned so that they rise with `priority`.

    Familiarity thus reorders concepts, but puts none below the corpus's easiest pages.
    """
    known, dealt = ~np.isnan(met), met.copy()
    if known.any():
        # Rounded, so that the order in which sums were taken breaks no tie.
        _, place, ties = np.unique(
            priority[known].round(6), return_inverse=True, return_counts=True
        )
        dealt[known] = (np.add.reduceat(np.sort(met[known]), ties.cumsum() - ties) / ties)[place]
    return dealt


def _easiest(columns: Matrix, ascending: Array) -> Array:
    pages, sums = np.diff(columns.indptr), np.zeros(columns.shape[1])
    for place in range(_EASIEST_PAGES):
        has = pages > place
        sums[has] += ascending[columns.indices[columns.indptr[:-1][has] + place]]
    return np.asarray(sums / np.where(pages, np.minimum(pages, _EASIEST_PAGES), np.nan))


def _taken_for_granted(columns: Matrix) -> Array:
    """Each concept's pages, counted for less where they dwell on it and for more where not."""
    pages = np.diff(columns.indptr)
    sums = np.zeros(len(pages))
    sums[pages > 0] = np.add.reduceat(np.log(columns.data), columns.indptr[:-1][pages > 0])
    # Three ordinary pages are added, since one or two say little of a habit.
    dwelling = (sums + 3 * _USUAL_DWELLING) / (pages + 3)
    return np.asarray(pages * np.exp(_PASSING_POWER * (_USUAL_DWELLING - dwelling)))


def _commonness(concept: Concept) -> float:
    """The name's frequency in English, which is a little under that of its rarest word."""
    parts = [zipf(word.removesuffix("'s"), "en") for word in words(concept.name, "en") if word]
    return -float(np.log10(sum(10**-part for part in parts))) if parts else _USUAL_ZIPF
