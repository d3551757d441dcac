"""The domain's own words: how common each is, here and in the language at large."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile

import numpy as np

from readladder.core.arrays import Arrays, Strings, pack_json, pack_strings, unpack_json
from readladder.indexer.index.embedded.postings import key_of
from readladder.indexer.index.term_vectors import SECTION_BREAK, TermVectors, numbering
from readladder.text.frequency import all_frequencies, common_frequencies
from readladder.text.languages import LANGUAGES
from readladder.text.words import GAP, bare, stem

_LISTED = 1e-7  # the share of all words from which a word counts as the language's own
EVERYDAY = 1e-4  # ... and from which it is one that anyone uses about anything
_RARE = 2e-6  # a share of all words, below which counts say little
_OPENING = 4  # letters that a word has in common with its stem


@dataclass(frozen=True)
class Vocabulary:
    arrays: Arrays
    language: str

    @classmethod
    def of(
        cls,
        counts: Mapping[str, int],
        sections: Iterable[TermVectors],
        language: str,
        size: int = 0,
    ) -> "Vocabulary":
        """From `word_counts`, and the same batches `sectioned`, which have `size` sections."""
        spread = Counter[str]()
        for batch in sections:
            spread.update(_sections_with(batch, language))
        totals = Counter[str]()
        unlike = defaultdict(list)  # words that don't begin with their stem, such as "mice"
        for word, count in counts.items():
            totals[own := stem(word, language)] += count
            if not word.startswith(own):
                unlike[own].append(word.partition("'")[0] or word)
        stems = sorted(totals, key=key_of)
        # Without its accents, "informação" would have another stem.
        known = sorted(counts, key=lambda each: (counts[each], each))
        accented = {
            key_of(plain): own
            for word in (*_inflections(totals, language), *known)
            if (own := stem(word, language)) != stem(plain := bare(word, language), language)
        }
        commonest = sorted(stems, key=lambda each: -spread[each])
        arrays = {
            "size": np.array([size]),
            "keys": np.array([*map(key_of, stems)], np.uint64),
            "shares": np.array([totals[each] for each in stems]) / max(totals.total(), 1),
            "sections": np.array([spread[each] for each in stems], np.int32),
            "stems": pack_json(" ".join(commonest) if LANGUAGES[language].joins_compounds else ""),
            "bare_keys": np.array(sorted(accented), np.uint64),
            **pack_strings("accented", map(accented.__getitem__, sorted(accented))),
            **_usual_words(language),
            **pack_strings("unlike", (" ".join(sorted(unlike.get(each, ()))) for each in stems)),
        }
        return cls(arrays, language)

    @property
    def size(self) -> int:
        """How many sections are in its language."""
        return int(self.arrays["size"].item())

    def sections_with(self, stem: str) -> int:
        row = self._row(stem)
        return 0 if row is None else int(self.arrays["sections"].item(row))

    def share(self, stem: str) -> float:
        """The share of all the domain's words that have this stem."""
        row = self._row(stem)
        return 0.0 if row is None else self.arrays["shares"].item(row)

    def is_word(self, letters: str) -> bool:
        """Whether they are one of the domain's stems or a common word, which needs no stemming."""
        return bool(self.sections_with(letters) or self.usual(letters) > _RARE)

    def keyness(self, word: str, stems: Iterable[str]) -> float:
        """How many times commoner a word is here, under these stems, than at large."""
        return (sum(map(self.share, stems)) + _RARE) / (self.usual(word) + _RARE)

    def openings(self, stem: str) -> list[str]:
        """Every word with this stem begins with one of these."""
        row = self._row(stem)
        return [] if row is None else [stem, *self._unlike[row].split()]

    def accented(self, word: str) -> list[str]:
        """The stem of the domain's word that this is without its accents, if that is another."""
        row = self._row(bare(word, self.language), "bare_keys")
        return [] if row is None else [Strings(self.arrays, "accented")[row]]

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

    def usual(self, word: str) -> float:
        """The word's frequency in the language at large, or 0 if it is very rare."""
        row = self._row(word.casefold(), "usual_keys")
        return 0.0 if row is None else self.arrays["usual"].item(row)

    def _row(self, text: str, table: str = "keys") -> int | None:
        keys, key = self._keys[table], key_of(text)
        row = bisect_left(keys, key)
        return row if row < len(keys) and keys[row] == key else None

    @cached_property
    def _keys(self) -> dict[str, memoryview]:
        return {table: self.arrays[table].data for table in ("keys", "usual_keys", "bare_keys")}

    @cached_property
    def _unlike(self) -> Strings:
        return Strings(self.arrays, "unlike")

    @cached_property
    def _stems(self) -> str:
        return f"{unpack_json(self.arrays['stems'])} "


def word_counts(batches: Iterable[TermVectors]) -> Counter[str]:
    counts = Counter[str]()
    for batch in batches:
        uses = np.bincount(batch.words, minlength=len(batch.vocabulary)).tolist()
        counts.update({word: n for word, n in zip(batch.vocabulary, uses, strict=True) if n})
    del counts[GAP], counts[SECTION_BREAK]
    return counts


def _sections_with(batch: TermVectors, language: str) -> dict[str, int]:
    stems = numbering(GAP)
    stem_of = np.array([stems[stem(word, language)] for word in batch.vocabulary], np.int64)
    pairs = np.sort(stem_of[batch.words] << 32 | batch.page_of_slots())
    distinct = pairs[np.diff(pairs, prepend=-1) > 0] >> 32
    return dict(zip(stems, np.bincount(distinct, minlength=len(stems)).tolist(), strict=True))


def _inflections(stems: Collection[str], language: str) -> list[str]:
    """The language's accented words that have one of these stems, the commonest last."""
    if not LANGUAGES[language].normalised:
        return []
    openings = {each[:_OPENING] for each in stems}
    words = ((word, bare(word, language)) for word in reversed([*common_frequencies(language)]))
    likely = (x for x, plain in words if x != plain and {x[:_OPENING], plain[:_OPENING]} & openings)
    return [word for word in likely if stem(word, language) in stems]


@cache
def _usual_words(language: str) -> Arrays:
    """A build keeps these, since wordfreq takes longer to load than a search to run."""
    listed = takewhile(lambda each: each[1] >= _LISTED, all_frequencies(language).items())
    usual = sorted((key_of(word), share) for word, share in listed)
    return {
        "usual_keys": np.array([key for key, _ in usual], np.uint64),
        "usual": np.array([share for _, share in usual], np.float32),
    }
