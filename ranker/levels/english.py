"""The shipped English language model: a weighted sum of features, kept as JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

import numpy as np

from crawler.page import Page
from indexer.arrays import Array
from ranker.levels.bounds import bounded
from ranker.levels.features import FEATURES, features_of
from ranker.prose import prose_of, why_unrated
from ranker.results import Factor

SHIPPED = Path(__file__).with_name("english.json")


@dataclass(frozen=True)
class EnglishModel:
    base: float
    means: list[float]
    weights: list[float]
    language = "en"

    @property
    def fingerprint(self) -> str:
        return blake2b(repr(self).encode(), digest_size=8).hexdigest()

    def measure(self, pages: Sequence[Page]) -> Array:
        scores = [self.base + self._effects(page).sum() for page in pages]
        return bounded(np.array(scores)).reshape(-1, 1)

    def factors(self, page: Page) -> tuple[Factor, ...]:
        factors = [
            Factor(names[int(effect * weight < 0)], round(float(effect), 2))
            for names, effect, weight in zip(
                FEATURES.values(), self._effects(page), self.weights, strict=True
            )
            if abs(effect) >= 0.05
        ]
        return tuple(sorted(factors, key=lambda factor: -abs(factor.effect))[:5])

    def _effects(self, page: Page) -> Array:
        prose = prose_of(page, "en")
        if why_unrated(prose, "en"):
            return np.full(len(FEATURES), np.nan)
        return np.asarray((features_of(prose) - self.means) * self.weights)


@cache
def shipped() -> EnglishModel:
    return EnglishModel(**json.loads(SHIPPED.read_text(encoding="utf-8")))
