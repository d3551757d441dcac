"""Bringing features to one scale."""

from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array

_FAR = 3.0  # standard deviations


@dataclass(frozen=True, eq=False)
class Scaling:
    centre: Array
    spread: Array

    @classmethod
    def of(cls, rows: Array) -> "Scaling":
        known = np.maximum(1, (~np.isnan(rows)).sum(axis=0))
        centre = np.nansum(rows, axis=0) / known
        spread = np.sqrt(np.nansum((rows - centre) ** 2, axis=0) / known)
        return cls(centre, np.where(spread > 1e-9, spread, 1.0))

    def __call__(self, rows: Array) -> Array:
        """A missing value becomes the mean. A far one is drawn in, but keeps its place in order."""
        deviations = np.nan_to_num((rows - self.centre) / self.spread)
        return np.asarray(_FAR * np.arcsinh(deviations / _FAR))
