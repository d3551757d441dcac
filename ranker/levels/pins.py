"""Recalibrating a domain's levels from a few pinned ones."""

import numpy as np

from readladder.core.arrays import Array
from readladder.core.scale import bounded

FEWEST = 3  # One or two pins correct their own pages; they are no evidence about the rest.
_NOISE = 0.8  # how far a page's level strays from the truth, in levels
_SHIFT_DOUBT = 1.0  # how far a whole domain may be off, in levels
_STRETCH_DOUBT = 0.4
_LEAST_STRETCH = 0.25  # Pins that contradict the order flatten it, but never reverse it.
_REWEIGHTINGS = 10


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
