"""How well scores agree with labels, by the measures of Zhao & Kan's section 4.1.

Higher is harder in both. A page with a NaN score is unrated, and each measure says what it does
with one. A measure that has nothing to measure is NaN.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from readladder.core.arrays import Array, ranks

Measure = Callable[[Array, Array], float]

GAP = 0.5  # labels closer than this can't be told apart (4.1)


def pairwise_accuracy(truth: ArrayLike, scores: ArrayLike, gap: float = GAP) -> float:
    """The share of pairs, of those labelled at least `gap` apart, that the scores put in order.

    A tie counts half, and so does a pair with an unrated page: declining to rate earns a coin toss.
    """
    truth, scores = _floats(truth), _floats(scores)
    pairs = qualified_pairs(truth, gap)
    if not pairs:
        return math.nan
    rated = ~np.isnan(scores)
    order = truth[rated].argsort()
    ranks = np.unique(scores[rated][order], return_inverse=True)[1]
    return 0.5 + _lead(ranks, _easier(truth[rated][order], gap)) / (2 * pairs)


def qualified_pairs(truth: ArrayLike, gap: float = GAP) -> int:
    """How many pairs `pairwise_accuracy` judges."""
    return int(_easier(np.sort(_floats(truth)), gap).sum())


def spearman(truth: ArrayLike, scores: ArrayLike) -> float:
    """Spearman's rho. An unrated page takes the middle rank, where it neither helps nor harms."""
    truth, scores = _floats(truth), _floats(scores)
    rated = ~np.isnan(scores)
    given, found = ranks(truth) - (len(truth) + 1) / 2, np.zeros(len(scores))
    found[rated] = ranks(scores[rated]) - (rated.sum() + 1) / 2
    spread = math.sqrt((given @ given) * (found @ found))
    return float(given @ found) / spread if spread else math.nan


def mean_error(truth: ArrayLike, levels: ArrayLike) -> float:
    """The mean distance in levels, over the rated pages. Both must be on the scale of 1 to 7."""
    errors = np.abs(_floats(truth) - _floats(levels))
    errors = errors[~np.isnan(errors)]
    return float(errors.mean()) if len(errors) else math.nan


def bootstrap(
    measure: Measure,
    truth: ArrayLike,
    scores: ArrayLike,
    groups: ArrayLike | None = None,
    resamples: int = 200,
    seed: int = 0,
) -> tuple[float, float]:
    """A 95% percentile interval. Pages that share a group are drawn together."""
    truth, scores = _floats(truth), _floats(scores)
    names, group_of = np.unique(
        np.arange(len(truth)) if groups is None else np.asarray(groups), return_inverse=True
    )
    random = np.random.default_rng(seed)
    values = np.empty(resamples)
    for resample in range(resamples):
        draws = np.bincount(random.integers(len(names), size=len(names)), minlength=len(names))
        drawn = np.repeat(np.arange(len(truth)), draws[group_of])
        values[resample] = measure(truth[drawn], scores[drawn])
    values = values[~np.isnan(values)]
    if not len(values):
        return math.nan, math.nan
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)


def defined(figure: float) -> float | None:
    """A figure as it is reported: None where there was nothing to measure."""
    return None if math.isnan(figure) else round(float(figure), 4)


def _floats(values: ArrayLike) -> Array:
    return np.asarray(values, np.float64)


def _easier(ascending: Array, gap: float) -> Array:
    """For each of these sorted labels, how many are lower by `gap` or more."""
    slack = 1e-9  # 2.3 - 1.8 is just under 0.5 in binary
    by_gap = ascending.searchsorted(ascending - gap + slack, side="right")
    return np.asarray(np.minimum(by_gap, ascending.searchsorted(ascending)))


def _lead(ranks: Array, easier: Array) -> int:
    """Pairs in order less pairs out of order, where page i meets the first `easier[i]` pages.

    Such a prefix is a row of aligned blocks, one for each bit of its length. So each block size
    takes one sort and two searches, and no pair is ever listed.
    """
    size, lead = len(ranks), 0
    for bit in range(size.bit_length()):
        asking = (easier >> bit) & 1 == 1
        if not asking.any():
            continue
        keys = np.sort((np.arange(size) >> bit) * size + ranks)
        block = (easier[asking] >> bit) - 1
        wanted = block * size + ranks[asking]
        below = keys.searchsorted(wanted) - (block << bit)
        above = ((block + 1) << bit) - keys.searchsorted(wanted, side="right")
        lead += int(below.sum() - above.sum())
    return lead
