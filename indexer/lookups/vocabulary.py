"""The domain's own words: how common each is, and which one a misspelt word was meant for."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from readladder.core.arrays import Arrays, Strings, pack_json, pack_strings, unpack_json
from readladder.text.words import stem

_SHORTEST = 4  # letters; a shorter word is one slip away from too many others
_TWO_SLIPS = 7  # letters from which a word may be two slips off


@dataclass(frozen=True)
class Vocabulary:
    arrays: Arrays
    language: str

    @classmethod
    def of(cls, counts: Mapping[str, int], language: str) -> "Vocabulary":
        words = sorted(sorted(filter(str.isalpha, counts)), key=len)
        totals: Counter[int] = Counter()
        unlike = defaultdict(list)  # words that don't begin with their stem, such as "mice"
        for word, count in counts.items():
            own = stem(word, language)
            totals[key := _key(own)] += count
            if not word.startswith(own):
                unlike[key].append(word.partition("'")[0] or word)
        keys = sorted(totals)
        arrays = {
            "words": pack_json(words),
            "counts": np.array([counts[word] for word in words], np.int64),
            "keys": np.array(keys, np.uint32),
            "shares": np.array([totals[key] for key in keys]) / max(totals.total(), 1),
            **pack_strings("unlike", (" ".join(sorted(unlike.get(key, ()))) for key in keys)),
        }
        return cls(arrays, language)

    def share(self, stem: str) -> float:
        """The share of all the domain's words that have this stem."""
        row = self._row(stem)
        return 0.0 if row is None else self.arrays["shares"].item(row)

    def openings(self, stem: str) -> list[str]:
        """Every word with this stem begins with one of these."""
        row = self._row(stem)
        return [] if row is None else [stem, *self._unlike[row].split()]

    def correct(self, word: str) -> str | None:
        """The commonest of the nearest words, if no page has this one. Digits are never slips."""
        if len(word) < _SHORTEST or not word.isalpha() or self.share(stem(word, self.language)):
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

    def _row(self, stem: str) -> int | None:
        keys, key = self.arrays["keys"].data, _key(stem)
        row = bisect_left(keys, key)
        return row if row < len(keys) and keys[row] == key else None

    @cached_property
    def _unlike(self) -> Strings:
        return Strings(self.arrays, "unlike")

    @cached_property
    def _words(self) -> list[str]:
        """Shortest first."""
        return list(unpack_json(self.arrays["words"]))


def _key(stem: str) -> int:
    """Two stems seldom share one, and then a typing slip goes unnoticed: no match depends on it."""
    return crc32(stem.encode())
