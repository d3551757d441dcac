"""Keeping levels within the scale without piling them up at its ends."""

import numpy as np

from readladder.core.arrays import Array
from readladder.core.scale import EASIEST, HARDEST

_MARGIN = 0.5  # Only the outer half step at each end is squeezed.
_LOW, _HIGH = EASIEST + _MARGIN, HARDEST - _MARGIN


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
