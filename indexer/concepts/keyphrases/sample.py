"""A bounded sample of a corpus as one stream of tokens, for finding key phrases."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from typing import Protocol

import numpy as np

from readladder.core.arrays import Array
from readladder.core.page import Kind, Page
from readladder.text.elision import spelt_out
from readladder.text.tex.formulas import FORMULA
from readladder.text.words import SPELT_WORD

MAX_PAGES = 1500
MAX_CHARACTERS = 6_000_000
_MAX_CHARACTERS_OPENED = 30_000_000  # a page is loaded whole, however little of it is kept
_REPEATS, _REPEATS_SHARE = 4, 0.01  # times, and for each page, that a block may stand unchanged
_BEFORE_ANY_CAPITAL = frozenset(".?!:\"“”‘'-–—•")

# Three marks that page text is cleared of. Each ends whatever phrase stood before it.
_PAGE, _HEADING, _BLOCK = "\x1c", "\x1d", "\x1e"
_MARKS = re.compile("[\x1c-\x1e]")
# A word; else a whole number, TeX command or address, so that no piece of one passes for a word.
_TOKEN = re.compile(
    rf"{SPELT_WORD}(?:–{SPELT_WORD})*+(?![\w=^{{]|\.[a-z])|\\?\w+(?:\.[a-z]+)*|[\S\x1c-\x1e]"
)


class Pages(Protocol):
    """A catalog, or a list in the same order: its first pages must be a fair sample."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Page]: ...


@dataclass(frozen=True)
class Sample:
    spellings: list[str]  # every distinct token, in its own letter case
    tokens: Array  # indexes `spellings`; the first and the last are marks
    vocabulary: list[str]  # every distinct token, in lower case; the marks come first
    words: Array  # for each token, its place in `vocabulary`
    page: Array  # for each token, its page
    in_heading: Array  # for each token, whether it is in a title or a heading
    opens_block: Array

    @cached_property
    def telling(self) -> Array:
        """For each token, whether it stands in mid-sentence, where a capital means something."""
        ends_sentence = np.array([each in _BEFORE_ANY_CAPITAL for each in self.spellings])
        opens_sentence = np.roll(ends_sentence[self.tokens], 1)
        return np.asarray(~(opens_sentence | self.opens_block | self.in_heading))


def sample_of(pages: Pages, left_out: Container[int] = (), language: str = "en") -> Sample:
    room = MAX_CHARACTERS // max(1, min(len(pages), MAX_PAGES))
    kept = (page for at, page in enumerate(islice(pages, MAX_PAGES)) if at not in left_out)
    text = "".join(_without_furniture([*_excerpts(kept, room)])) + _PAGE
    text = spelt_out(text, language, ("the", "a"))
    numbers: dict[str, int] = defaultdict(count().__next__)
    page, heading, block = (numbers[mark] for mark in (_PAGE, _HEADING, _BLOCK))
    tokens = np.fromiter(map(numbers.__getitem__, _TOKEN.findall(text)), np.int32)
    marked = tokens <= block
    lowered: dict[str, int] = defaultdict(count().__next__)
    words = np.array([lowered[spelling.lower()] for spelling in numbers])[tokens]
    return Sample(
        spellings=list(numbers),
        tokens=tokens,
        vocabulary=list(lowered),
        words=words,
        page=np.cumsum(tokens == page),
        in_heading=(tokens[marked] <= heading)[np.cumsum(marked) - 1],
        opens_block=np.roll(marked, 1),
    )


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(_cleaned(text))


def _excerpts(pages: Iterable[Page], room: int) -> Iterator[str]:
    opened = 0
    for page in pages:
        yield _PAGE + _cleaned(page.title[:200])
        left = room
        for kind, text, *_ in page.blocks:
            opened += len(text)
            if left > 0 and kind != Kind.CODE:
                excerpt = text if len(text) <= left else text[:left].rpartition(" ")[0]
                yield (_HEADING if kind == Kind.HEADING else _BLOCK) + _cleaned(excerpt)
                left -= len(text) + 1
        if opened > _MAX_CHARACTERS_OPENED:
            return


def _without_furniture(excerpts: list[str]) -> Iterator[str]:
    """Leaves out the blocks that many pages repeat, such as "Key terms" or a licence."""
    times = Counter(excerpts)
    most = max(_REPEATS, _REPEATS_SHARE * sum(each.startswith(_PAGE) for each in excerpts))
    return (each for each in excerpts if times[each] <= most or each.startswith(_PAGE))


def _cleaned(text: str) -> str:
    # An excerpt can end inside a formula, whose opening is then left over.
    text = FORMULA.sub(" 0 ", text).partition("\\(")[0]
    return _MARKS.sub(" ", text).replace("’", "'")
