"""What matches and how it scores: the definitions that every text index follows.

score = relevance * closeness(level)
relevance = the sum over a variant's terms of boost * idf * saturation
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array

K1, B = 1.2, 0.75

ZONE_WEIGHTS = (4, 2, 1)
"""By Zone: how many times a word counts, in a term's frequency and in its page's length.

They are whole, so plain BM25 over a field that repeats the title and the headings is the same.
"""

MATCH_SHARES = (0.5, 0.25, 0.125, 0.0)
"""A match holds more than a share of the query's IDF weight: the first share that `suffices`.

Phrases, exclusions and sites apply before that choice, and the level after it.
"""


class LevelCurve(NamedTuple):
    """A lopsided bell around the reader's level, standing on a floor."""

    level: float
    easier_width: float
    harder_width: float
    floor: float  # so a page with less than this share of another's relevance never passes it
    unrated: float


def idf(pages_with_term: int, pages: int) -> float:
    """Lucene's inverse document frequency, which is never negative."""
    return math.log(1 + (pages - pages_with_term + 0.5) / (pages_with_term + 0.5))


def length_norms(lengths: Array) -> Array:
    """For each page, the frequency at which a term earns half of what it can."""
    average = lengths.mean() if lengths.any() else 1.0
    return np.asarray(K1 * (1 - B + B * lengths / average))


def saturation(frequencies: Array, norms: Array) -> Array:
    return np.asarray(frequencies / (frequencies + norms))


def needed_weight(idfs: Iterable[float], share: float) -> float:
    """What the IDFs of a page's stems must add up to. Leave out stems that no page has."""
    return share * sum(idfs) + 1e-9  # half is not most


def suffices(matches: int, share: float, enough: int) -> bool:
    """Whether to stop relaxing. Any one word makes a match only where nothing else does."""
    return matches >= (enough if share > MATCH_SHARES[-2] else 1)


def closeness(levels: Array, curve: LevelCurve) -> Array:
    excess = levels.astype(np.float64) - curve.level
    width = np.where(excess > 0, curve.harder_width, curve.easier_width)
    bell = np.exp(-0.5 * (excess / width) ** 2)
    return np.where(np.isnan(levels), curve.unrated, curve.floor + (1 - curve.floor) * bell)
