"""The linear model behind every language level: a bias, plus a weight for each scaled feature."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array
from readladder.core.scale import bounded
from readladder.ranker.results import Factor

_FAR = 3.0  # standard deviations
_FACTORS = 5
_LEAST_EFFECT = 0.05  # levels
# Past the first college year, a step is more technical language than a step at school is. At the
# school's rate, a paper and its lay digest would both be crowded against the end of the scale.
_COLLEGE, _PAST_COLLEGE = 5, 0.8


def on_the_scale(scores: Array) -> Array:
    """The levels for the scores of a model that was fitted on textbooks."""
    return bounded(np.minimum(scores, _COLLEGE + _PAST_COLLEGE * (scores - _COLLEGE)))


@dataclass(frozen=True, eq=False)
class Scaling:
    """Standardises features."""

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


@dataclass(frozen=True, eq=False)
class LinearModel:
    features: Sequence[str]
    scaled: Callable[[Array], Array]  # takes the average text's features to 0
    weights: Array
    bias: float

    def scores(self, rows: Array) -> Array:
        """Each text's level, before it is bounded to the scale."""
        return np.asarray((self.scaled(rows) * self.weights).sum(axis=1) + self.bias)

    def factors(self, row: Array, phrase: Callable[[str, bool], str | None]) -> tuple[Factor, ...]:
        """The features that move one text most. `phrase` names a feature that is high or low."""
        scaled = self.scaled(row)
        factors = [
            Factor(name, round(float(effect), 2))
            for feature, value, effect in zip(
                self.features, scaled, scaled * self.weights, strict=True
            )
            if abs(effect) >= _LEAST_EFFECT and (name := phrase(feature, bool(value > 0)))
        ]
        return tuple(sorted(factors, key=lambda factor: -abs(factor.effect))[:_FACTORS])
