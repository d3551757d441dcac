"""A hit's snippet: the passage that holds most of the query, wherever in the page it is.

A page is cut at its spaces into pieces, whose stems are remembered from one page to the next, so
that finding the query's words costs a dictionary look-up for each piece.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, count
from operator import not_
from typing import NamedTuple

from crawler.page import Kind, Page
from crawler.reading.formulas import FORMULA, legible
from indexer.index import Wording
from indexer.tokens import stem, tokens, words
from ranker.search.vocabulary import Vocabulary

_FILLER_SHARE = 0.003  # of a domain's words. "The" has more, and so may "number" ...
_FILLER_RATIO = 10  # ... but it is filler only beside a word that is this many times as rare
_REPEAT, _TOGETHER = 0.05, 0.5  # of a word's weight: for being there again; for being in a pair
_LONGEST_FORMULA = 60  # characters
_MASKED = re.compile("\0\1*")
_BLOCK_ENDS = {Kind.HEADING: ":", Kind.ITEM: ";", Kind.CELL: ";"}
_SENTENCE_ENDS = (".", "?", "!")


class Snippet(NamedTuple):
    text: str
    marks: tuple[tuple[int, int], ...]


class _Stems(dict[str, tuple[str, ...]]):
    """The stems in a piece of text, with a GAP wherever a phrase must end."""

    def __init__(self, language: str) -> None:
        self._language = language

    def __missing__(self, piece: str) -> tuple[str, ...]:
        stems = tuple([stem(word, self._language) for word in words(piece, self._language)])
        if len(self) >= 100_000:
            self.clear()
        if len(piece) <= 80:
            self[piece] = stems
        return stems


_STEMS = {language: _Stems(language) for language in ("en", "sv")}


@dataclass(frozen=True)
class Highlighter:
    weights: dict[str, float]  # of the stems that count wherever they stand
    pairs: frozenset[tuple[str, str]]  # filler counts only in one of these, as in "vitamin A"
    language: str
    length: int

    @classmethod
    def of(cls, wordings: Sequence[Wording], vocabulary: Vocabulary, length: int) -> "Highlighter":
        stems = {stem for wording in wordings for stem in wording.stems}
        shares = {stem: share for stem in stems if (share := vocabulary.share(stem))}
        filler = max(_FILLER_SHARE, _FILLER_RATIO * min(shares.values(), default=0))
        weights = {stem: 1 - math.log(share) for stem, share in shares.items() if share <= filler}
        pairs = frozenset(pair for wording in wordings for pair in wording.pairs)
        return cls(weights, pairs, vocabulary.language, length)

    def snippet(self, page: Page) -> Snippet:
        text, formulas = _masked(_running_text(page))
        pieces = text.split()
        stems = list(map(_STEMS[self.language].__getitem__, pieces))
        found = list(compress(count(), map(not_, map(self.weights.keys().isdisjoint, stems))))
        first, last = self._best(found, pieces, stems) if found else (0, 0)
        start, end = _widened(pieces, first, last, self.length - 4)
        shown = pieces[start:end]
        if formulas:
            rest = iter(formulas["".join(pieces[:start]).count("\0") :])
            for at in [at for at, piece in enumerate(shown) if "\0" in piece]:
                shown[at] = _MASKED.sub(lambda _: _legible(next(rest)), shown[at])
        opening = "… " if start and not _opens_sentence(pieces, start) else ""
        passage = opening + " ".join(shown)
        cut = end < len(pieces) and not passage.endswith(_SENTENCE_ENDS)
        if cut or len(passage) > self.length:
            passage = passage[: self.length - 2] + " …"
        places = [at - start for at in found if start <= at < end]
        marks = self._marks(shown, stems[start:end], places, len(opening))
        return Snippet(passage, tuple(mark for mark in marks if mark[1] <= len(passage)))

    def _best(
        self, found: list[int], pieces: list[str], stems: list[tuple[str, ...]]
    ) -> tuple[int, int]:
        """The first and last found piece of the best passage. Of equal ones, the earliest."""
        if len(found) == 1:
            return found[0], found[0]
        sizes = list(accumulate(map(len, pieces), initial=0))
        room = 0.7 * self.length  # the rest is for what leads up to it
        worths = [self._worth(stems, at) for at in found]
        held: dict[object, int] = {}
        best, score, top, behind = (0, 0), 0.0, 0.0, 0
        for ahead, last in enumerate(found):
            for term, weight in worths[ahead]:
                score += weight * _REPEAT if held.get(term) else weight
                held[term] = held.get(term, 0) + 1
            reach = sizes[last + 1] + last - room
            while behind < ahead and sizes[found[behind]] + found[behind] < reach:
                for term, weight in worths[behind]:
                    held[term] -= 1
                    score -= weight * _REPEAT if held[term] else weight
                behind += 1
            if score > top + 1e-6:
                best, top = (found[behind], last), score
        return best

    def _worth(self, stems: list[tuple[str, ...]], at: int) -> list[tuple[object, float]]:
        """The query's stems in a piece, and its pairs that they are part of, with their weights."""
        before = stems[at - 1][-1:] if at else ()
        after = stems[at + 1][:1] if at + 1 < len(stems) else ()
        run = (*(before or [""]), *stems[at], *after, "")
        worth: list[tuple[object, float]] = []
        for place in range(1, len(stems[at]) + 1):
            if weight := self.weights.get(run[place]):
                worth.append((run[place], weight))
                for pair in (run[place - 1 : place + 1], run[place : place + 2]):
                    if pair in self.pairs:
                        worth.append(((pair, run[place]), _TOGETHER * weight))
        return worth

    def _marks(
        self, shown: list[str], stems: list[tuple[str, ...]], places: list[int], offset: int
    ) -> list[tuple[int, int]]:
        sizes = list(accumulate(map(len, shown), initial=offset))
        near = {at + step for at in places for step in ((-1, 0, 1) if self.pairs else (0,))}
        run = []
        for at in sorted(near.intersection(range(len(shown)))):
            base = sizes[at] + at
            if at - 1 not in near:
                run.append(("", 0, 0))
            if len(stems[at]) == 1 and shown[at].isalnum():
                run.append((stems[at][0], base, base + len(shown[at])))
            else:
                run += [
                    (stem(word, self.language), base + start, base + end)
                    for word, start, end in tokens(shown[at], self.language)
                ]
        marked = {at for at, (each, _, _) in enumerate(run) if each in self.weights}
        for at in range(len(run) - 1):
            pair = run[at][0], run[at + 1][0]
            if pair in self.pairs and (pair[0] in self.weights or pair[1] in self.weights):
                marked.update((at, at + 1))
        return [run[at][1:] for at in sorted(marked)]


def _running_text(page: Page) -> str:
    """The blocks in a row, but for a first heading that only repeats the title."""
    blocks = page.blocks
    if blocks[1:] and blocks[0].text == page.title:
        blocks = blocks[1:]
    return " ".join(
        [text + _BLOCK_ENDS.get(kind, "") if text[-1:].isalnum() else text for kind, text in blocks]
    )


def _masked(text: str) -> tuple[str, list[str]]:
    """The text with each formula as a run of its own length that holds no space and no word."""
    formulas: list[str] = []

    def mask(found: re.Match[str]) -> str:
        formulas.append(found[1])
        return "\0".ljust(min(len(found[1]) + 2, _LONGEST_FORMULA), "\1")

    if "\\(" in text:
        text = FORMULA.sub(mask, text.replace("\0", " "))
    return text, formulas


def _legible(tex: str) -> str:
    text = legible(tex[: 20 * _LONGEST_FORMULA])
    return text if len(text) <= _LONGEST_FORMULA else text[: _LONGEST_FORMULA - 1] + "…"


def _widened(pieces: list[str], first: int, last: int, length: int) -> tuple[int, int]:
    """A slice of the pieces that fills the length, from the start of a sentence if it can."""
    size = sum(map(len, pieces[first : last + 1])) + last - first
    start, room = first, length - size
    while not _opens_sentence(pieces, start) and (room := room - len(pieces[start - 1]) - 1) >= 0:
        start -= 1
    if room < 0:  # the sentence is long: keep only a few words of it
        start = max(start, first - 6)
    size += sum(map(len, pieces[start:first])) + first - start
    end = last + 1
    while end < len(pieces) and (size := size + len(pieces[end]) + 1) <= length:
        end += 1
    return start, end


def _opens_sentence(pieces: list[str], at: int) -> bool:
    return not at or (pieces[at - 1].endswith((*_SENTENCE_ENDS, ":")) and pieces[at][0].isupper())
