"""What the operator's pins say of the pages that have none of their own."""

from collections.abc import Sequence

import numpy as np

from readladder.core.arrays import Array
from readladder.core.scale import EASIEST, HARDEST, bounded
from readladder.ranker.levels.table import GroupPin

FEWEST = 3  # One or two pins correct their own pages; they are no evidence about the rest.
_NOISE = 0.8  # how far a page's level strays from the truth, in levels
_SHIFT_DOUBT = 1.0  # how far a whole domain may be off, in levels
_STRETCH_DOUBT = 0.4
_LEAST_STRETCH = 0.25  # Pins that contradict the order flatten it, but never reverse it.
_REWEIGHTINGS = 10
_END = 0.04  # A mean can only near 1 or 7, since pages that reached them would lose their order.
_FURTHEST, _HALVINGS = 40.0, 30


def domain_recalibration(estimated: Array, pinned: Array, sources: Array) -> tuple[float, float]:
    """The `recalibration` of a domain, in which all the pins of one source count as one.

    They may only tell how that source is written. A pin whose source is -1 stands alone.
    """
    known = np.flatnonzero(~np.isnan(estimated + pinned))
    apart = np.where(sources[known] < 0, -1 - known, sources[known])
    _, witness, sizes = np.unique(apart, return_inverse=True, return_counts=True)
    return recalibration(*(np.bincount(witness, x[known]) / sizes for x in (estimated, pinned)))


def by_source_pins(scores: Array, pinned: Array, sources: Array) -> Array:
    """The scores, with those of each source recalibrated by the pins on its own pages."""
    scores = scores.copy()
    numbers, counts = np.unique(sources[~np.isnan(pinned) & (sources >= 0)], return_counts=True)
    for source in numbers[counts >= FEWEST]:
        pages = sources == source
        shift, stretch = recalibration(scores[pages], pinned[pages])
        scores[pages] = shift + stretch * scores[pages]
    return scores


def by_group_pins(scores: Array, pinned: Array, groups: Sequence[GroupPin]) -> tuple[Array, ...]:
    """The scores, shifted so that each group has its level on average; each page's group's level;
    and that level again for the pages that take it exactly, being unrated or alone in their group.

    A page with a pin of its own is in no group.
    """
    group_of = np.full(len(scores), -1)
    for number, group in enumerate(groups):
        group_of[np.asarray(group.pages, int)] = number
    group_of[~np.isnan(pinned)] = -1
    given = np.array([*(group.level for group in groups), np.nan])
    members = (group_of >= 0) & ~np.isnan(scores)
    own, of = scores[members], group_of[members]
    sizes = np.bincount(of, minlength=len(given))
    totals = sizes * given.clip(EASIEST + _END, HARDEST - _END)
    shifts = np.zeros(len(given))
    for step in _FURTHEST / 2 ** np.arange(1, _HALVINGS):
        too_low = np.bincount(of, bounded(own + shifts[of]), len(given)) < totals
        shifts += np.where(too_low, step, -step)
    exact = np.where(members & (sizes[group_of] > 1), np.nan, given[group_of])
    return np.where(members, scores + shifts[group_of], scores), given[group_of], exact


def recalibration(estimated: Array, pinned: Array) -> tuple[float, float]:
    """The shift and the stretch that take scores to their pins. NaN in either is skipped.

    It is a Bayesian line fit whose prior is to change nothing. Its errors have Student's heavy
    tails, so that one page that was badly misjudged doesn't drag the domain along.
    """
    known = ~np.isnan(estimated + pinned)
    estimated, pinned = estimated[known], pinned[known]
    if len(pinned) < FEWEST:
        return 0.0, 1.0
    centre = estimated.mean()
    design = np.column_stack([np.ones(len(pinned)), estimated - centre])
    prior = np.diag([(_NOISE / _SHIFT_DOUBT) ** 2, (_NOISE / _STRETCH_DOUBT) ** 2])
    change = np.array([np.median(pinned - bounded(estimated)), 0])
    for _ in range(_REWEIGHTINGS):
        # Misses are taken on the scale that the operator sees: 7 fits any score far above it.
        misses = pinned - bounded(estimated + design @ change)
        gaps = design @ change + misses
        trust = 5 / (4 + (misses / _NOISE) ** 2)
        weighted = design.T * trust
        change = np.linalg.solve(weighted @ design + prior, weighted @ gaps)
    stretch = max(1 + change[1], _LEAST_STRETCH)
    return float(centre + change[0] - stretch * centre), float(stretch)
