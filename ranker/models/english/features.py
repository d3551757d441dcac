"""What the English model measures of a text.

Every feature is a rate, so length tells nothing. A word weighs the square root of its count: a
page that says "cell" forty times is not forty times about cells, and a page repeated is unchanged.
"""

import math
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.ranker.models.english.graded_terms import GradedTerms
from readladder.ranker.models.english.notation import notation
from readladder.text.frequency import zipf
from readladder.text.prose import Prose
from readladder.text.words import form, syllables

VERSION = 6  # Raise it with any change to what is measured, so that builds measure again.

# Each feature as an explanation names it, when it is high and when it is low. What most texts
# lack is no reason to give.
FEATURES: dict[str, tuple[str, str | None]] = {
    "term level": ("advanced vocabulary", "elementary vocabulary"),
    "syllables": ("long words", "short words"),
    "rarity": ("rare words", "few rare words"),
    "sentence length": ("long sentences", "short sentences"),
    "figures": ("decimals and percentages", None),
    "instructions": ("instructions to a pupil", None),
    "variables": ("letters used as variables", None),
    "symbols": ("advanced symbols", None),
}
# Measured last, and no sign of difficulty: the log of the number of different words. Square roots
# give rare words a little more say in a longer text, and the model takes that back.
SIZE = "size"
COLUMNS = (*FEATURES, SIZE)

# Frequencies are on Zipf's scale: "the" is 7.7, "triangle" 4.0, "eigenvalue" 2.4.
_EVERYDAY = 4.5
_GUESS_WEIGHT = 0.3  # of a word graded by its frequency alone, against a listed term
_NAME_WEIGHT = 0.5  # of such a word, if it is only ever capitalised
_SHARPNESS = 0.4  # A page is nearer its hard terms than its easy ones.
_PLAIN_LEVEL, _PLAIN_SHARE = 2, 0.03  # what a page with next to no terms falls back on
_LONGEST_SENTENCE = 60  # words; anything longer is a list or has lost its full stops
_STRAY_LETTERS = 0.003  # Under a square root, this keeps one "vitamin D" from counting much.
_FIGURE = re.compile(r"\d(?:\.\d+| ?%)")

# Not "take", "use", "do" or "ask", which open as many sentences of a hard leaflet or manual.
_ORDERS = (
    "add answer calculate choose color colour complete count cut describe discuss draw explain "
    "fill find list look make name put read show solve think try work write"
)
_MOST_ORDERS = 0.15  # of the sentences; more of them make a page no easier
_PUPILS_TERMS = 2.5, 4  # Between these term levels, orders cease to be a sign of a school book.
_INSTRUCTIONS = frozenset(_ORDERS.split())


class _Traits(NamedTuple):
    listed: float  # 1 for a graded term
    guessed: float  # the weight of a word that is graded by its frequency
    power: float  # of its level, for the soft maximum
    syllables: float
    rarity: float


def features_of(prose: Prose, vocabulary: GradedTerms) -> Array:
    """The values of COLUMNS, for prose that can be rated."""
    written = Counter(prose.words)
    lowered = list(map(str.lower, prose.words))
    counts = Counter(lowered)
    forms, traits = zip(*map(_describer(vocabulary), counts), strict=True)
    spelt = np.fromiter(map(len, counts), int) > 1
    weights = np.sqrt(np.fromiter(counts.values(), float))[spelt]
    total = weights.sum()
    words = np.frombuffer(b"".join(traits)).reshape(len(counts), -1)[spelt]

    names = ~np.fromiter(map(written.__contains__, counts), bool)[spelt]
    terms = weights * (words[:, 0] + words[:, 1] * np.where(names, _NAME_WEIGHT, 1))
    uninflected = map(dict(zip(counts, forms, strict=True)).__getitem__, lowered)
    extra = [(_PLAIN_LEVEL, _PLAIN_SHARE * total), *_phrases(uninflected, vocabulary)]
    power = terms @ words[:, 2] + sum(math.exp(_SHARPNESS * level) * w for level, w in extra)
    term_level = math.log(power / (terms.sum() + sum(w for _, w in extra))) / _SHARPNESS

    length, figures, orders = _sentence_features(prose)
    variables, symbols = (sum(map(math.sqrt, uses.values())) for uses in notation(prose, written))
    return np.array(
        [
            term_level,
            *(weights @ words[:, 3:] / total),
            length,
            figures,
            min(orders, _MOST_ORDERS) * np.interp(term_level, _PUPILS_TERMS, (1, 0)),
            math.sqrt(variables / total + _STRAY_LETTERS) - math.sqrt(_STRAY_LETTERS),
            math.sqrt(symbols / total),
            math.log(len(weights)),
        ]
    )


@cache
def _describer(vocabulary: GradedTerms) -> Callable[[str], tuple[str, bytes]]:
    """Gives a word's form and its `_Traits`, as bytes because those join into an array fastest."""

    @lru_cache(maxsize=100_000)
    def described(word: str) -> tuple[str, bytes]:
        frequency, uninflected = zipf(word.removesuffix("'s"), "en"), form(word, "en")
        listed = vocabulary.words.get(uninflected)
        # Rarity alone never makes a word expert: misspellings and names are rare too.
        level = listed or min(2 + 1.1 * (4.7 - frequency), 6)
        traits = _Traits(
            listed=bool(listed),
            guessed=_GUESS_WEIGHT * (not listed and frequency < _EVERYDAY and len(word) > 3),
            power=math.exp(_SHARPNESS * level),
            syllables=min(syllables(word, "en"), 6),
            rarity=min(max(5 - frequency, 0), 3),
        )
        return uninflected, array("d", traits).tobytes()

    return described


def _phrases(forms: Iterable[str], vocabulary: GradedTerms) -> list[tuple[int, float]]:
    """The level and the weight of each graded phrase among these uninflected words."""
    found = Counter(filter(vocabulary.phrases.__contains__, pairwise(forms)))
    return [(vocabulary.phrases[phrase], math.sqrt(uses)) for phrase, uses in found.items()]


def _sentence_features(prose: Prose) -> tuple[float, ...]:
    """Lone letters are not counted as words, so that a formula weighs the same in any form."""
    lengths = np.array([len(each) - [*map(len, each)].count(1) for each in prose.sentence_words])
    # The sentence that the average word stands in: a run of captions can't shorten it.
    length = lengths @ np.log(np.clip(lengths, 1, _LONGEST_SENTENCE)) / lengths.sum()
    figures = len(_FIGURE.findall(" ".join(prose.sentences)))
    orders = sum(words[0].lower() in _INSTRUCTIONS for words in prose.sentence_words)
    return length, math.sqrt(figures / lengths.sum()), orders / len(lengths)
