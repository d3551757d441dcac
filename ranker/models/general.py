"""The level model for every language that has none of its own.

Each word is measured against its own language's frequency list, so one set of weights serves all.
Every feature is a rate, and a word weighs the square root of its count, as in the English model.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.fitted import regressions
from readladder.core.page import Page
from readladder.core.stages import digest_of
from readladder.ranker.models.linear import LinearModel, on_the_scale
from readladder.ranker.results import Factor
from readladder.text.frequency import common_frequencies
from readladder.text.languages import LANGUAGES
from readladder.text.prose import (
    FEWEST_WORDS,
    Prose,
    prose_of,
    punctuated,
    why_unrated,
    without_asides,
)

SHIPPED = Path(__file__).with_name("general.json")
_VERSION = 1  # Raise it with any change to what is measured.

# Each feature as an explanation names it, when it is high and when it is low
FEATURES: dict[str, tuple[str, str | None]] = {
    "word length": ("long words", "short words"),
    "very long words": ("very long words", None),
    "long and rare": ("technical words", "few technical words"),
    "rarity": ("rare words", "few rare words"),
    "sentence length": ("long sentences", "short sentences"),
}

_LONGEST_WORD, _LONGEST_SENTENCE = 22, 450  # characters; what is longer is no harder
# A word's rarity is minus the log of the share of running text that rarer words make up.
_RARE, _RAREST = 1.6, 3.2


@dataclass(frozen=True)
class GeneralModel:
    language: str
    base: float  # the score of a page that is average in every feature
    weights: tuple[float, ...]
    means: tuple[float, ...]

    @classmethod
    def shipped(cls, language: str) -> "GeneralModel":
        weights, means = (regressions(SHIPPED)[part] for part in ("weights", "means"))
        columns = (tuple(part[name] for name in FEATURES) for part in (weights, means))
        return cls(language, weights["bias"], *columns)

    @property
    def fingerprint(self) -> str:
        return digest_of([_VERSION, self.base, self.weights, self.means])

    def measure(self, pages: Sequence[Page]) -> Array:
        return self.levels(feature_rows(pages, self.language)).reshape(-1, 1)

    def levels(self, rows: Array) -> Array:
        """The language levels of texts whose features are known."""
        return on_the_scale(np.where(np.isnan(rows[:, 0]), np.nan, self._linear.scores(rows)))

    def factors(self, page: Page) -> tuple[Factor, ...]:
        row = feature_rows([page], self.language)[0]
        return self._linear.factors(row, lambda feature, high: FEATURES[feature][not high])

    @property
    def _linear(self) -> LinearModel:
        def scaled(rows: Array) -> Array:
            return np.nan_to_num(rows - self.means)

        return LinearModel([*FEATURES], scaled, np.array(self.weights), self.base)


def feature_rows(pages: Sequence[Page], language: str) -> Array:
    """A row of FEATURES for each page, all NaN if it can't be rated."""
    rows = np.full((len(pages), len(FEATURES)), np.nan)
    for at, page in enumerate(pages):
        prose = prose_of(page, language)
        if len(prose.words) >= FEWEST_WORDS and not why_unrated(prose, language):
            rows[at] = features_of(prose)
    return rows


def features_of(prose: Prose) -> Array:
    """The sentence length is NaN for a text that has no punctuation."""
    prose = without_asides(prose)
    counts = Counter(word.lower() for word in prose.words if len(word) > 1)
    traits = np.array([*map(_describer(prose.language), counts)])
    sentences = [prose.sentence_words[number] for number in punctuated(prose)]
    letters = np.array([len(" ".join(words)) for words in sentences]).clip(1, _LONGEST_SENTENCE)
    # That of the sentence in which the average word stands
    length = np.average(np.log(letters), weights=[*map(len, sentences)]) if sentences else math.nan
    return np.append(np.average(traits, axis=0, weights=np.sqrt([*counts.values()])), length)


@cache
def _describer(language: str) -> Callable[[str], tuple[float, ...]]:
    """Gives a word's features. Its length is in standard deviations from its language's mean."""
    usual, normalised = common_frequencies(language), LANGUAGES[language].normalised or str
    spelt = {word: share for word, share in usual.items() if word[0].isalpha()}
    shares, lengths = np.array([*spelt.values()]), np.array([*map(len, spelt)])
    mean = np.average(lengths, weights=shares)
    spread = math.sqrt(np.average((lengths - mean) ** 2, weights=shares))
    of_words = 1 - (sum(usual.values()) - shares.sum())  # Numbers are listed too.
    rarer = (1 - shares.cumsum() / of_words).clip(math.exp(-_RAREST))
    rarities = dict(zip(spelt, (-np.log(rarer)).tolist(), strict=True))

    @lru_cache(1 << 16)
    def described(word: str) -> tuple[float, ...]:
        word = normalised(word).casefold()
        length = float(min(len(word), _LONGEST_WORD) - mean) / spread
        rarity = rarities.get(word, _RAREST)
        technical = min(max(length - 0.5, 0), 2) * (rarity > _RARE)
        return length, min(max(length - 1, 0), 2), technical, rarity

    return described
