"""Spelling suggestions from the domain's own words."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indexer.arrays import Arrays, Strings, pack_json, pack_strings, unpack_json
from indexer.tokens import stem

_SHORTEST = 4  # letters; a shorter word is one slip away from too many others
_TWO_SLIPS = 7  # letters from which a word may be two slips off


@dataclass(frozen=True)
class Speller:
    arrays: Arrays
    language: str

    @classmethod
    def of(cls, counts: Mapping[str, int], language: str) -> "Speller":
        words = sorted(filter(str.isalpha, counts), key=lambda word: (len(word), word))
        arrays = {
            "words": pack_json(words),
            "counts": np.array([counts[word] for word in words], np.int64),
            **pack_strings("stems", sorted({stem(word, language) for word in counts})),
        }
        return cls(arrays, language)

    def correct(self, word: str) -> str | None:
        """The commonest of the nearest words, if no page has this one. Digits are never slips."""
        if len(word) < _SHORTEST or not word.isalpha() or self._knows(word):
            return None
        from rapidfuzz import distance, process  # most searches never need it

        slips = 2 if len(word) >= _TWO_SLIPS else 1
        start = bisect_left(self._words, len(word) - slips, key=len)
        end = bisect_left(self._words, len(word) + slips + 1, key=len)
        near = process.extract(
            word,
            self._words[start:end],
            scorer=distance.OSA.distance,
            score_cutoff=slips,
            limit=None,
        )
        counts = self.arrays["counts"][start:end]
        return min(near, key=lambda each: (each[1], -counts[each[2]]))[0] if near else None

    def _knows(self, word: str) -> bool:
        wanted = stem(word, self.language)
        at = bisect_left(self._stems, wanted)
        return at < len(self._stems) and self._stems[at] == wanted

    @cached_property
    def _stems(self) -> Strings:
        return Strings(self.arrays, "stems")

    @cached_property
    def _words(self) -> list[str]:
        """Shortest first."""
        return list(unpack_json(self.arrays["words"]))
