"""What the English model measures of a text. Every feature is a rate, so length tells nothing."""

import math
from collections import Counter
from functools import lru_cache

import numpy as np
from wordfreq import get_frequency_dict

from indexer.arrays import Array
from ranker.prose import Prose, syllables

# Each feature as an explanation names it, when it is high and when it is low.
FEATURES = {
    "word length": ("long words", "short words"),
    "syllables": ("many syllables", "few syllables"),
    "rarity": ("rare words", "common words"),
    "rare": ("very rare words", "few very rare words"),
    "you": ("speaks to the reader", "impersonal tone"),
    "sentence length": ("long sentences", "short sentences"),
    "questions": ("questions to the reader", "few questions"),
    "symbols": ("symbols", "few symbols"),
}


def features_of(prose: Prose) -> Array:
    counts = Counter(word.lower() for word in prose.words if len(word) > 1)
    uses = np.fromiter(counts.values(), float)
    words = uses @ np.array([_traits(word) for word in counts]) / uses.sum()
    sentences = len(prose.sentences)
    return np.array(
        [
            *words,
            math.log(uses.sum() / sentences),
            sum(sentence.endswith("?") for sentence in prose.sentences) / sentences,
            math.sqrt((len(prose.words) - uses.sum() + prose.formulas) / len(prose.words)),
        ]
    )


@lru_cache(maxsize=100_000)
def _traits(word: str) -> tuple[float, ...]:
    zipf = 9 + math.log10(get_frequency_dict("en").get(word, 1e-8))
    return len(word), syllables(word, "en"), -zipf, zipf < 3, word in ("you", "your")
