"""A concept's level: where a reader first meets it, sooner if it is familiar and later if not.

Think of a reader who works up through the corpus and reads about as many pages at every level.
A concept that many easy pages use is met at once. One stray mention on an easy page is likely to be
missed, and a rare concept may be met on any of its pages. A concept starts at the page by which
half of such readers have met it, and never leaves the steps from its easiest page to its hardest.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_array

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.scale import bounded, steps
from readladder.ranker.levels.iteration import Matrix
from readladder.text.frequency import zipf
from readladder.text.words import words

_READ = 100  # pages, at each level
_THIN = 10  # pages; a level with fewer is not read over and over
_BY_LANGUAGE = 0.5  # of familiarity, for each Zipf unit of a concept's name
_REACH = 0.5  # levels, by which familiarity may take a concept beyond where it is met
_HALF = 0.499  # of a step, and just within it


def commonness(concepts: Sequence[Concept], language: str) -> Array:
    """Each name's Zipf value in the language, which is a little under that of its rarest word."""
    parts = ([zipf(w, language) for w in words(each.name, language) if w] for each in concepts)
    return -np.log10([sum(10**-part for part in own) or 1.0 for own in parts])


def concept_levels(counts: Matrix, levels: Array, common: Array) -> Array:
    """Each concept's level from its pages' levels, or NaN if no rated page mentions it."""
    order = levels.argsort(kind="stable")[: np.count_nonzero(~np.isnan(levels))]
    # With the pages in order of difficulty, each column starts with its concept's easiest.
    columns, ascending = csc_array(counts[order]), levels[order].astype(float)
    found, used = np.full(columns.shape[1], np.nan), np.diff(columns.indptr) > 0
    if not used.any():
        return found
    columns = columns[:, used]
    firsts, pages = columns.indptr[:-1], np.diff(columns.indptr)
    at, chances = ascending[columns.indices], _chances_of_reading(ascending)[columns.indices]

    def shares(weights: Array) -> Array:
        return np.asarray(weights / np.add.reduceat(weights, firsts).repeat(pages))

    noticed = chances * np.log1p(columns.data)
    before = noticed.cumsum() - noticed
    first = shares(np.exp(before[firsts].repeat(pages) - before) * -np.expm1(-noticed))
    mean, usual = (np.add.reduceat(each * at, firsts) for each in (first, shares(chances)))
    median = at[first.cumsum().round(6).searchsorted(np.arange(len(firsts)) + 0.5)]

    # A page that says it once takes it for granted. One that repeats it is explaining it.
    granted = np.add.reduceat(1 / columns.data, firsts)
    familiarity = np.log(granted) + _BY_LANGUAGE * common[used]
    move = _dealt_out(mean, mean - familiarity) - median
    lowest = np.maximum(median - _REACH, steps(at[firsts]) - _HALF)
    highest = np.minimum(np.maximum(median, usual) + _REACH, steps(at[firsts + pages - 1]) + _HALF)
    room = np.where(move > 0, highest - median, median - lowest).clip(1e-6)
    found[used] = bounded(median + room * np.tanh(move / room))
    return found


def _chances_of_reading(ascending: Array) -> Array:
    beside = ascending.searchsorted(ascending + 0.5) - ascending.searchsorted(ascending - 0.5)
    return np.asarray(_READ / (beside + _THIN))


def _dealt_out(levels: Array, priority: Array) -> Array:
    """The same levels, shared out in order of `priority`, so that no rung is left empty."""
    # Rounded, so that the order in which sums were taken breaks no tie.
    _, place, ties = np.unique(priority.round(6), return_inverse=True, return_counts=True)
    return np.asarray((np.add.reduceat(np.sort(levels), ties.cumsum() - ties) / ties)[place])


def hardest_concepts(counts: Matrix, levels: Array) -> Array:
    """For each page, the level of its hardest concept, or NaN if none has one."""
    found, has = np.full(counts.shape[0], np.nan, np.float32), np.diff(counts.indptr) > 0
    found[has] = np.fmax.reduceat(levels[counts.indices], counts.indptr[:-1][has])
    return found
