"""The domain's own words: how common each is, and which one a misspelt word was meant for."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from zlib import crc32

import numpy as np

from readladder.core.arrays import Arrays, Strings, pack_json, pack_strings, unpack_json
from readladder.indexer.index.embedded.postings import key_of
from readladder.indexer.index.term_vectors import SECTION_BREAK, TermVectors, numbering
from readladder.text.frequency import common_frequencies
from readladder.text.languages import LANGUAGES
from readladder.text.words import GAP, stem

_SHORTEST = 4  # letters; a shorter word is one slip away from too many others
_TWO_SLIPS = 7  # letters from which a word may be two slips off
_COMMONER = 30  # times, which a correction must be in the language at large
_SAME_SOUND = 1.25  # slips that are forgiven a word that sounds the same
_RARE = 2e-6  # a share of all words, below which counts say little


@dataclass(frozen=True)
class Vocabulary:
    arrays: Arrays
    language: str

    @classmethod
    def of(cls, sections: Iterable[TermVectors], language: str) -> "Vocabulary":
        """From batches that are `sectioned`."""
        counts, spread = Counter[str](), Counter[str]()
        for batch in sections:
            uses = np.bincount(batch.words, minlength=len(batch.vocabulary)).tolist()
            counts.update({w: n for w, n in zip(batch.vocabulary, uses, strict=True) if n})
            spread.update(_sections_with(batch, language))
        del counts[GAP], counts[SECTION_BREAK]
        totals = Counter[str]()
        unlike = defaultdict(list)  # words that don't begin with their stem, such as "mice"
        for word, count in counts.items():
            totals[own := stem(word, language)] += count
            if not word.startswith(own):
                unlike[own].append(word.partition("'")[0] or word)
        stems = sorted(totals, key=key_of)
        words = sorted(sorted(filter(str.isalpha, counts)), key=len)
        commonest = sorted(stems, key=lambda each: -spread[each])
        arrays = {
            "words": pack_json(words),
            "counts": np.array([counts[word] for word in words], np.int64),
            "sounds": np.array([*map(_sound, words)], np.uint32),
            "keys": np.array([*map(key_of, stems)], np.uint64),
            "shares": np.array([totals[each] for each in stems]) / max(totals.total(), 1),
            "sections": np.array([spread[each] for each in stems], np.int32),
            "stems": pack_json(" ".join(commonest) if LANGUAGES[language].joins_compounds else ""),
            **_usual_words(language),
            **pack_strings("unlike", (" ".join(sorted(unlike.get(each, ()))) for each in stems)),
        }
        return cls(arrays, language)

    def sections_with(self, stem: str) -> int:
        row = self._row(stem)
        return 0 if row is None else int(self.arrays["sections"].item(row))

    def share(self, stem: str) -> float:
        """The share of all the domain's words that have this stem."""
        row = self._row(stem)
        return 0.0 if row is None else self.arrays["shares"].item(row)

    def is_word(self, letters: str) -> bool:
        """Whether they are one of the domain's stems or a common word, which needs no stemming."""
        return bool(self.sections_with(letters) or self._usual(letters))

    def keyness(self, word: str) -> float:
        """How many times commoner a word is here than in the language at large."""
        return (self.share(stem(word, self.language)) + _RARE) / (self._usual(word) + _RARE)

    def openings(self, stem: str) -> list[str]:
        """Every word with this stem begins with one of these."""
        row = self._row(stem)
        return [] if row is None else [stem, *self._unlike[row].split()]

    def compounds(self, part: str, limit: int) -> list[str]:
        """The commonest stems that begin or end with this one, and have a word's worth more."""
        stems, found = self._stems, list[str]()
        at = stems.find(part)
        while at >= 0 and len(found) < limit:
            start, end = stems.rfind(" ", 0, at) + 1, stems.find(" ", at)
            if end - start >= len(part) + 3 and (start == at or end == at + len(part)):
                found.append(stems[start:end])
            at = stems.find(part, end)
        return found

    def correct(self, word: str) -> str | None:
        """The word that is nearest in spelling and sound; of several, the commonest."""
        if len(word) < _SHORTEST or not word.isalpha():
            return None
        from rapidfuzz import distance, process  # most searches never need it

        words, apart = self._words, distance.OSA.distance
        slips = 2 if len(word) >= _TWO_SLIPS else 1
        start = bisect_left(words, len(word) - slips, key=len)
        end = bisect_left(words, len(word) + slips + 1, key=len)
        near = process.extract(word, words[start:end], scorer=apart, score_cutoff=slips, limit=None)
        # Few slip on the first letter and again later: "puddles" is not meant for "huddle".
        near = [(each, n, at) for each, n, at in near if n < 2 or each[0] == word[0]]
        # Swapped letters are half a slip, so "ratoi" is nearer "ratio" than "rate".
        costs = {start + at: n / 2 if sorted(each) == sorted(word) else n for each, n, at in near}
        for at in np.flatnonzero(self.arrays["sounds"] == _sound(word)).tolist():
            if (cost := apart(word, words[at])) < max(len(word), len(words[at])) / 2:
                # A letter left out is half a slip, so "diarea" is nearer "diarrhoea" than "diary".
                halves = distance.Levenshtein.distance(word, words[at], weights=(1, 2, 2))
                costs[at] = min(cost, halves / 2) - _SAME_SOUND
        counts = self.arrays["counts"]
        if not costs:
            return None
        best = words[min(costs, key=lambda at: (costs[at], -counts[at]))]
        if not (usual := self._usual(word)):
            return best
        # Many write "recieve". But "dancer" is no slip for "cancer", nor "gout" for "got".
        is_slip = len(word) > _SHORTEST and apart(word, best) == 1
        return best if is_slip and self._usual(best) >= _COMMONER * usual else None

    def _usual(self, word: str) -> float:
        """The word's frequency in the language at large, if it is a common one."""
        row = self._row(word, "usual_keys")
        return 0.0 if row is None else self.arrays["usual"].item(row)

    def _row(self, text: str, table: str = "keys") -> int | None:
        keys, key = self._keys[table], key_of(text)
        row = bisect_left(keys, key)
        return row if row < len(keys) and keys[row] == key else None

    @cached_property
    def _keys(self) -> dict[str, memoryview]:
        return {table: self.arrays[table].data for table in ("keys", "usual_keys")}

    @cached_property
    def _unlike(self) -> Strings:
        return Strings(self.arrays, "unlike")

    @cached_property
    def _stems(self) -> str:
        return f"{unpack_json(self.arrays['stems'])} "

    @cached_property
    def _words(self) -> list[str]:
        """Shortest first."""
        return list(unpack_json(self.arrays["words"]))


def _sections_with(batch: TermVectors, language: str) -> dict[str, int]:
    stems = numbering(GAP)
    stem_of = np.array([stems[stem(word, language)] for word in batch.vocabulary], np.int64)
    pairs = np.sort(stem_of[batch.words] << 32 | batch.page_of_slots())
    distinct = pairs[np.diff(pairs, prepend=-1) > 0] >> 32
    return dict(zip(stems, np.bincount(distinct, minlength=len(stems)).tolist(), strict=True))


@cache
def _usual_words(language: str) -> Arrays:
    """A build keeps these, since wordfreq takes longer to load than a search to run."""
    usual = sorted((key_of(word), share) for word, share in common_frequencies(language).items())
    return {
        "usual_keys": np.array([key for key, _ in usual], np.uint64),
        "usual": np.array([share for _, share in usual], np.float32),
    }


@lru_cache(1 << 16)
def _sound(word: str) -> int:
    """The word's Metaphone key without "h" and "th", which are often silent, as in "asthma"."""
    from jellyfish import metaphone

    return crc32(re.sub(r"[H0]|(.)(?=\1)", "", metaphone(word)).encode())
