"""The one scale of levels that every domain shares, after Table 1 of Zhao & Kan."""

import math

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import BadInput

EASIEST, HARDEST = 1, 7
STEPS = range(EASIEST, HARDEST + 1)
READERS = (
    "up to grade 6, age 12",
    "grades 7 and 8",
    "grades 9 and 10",
    "grade 11",
    "grade 12, first college year",
    "undergraduate",
    "graduate, research",
)
_MARGIN = 0.5  # Only the outer half step at each end is squeezed.
_LOW, _HIGH = EASIEST + _MARGIN, HARDEST - _MARGIN


def checked(level: float) -> float:
    """A level that a user gave."""
    if not EASIEST <= level <= HARDEST:
        raise BadInput(f"There is no level {level:g}: give a number from {EASIEST} to {HARDEST}.")
    return level


def step(level: float) -> int:
    """The nearest step; a half goes up."""
    return math.floor(level + 0.5)


def steps(levels: Array) -> Array:
    """The nearest steps, with 0 for unrated (NaN)."""
    return np.asarray(np.nan_to_num(np.floor(levels.astype(np.float64) + 0.5)), np.uint8)


def histogram(levels: Array) -> list[int]:
    """How many of the levels are unrated, and then how many stand at each step."""
    return list(np.bincount(steps(levels), minlength=HARDEST + 1).tolist())


def reported(level: float) -> float | None:
    """A stored level as results give it: None when unrated."""
    return None if math.isnan(level) else round(float(level), 4)


def bounded(scores: Array) -> Array:
    """Any scores as levels between 1 and 7, in the same order. NaN stays NaN."""
    inner = np.clip(scores, _LOW, _HIGH)
    beyond = scores - inner
    # A hyperbola nears its limit slowly, so far-out scores still differ in single precision.
    return np.asarray(inner + _MARGIN * beyond / (_MARGIN + np.abs(beyond)))


def unbounded(levels: Array) -> Array:
    """The inverse of `bounded`, made finite at 1 and 7 themselves."""
    inner = np.clip(levels, _LOW, _HIGH)
    beyond = levels - inner
    return np.asarray(inner + _MARGIN * beyond / np.maximum(_MARGIN - np.abs(beyond), 1e-3))
