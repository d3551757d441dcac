"""A concept's level: where a reader first meets it.

Its step is that of its easiest page, so there is always something to read at it. Within a step,
a concept comes earlier the easier that page is, and the more pages take it for granted.
"""

import numpy as np
from scipy.sparse import csc_array

from readladder.core.arrays import Array
from readladder.core.scale import EASIEST, HARDEST, steps
from readladder.ranker.levels.iteration import Matrix

_STRAY = 0.01  # of its mentions; so few on easy pages may well have another sense
_BY_PAGE = 0.25  # the say of that page's own level, within the step
_FAMILIAR = 0.02  # the share of the pages that, by one mention each, make a concept half familiar


def concept_levels(counts: Matrix, levels: Array) -> Array:
    """Each concept's level from its pages' levels, or NaN if no rated page mentions it."""
    order = levels.argsort()[: np.count_nonzero(~np.isnan(levels))]
    # With the pages in order of difficulty, each column starts with its concept's easiest.
    columns = csc_array(counts[order])
    used = np.diff(columns.indptr) > 0
    firsts = columns.indptr[:-1][used]
    so_far = np.r_[0, columns.data.cumsum()]
    totals = np.diff(so_far[columns.indptr])[used]
    met = so_far.searchsorted(so_far[firsts] + _STRAY * totals) - 1
    easiest = levels[order[columns.indices[met]]].astype(float)
    # A page that says it once takes it for granted. One that repeats it is explaining it.
    in_passing = np.add.reduceat(1 / columns.data, firsts)
    strangeness = 1 / (1 + in_passing / (_FAMILIAR * len(order)))
    low, high = (np.clip(steps(easiest) + half, EASIEST, HARDEST) for half in (-0.5, 0.5))
    found = np.full(len(used), np.nan)
    found[used] = _BY_PAGE * easiest + (1 - _BY_PAGE) * (low + strangeness * (high - low))
    return found


def hardest_concepts(counts: Matrix, levels: Array) -> Array:
    """For each page, the level of its hardest concept, or NaN if none has one."""
    found, has = np.full(counts.shape[0], np.nan, np.float32), np.diff(counts.indptr) > 0
    found[has] = np.fmax.reduceat(levels[counts.indices], counts.indptr[:-1][has])
    return found
