"""A concept's level: where a reader first meets it, sooner if it is familiar and later if not.

Think of a reader who works up through the corpus and reads about as many pages at every level.
A concept that many easy pages use is met at once. One stray mention on an easy page is likely to be
missed, and a rare concept may be met on any of its pages. A concept starts at the page by which
half of such readers have met it, and never leaves the steps from its easiest page to its hardest.
A short course at one level is the exception: there, the order of teaching says more than the pages.
"""

from collections.abc import Sequence
from typing import NamedTuple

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
_STRAY = 0.05  # Half of the readers never meet a concept within less than this share of its use.
_TAUGHT = 10  # mentions on a page, which is then no stray
_BY_LANGUAGE = 0.5  # of familiarity, for each Zipf unit of a concept's name
_BY_LATENESS = 1.0  # levels, from the start of a course to its end
_REACH = 0.5  # levels, by which familiarity may take a concept beyond where it is met
_HALF = 0.499  # of a step, and just within it
SHORT_COURSE = 40  # pages
_EVEN = 0.9, 1.3  # standard deviations of its pages' levels: all noise, and too much for noise


class Courses(NamedTuple):
    """What the sources that teach in an order say of concepts."""

    order: Array  # each page's course, or -1, and its place there
    lateness: Array  # how late they first use each concept, from -0.5 to 0.5
    introduced: Array  # each concept's page, plus the share of that page that comes before it


def commonness(concepts: Sequence[Concept], language: str) -> Array:
    """Each name's Zipf value in the language, which is a little under that of its rarest word."""
    parts = ([zipf(w, language) for w in words(each.name, language) if w] for each in concepts)
    return -np.log10([sum(10**-part for part in own) or 1.0 for own in parts])


def concept_levels(
    counts: Matrix, levels: Array, common: Array, courses: Courses | None = None
) -> Array:
    """Each concept's level from its pages' levels, or NaN if no rated page mentions it."""
    order = levels.argsort(kind="stable")[: np.count_nonzero(~np.isnan(levels))]
    # With the pages in order of difficulty, each column starts with its concept's easiest.
    columns, ascending = csc_array(counts[order]), levels[order].astype(float)
    found, used = np.full(columns.shape[1], np.nan), np.diff(columns.indptr) > 0
    if not used.any():
        return found
    columns = columns[:, used]
    at, chances = ascending[columns.indices], _chances_of_reading(ascending)[columns.indices]
    own = _Runs(columns.indptr)

    meetings = _first_meetings(chances * np.log1p(columns.data), own)
    expected, usual = own.sums(meetings * at), own.sums(own.shares(chances) * at)
    halves = np.arange(len(expected)) + 0.5  # Each concept's meetings add up to 1.
    met = at[meetings.cumsum().round(6).searchsorted(halves)]
    taught = np.where(columns.data >= _TAUGHT, at, np.inf)
    met = np.minimum(met, np.minimum.reduceat(taught, own.bounds[:-1]))

    # A page that says it once takes it for granted. One that repeats it is explaining it.
    familiarity = np.log(own.sums(1 / columns.data)) + _BY_LANGUAGE * common[used]
    if courses:
        familiarity -= _BY_LATENESS * courses.lateness[used]
    # Between a few easy pages and many hard ones, the mean is a level that has none.
    move = _reassigned_by_rank(np.minimum(expected, met + _REACH), expected - familiarity) - met
    easiest, hardest = steps(at[own.bounds[:-1]]), steps(at[own.bounds[1:] - 1])
    lowest = np.maximum(met - _REACH, easiest - _HALF)
    highest = np.minimum(np.maximum(met, usual) + _REACH, hardest + _HALF)
    # It nears its limit without reaching it, so that concepts keep their order there.
    room = np.where(move > 0, highest - met, met - lowest).clip(1e-6)
    found[used] = bounded(met + room * np.tanh(move / room))
    return _in_teaching_order(found, counts, levels, courses) if courses else found


def _in_teaching_order(found: Array, counts: Matrix, levels: Array, courses: Courses) -> Array:
    """A short, even course's concepts stand on a rising line, as far as their pages are its own."""
    (course_of, places), (down, pages) = courses.order, np.modf(courses.introduced)
    pages, uses = pages.astype(int), counts.astype(bool).astype(float)
    course_of = np.where(np.isnan(levels), -1, course_of)
    sizes, everywhere = np.bincount(course_of + 1)[1:], uses.sum(axis=0).clip(1)
    for course in np.flatnonzero((sizes > 2) & (sizes <= SHORT_COURSE)):
        own, taught = np.flatnonzero(course_of == course), course_of[pages] == course
        middle, length = places[own].mean(), np.ptp(places[own]) + 1
        rise = max(np.polyfit((places[own] - middle) / length, levels[own], 1)[0], _BY_LATENESS)
        line = levels[own].mean() + rise * (places[pages] + down - 0.5 - middle) / length
        trust = np.interp(levels[own].std(), _EVEN, (1, 0)) * uses[own].sum(axis=0) / everywhere
        found = np.where(taught, found + trust * (bounded(line) - found), found)
    return found


class _Runs(NamedTuple):
    """Which entries of an array belong to each concept. None has no entry."""

    bounds: Array

    def sums(self, values: Array) -> Array:
        return np.asarray(np.add.reduceat(values, self.bounds[:-1]))

    def spread(self, of_concepts: Array) -> Array:
        return of_concepts.repeat(np.diff(self.bounds))

    def shares(self, values: Array) -> Array:
        return np.asarray(values / self.spread(self.sums(values)))


def _first_meetings(exposure: Array, own: _Runs) -> Array:
    """For a concept's pages, from the easiest, the share of readers who first meet it on each."""
    exposure = np.minimum(exposure, own.shares(exposure) * np.log(2) / _STRAY)
    before = exposure.cumsum() - exposure
    unmet = np.exp(own.spread(before[own.bounds[:-1]]) - before)
    return own.shares(unmet * -np.expm1(-exposure))


def _chances_of_reading(ascending: Array) -> Array:
    beside = ascending.searchsorted(ascending + 0.5) - ascending.searchsorted(ascending - 0.5)
    return np.asarray(_READ / (beside + _THIN))


def _reassigned_by_rank(levels: Array, priority: Array) -> Array:
    """The same levels, sorted by `priority`: quantile mapping, which leaves no step empty."""
    # Rounded, so that the order in which sums were taken breaks no tie.
    _, place, ties = np.unique(priority.round(6), return_inverse=True, return_counts=True)
    return np.asarray((np.add.reduceat(np.sort(levels), ties.cumsum() - ties) / ties)[place])


def hardest_concepts(counts: Matrix, levels: Array) -> Array:
    """For each page, the level of its hardest concept, or NaN if none has one."""
    found, has = np.full(counts.shape[0], np.nan, np.float32), np.diff(counts.indptr) > 0
    found[has] = np.fmax.reduceat(levels[counts.indices], counts.indptr[:-1][has])
    return found
