"""What the English model measures of a text.

Every feature is a rate, so length tells nothing. A word weighs the square root of its count: a
page that says "cell" forty times is not forty times about cells, and a page repeated is unchanged.
"""

import math
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.ranker.models.english.graded_terms import GradedTerms
from readladder.ranker.models.english.notation import notation
from readladder.text.english import ENGLISH
from readladder.text.frequency import zipf
from readladder.text.prose import FEWEST_WORDS, Prose, punctuated, without_asides
from readladder.text.words import form, syllables

VERSION = 7  # Raise it with any change to what is measured, so that builds measure again.

LENGTH = "sentence length"  # the one feature that a text can lack

# Each feature as an explanation names it, when it is high and when it is low. What most texts
# lack is no reason to give.
FEATURES: dict[str, tuple[str, str | None]] = {
    "term level": ("advanced vocabulary", "elementary vocabulary"),
    "syllables": ("long words", "short words"),
    "rarity": ("rare words", "few rare words"),
    LENGTH: ("long sentences", "short sentences"),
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
_LONGEST_SENTENCE = 60  # words; a longer one is a list, and no harder
_STRAY_LETTERS = 0.003  # Under a square root, this keeps one "vitamin D" from counting much.
# "Draw a", "Explain why": what follows the verb of an order. A few statements open so too, and
# leaving those out changes no mean.
_OBJECT = re.compile("an?|the|your|each|all|this|these|that|it|them|how|why|what|whether", re.I)


class _Traits(NamedTuple):
    listed: float  # 1 for a graded term
    guessed: float  # the weight of a word that is graded by its frequency
    power: float  # of its level, for the soft maximum
    syllables: float
    rarity: float


def features_of(prose: Prose, vocabulary: GradedTerms) -> Array:
    """The values of COLUMNS, for prose that can be rated."""
    prose = without_asides(prose)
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

    variables, symbols = (sum(map(math.sqrt, uses.values())) for uses in notation(prose, written))
    return np.array(
        [
            math.log(term_level),
            *(weights @ words[:, 3:] / total),
            _sentence_length(prose),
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


def _sentence_length(prose: Prose) -> float:
    """The log of the length of the statement that the average word stands in, or NaN if few do.

    Orders are short at every level, and a transcript's sentences have no ends. Lone letters are not
    counted as words, so that a formula weighs the same in any form.
    """
    sentences = map(prose.sentence_words.__getitem__, punctuated(prose))
    statements = (words for words in sentences if not _is_order(words))
    lengths = np.array([len(words) - [*map(len, words)].count(1) for words in statements])
    if lengths.sum() < FEWEST_WORDS:
        return math.nan
    return float(lengths @ np.log(np.clip(lengths, 1, _LONGEST_SENTENCE)) / lengths.sum())


def _is_order(words: Sequence[str]) -> bool:
    opens_with_verb = words[0].lower() not in ENGLISH.stop_words
    return opens_with_verb and len(words) > 1 and bool(_OBJECT.fullmatch(words[1]))
