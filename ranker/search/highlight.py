"""Highlighting: where a query's words stand in a text.

Cutting a whole page into words would take most of a reply's time. So this searches for the letters
that the words begin with, and analyses only what it finds there.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from readladder.indexer.index.interface import Clause
from readladder.indexer.lookups.vocabulary import Vocabulary
from readladder.text.characters import MARKS
from readladder.text.words import WORD, fold, stem

_FILLER_SHARE = 0.003  # of a domain's words. "The" has more, and so may "number" ...
_FILLER_RATIO = 10  # ... but it is filler only beside a word that is this many times as rare
_NUMBER = re.compile(r"\d[\d,]*|%")
_MARK = "\2"
_IN_WORDS = re.compile(f"[{MARKS}\u0300-\u036f\xad]")
_ELIDED = re.compile(r"\b\w+['’]$")  # as in "l'eau"

Match = tuple[int, int, str]  # a word's start, end and stem


@dataclass(frozen=True)
class Highlighter:
    weights: dict[str, float]  # of the stems that count wherever they stand
    openings: frozenset[str]  # every word with one of those stems begins with one of these
    pairs: frozenset[tuple[str, str]]  # filler counts only in one of these, as in "vitamin A"
    after_filler: frozenset[str]
    before_filler: frozenset[str]
    language: str

    @classmethod
    def of(cls, clauses: Sequence[Clause], vocabulary: Vocabulary) -> "Highlighter":
        stems = {s for clause in clauses if clause.weight for each in clause.boosts for s in each}
        shares = {stem: share for stem in stems if (share := vocabulary.share(stem))}
        filler = max(_FILLER_SHARE, _FILLER_RATIO * min(shares.values(), default=0))
        weights = {stem: 1 - math.log(share) for stem, share in shares.items() if share <= filler}
        pairs = frozenset(
            pair for clause in clauses for each in clause.boosts for pair in pairwise(each)
        )
        return cls(
            weights,
            frozenset(opening for stem in weights for opening in vocabulary.openings(stem)),
            pairs,
            frozenset(second for first, second in pairs if first not in weights),
            frozenset(first for first, second in pairs if second not in weights),
            vocabulary.language,
        )

    def matches(self, text: str) -> list[Match]:
        """In order."""
        found = set()
        for start in self._starts(text):
            match = self._word(text, start)
            if match and (own := match[2]) in self.weights:
                found.add(match)
                if own in self.after_filler and text[start - 1 : start] == " ":
                    before = self._word(text, text.rfind(" ", 0, start - 1) + 1)
                    if before and self.together(text, before, match):
                        found.add(before)
                if own in self.before_filler:
                    after = self._word(text, match[1] + 1)
                    if after and self.together(text, match, after):
                        found.add(after)
        return sorted(found)

    def together(self, text: str, first: Match, second: Match) -> bool:
        """Whether two words stand side by side, as they do in the query."""
        is_next = first[1] + 1 == second[0] and text[first[1]] in " -–"
        return is_next and (first[2], second[2]) in self.pairs

    def _starts(self, text: str) -> Iterator[int]:
        folded = text.lower() if text.isascii() else text.translate(_letters(self.language))
        if len(folded) != len(text):
            yield from map(re.Match.start, WORD.finditer(text))
            return
        # For each mark that is folded away, how many letters stand before it
        marks = [found.start() - n for n, found in enumerate(re.finditer(_MARK, folded))]
        folded = folded.replace(_MARK, "")
        if any(not opening[0].isalpha() for opening in self.openings):  # 1000 may be 1,000.
            yield from (
                x.start() for x in _NUMBER.finditer(text) if not _continues(text, x.start())
            )
        for opening in self.openings:
            at = folded.find(opening)
            while at >= 0:
                start = at + bisect_right(marks, at)
                if not (start and _continues(text, start)):
                    yield start
                elif elided := _ELIDED.search(text, max(start - 8, 0), start):
                    yield elided.start()
                at = folded.find(opening, at + 1)

    def _word(self, text: str, start: int) -> Match | None:
        word = WORD.match(text, start)
        return word and (start, word.end(), _stem(word[0], self.language))


def _continues(text: str, at: int) -> bool:
    """Whether a word runs on through this place, as "don't" does at its t, and 2.5 at its 5."""
    if text[at] == "%":
        return False
    while at > 1 and _IN_WORDS.match(text[at - 1]):
        at -= 1
    before = text[at - 1]
    if before in "'’." and at > 1:
        return (text[at - 2] + text[at]).isdecimal() if before == "." else text[at - 2].isalnum()
    return before.isalnum()


@lru_cache(4096)
def _stem(written: str, language: str) -> str:
    return stem(fold(written, language), language)


@dataclass
class _Letters(dict[int, str]):
    """A table for `str.translate` that folds characters as words are folded."""

    language: str

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isalnum() or _IN_WORDS.match(character):
            self[code] = fold(character, self.language) or _MARK
        else:
            self[code] = character if character.isascii() and character != _MARK else " "
        return self[code]


_letters = cache(_Letters)
