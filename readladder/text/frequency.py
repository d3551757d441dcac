"""How common words are in a language at large, from wordfreq."""

import math
import re
from collections.abc import Mapping
from functools import cache, lru_cache

from readladder.text.languages import LANGUAGES

UNKNOWN = 1.0  # the Zipf value below which wordfreq lists nothing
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
    from wordfreq import get_frequency_dict  # Slow to load, and a search never needs it.

    record = LANGUAGES[language]
    listed: Mapping[str, float] = get_frequency_dict(record.wordfreq or language, size)
    if not record.normalised:
        return listed
    respelt = record.normalised("\n".join(listed)).split("\n")
    frequencies: dict[str, float] = {}
    for word, share in zip(respelt, listed.values(), strict=True):
        frequencies.setdefault(word, share)
    frequencies.pop("", None)
    return frequencies
