"""The domain's words by their letters and their sound: what a typed word may have been meant for.

A cost is about minus the log of the chance that someone who means one word types the other.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np

from readladder.core.arrays import Arrays, pack_json, unpack_json
from readladder.text.languages import LANGUAGES
from readladder.text.words import is_spelt

_SLIP, _SWAP = 6.5, 3.5  # of the fingers: a wrong, missing or extra letter; two that change places
_BY_EAR, _LETTER = 2.0, 0.4  # for spelling by ear at all; for each letter that then differs
_VOWEL, _CONSONANT = 2.2, 4.0  # for each that is misheard
_FIRST = 2.0  # for a word's first sound, which few get wrong
_VOWELS = re.compile(r"(?<=.)[aeiouåäö]+")
_OPENING_VOWEL = re.compile(r"^[eiouåäö]", re.MULTILINE)


class Near(NamedTuple):
    cost: float
    share: float  # of all the domain's words


@dataclass(frozen=True)
class Spellings:
    arrays: Arrays
    language: str

    @classmethod
    def of(cls, counts: Mapping[str, int], language: str) -> "Spellings":
        spelt = {*counts, *LANGUAGES[language].stop_words}
        listed = sorted(sorted(each for each in spelt if is_spelt(each.replace("'", ""))), key=len)
        sounds = by_ear("\n".join(listed), language)
        keys = [crc32(each.encode()) for each in _consonants(sounds).split("\n")]
        arrays = {"words": pack_json(listed), "sounds": pack_json(sounds)}
        shares = np.array([counts.get(each, 0) for each in listed]) / max(sum(counts.values()), 1)
        return cls(
            arrays
            | {"shares": shares.astype(np.float32)}
            | {"consonants": np.array(keys, np.uint32)},
            language,
        )

    def near(self, word: str, widely: bool) -> dict[str, Near]:
        """The other words with the same consonants, and `widely` all that are a slip or two off."""
        sound = by_ear(word, self.language)
        key = crc32(_consonants(sound).encode())
        rows = set(np.flatnonzero(self.arrays["consonants"] == key).tolist())
        if widely:
            rows |= self._within_reach(word, self._words) | self._within_reach(sound, self._sounds)
        words, shares = self._words, self.arrays["shares"]
        return {
            words[at]: Near(_cost(word, sound, words[at], self._sounds[at]), shares.item(at))
            for at in rows
            if words[at] != word
        }

    def _within_reach(self, text: str, texts: list[str]) -> set[int]:
        from rapidfuzz import distance, process  # Most searches never need it.

        start = bisect_left(self._words, len(text) - 2, key=len)
        end = bisect_left(self._words, len(text) + 6, key=len)
        apart, edits = distance.OSA.distance, 1 + (len(text) > 5)
        near = process.extract(text, texts[start:end], scorer=apart, score_cutoff=edits, limit=None)
        return {start + at for _, _, at in near}

    @cached_property
    def _words(self) -> list[str]:
        """Shortest first."""
        return list(unpack_json(self.arrays["words"]))

    @cached_property
    def _sounds(self) -> list[str]:
        return str(unpack_json(self.arrays["sounds"])).split("\n")


def by_ear(lines: str, language: str) -> str:
    """Words, one to a line, each in the letters of its sounds."""
    lines = lines.replace("'", "")
    for pattern, sound in LANGUAGES[language].respelt_by_ear:
        lines = re.sub(pattern, sound, lines, flags=re.MULTILINE)
    return lines


def _consonants(sounds: str) -> str:
    return _OPENING_VOWEL.sub("a", _VOWELS.sub("", sounds))


def _cost(typed: str, sound: str, word: str, its_sound: str) -> float:
    from rapidfuzz.distance.OSA import distance

    letters = distance(typed, word)
    if letters == max(len(typed), len(word)):  # Even by ear, some letter comes out right.
        return math.inf
    consonants = distance(_consonants(sound), _consonants(its_sound))
    vowels = max(distance(sound, its_sound) - consonants, 0)
    heard = _BY_EAR + _LETTER * letters + _VOWEL * vowels + _CONSONANT * consonants
    slipped = letters * (_SWAP if sorted(typed) == sorted(word) else _SLIP)
    return min(heard, slipped) + _FIRST * (sound[:1] != its_sound[:1])
