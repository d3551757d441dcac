"""How common words are in a language at large, from wordfreq."""

import math
import re
from collections.abc import Mapping
from functools import cache, lru_cache

from readladder.text.languages import LANGUAGES

UNKNOWN = 1.0  # the Zipf value below which wordfreq lists nothing
_CENTIBELS = 701  # down to one in ten million. The long lists hold far more that is rarer.
_JOINS = re.compile(r"[-.]|'s$")


def all_frequencies(language: str) -> Mapping[str, float]:
    """Every listed word's share of running text, the commonest first."""
    return _word_list(language, "best")


def common_frequencies(language: str) -> Mapping[str, float]:
    """The same for words above one in a million. It loads sooner, and has few misspellings."""
    return _word_list(language, "small")


@lru_cache(maxsize=1 << 16)
def zipf(word: str, language: str) -> float:
    """The logarithm of a word's uses in a billion words: 7 for "the", 3 for "enzymes".

    A compound that isn't listed is as rare as its rarest part.
    """
    if normalised := LANGUAGES[language].normalised:
        # Only some languages have a long list, and rarity must mean the same in all.
        frequencies, word = common_frequencies(language), normalised(word).casefold()
    else:
        frequencies, word = all_frequencies(language), word.casefold()
    parts = [word] if word in frequencies else filter(None, _JOINS.split(word))
    rarest = min((frequencies.get(part, 0.0) for part in parts), default=0.0)
    return round(math.log10(rarest) + 9, 2) if rarest else UNKNOWN


@cache
def _word_list(language: str, size: str) -> Mapping[str, float]:
    import wordfreq  # Slow to load, and a search seldom needs it.

    record, frequencies = LANGUAGES[language], dict[str, float]()
    if not record.normalised:
        return wordfreq.get_frequency_dict(language, size)
    bands = wordfreq.get_frequency_list(record.wordfreq or language, size)[:_CENTIBELS]
    for centibels, words in reversed([*enumerate(bands)]):
        respelt = record.normalised("\n".join(words)).split()
        frequencies |= dict.fromkeys(respelt, wordfreq.cB_to_freq(-centibels))
    return dict(sorted(frequencies.items(), key=lambda each: -each[1]))
