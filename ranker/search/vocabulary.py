"""The domain's own words: how common each is, and which one a misspelt word was meant for."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indexer.arrays import Arrays, Strings, pack_json, pack_strings, unpack_json
from indexer.tokens import stem

_SHORTEST = 4  # letters; a shorter word is one slip away from too many others
_TWO_SLIPS = 7  # letters from which a word may be two slips off


@dataclass(frozen=True)
class Vocabulary:
    arrays: Arrays
    language: str

    @classmethod
    def of(cls, counts: Mapping[str, int], language: str) -> "Vocabulary":
        words = sorted(sorted(filter(str.isalpha, counts)), key=len)
        by_stem: Counter[str] = Counter()
        for word, count in counts.items():
            by_stem[stem(word, language)] += count
        stems = sorted(by_stem)
        arrays = {
            "words": pack_json(words),
            "counts": np.array([counts[word] for word in words], np.int64),
            "shares": np.array([by_stem[each] for each in stems]) / max(by_stem.total(), 1),
            **pack_strings("stems", stems),
        }
        return cls(arrays, language)

    def share(self, stem: str) -> float:
        """The share of all the domain's words that have this stem."""
        at = bisect_left(self._stems, stem)
        known = at < len(self._stems) and self._stems[at] == stem
        return float(self.arrays["shares"][at]) if known else 0.0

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

    @cached_property
    def _stems(self) -> Strings:
        return Strings(self.arrays, "stems")

    @cached_property
    def _words(self) -> list[str]:
        """Shortest first."""
        return list(unpack_json(self.arrays["words"]))
