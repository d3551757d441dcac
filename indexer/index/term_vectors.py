"""Term vectors: the words of a batch of pages in the order of their positions, as flat arrays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

import numpy as np

from readladder.core.arrays import Array, map_arrays, pack_json, save_arrays, unpack_json
from readladder.core.page import Kind, Page
from readladder.indexer.catalog.pages import file_name
from readladder.indexer.catalog.sections import sections_of
from readladder.text.identification import read_as
from readladder.text.words import GAP, fold, searchable_words, tagged, written_words

T = TypeVar("T")

SECTION_BREAK = "§"  # stands as a word before each section but the first; no word has this sign
_SAVED = "words", "zones", "pages", "bounds"
_SAVED_SLOTS = 1_000_000  # in a batch, about


class Zone(IntEnum):
    TITLE = 0
    HEADING = 1
    TEXT = 2


@dataclass(frozen=True)
class TermVectors:
    """Page `pages[i]` fills the slots `bounds[i]:bounds[i + 1]`, the last of them with a gap."""

    vocabulary: Sequence[str]  # folded words; the first is the gap
    words: Array  # for each slot, an index into the vocabulary
    zones: Array  # for each slot, its Zone; a gap's means nothing
    pages: Array  # page numbers, in any order
    bounds: Array

    @classmethod
    def of(cls, pages: Iterable[Page], numbers: Iterable[int], language: str) -> "TermVectors":
        """The vectors that an index of these pages would hold, if this is its main language."""
        counter = count(1).__next__
        spellings = defaultdict[str, dict[str, int]](lambda: defaultdict(counter, {GAP: 0}))
        slots: list[int] = []
        zones = bytearray()
        bounds = [0]
        for page in pages:
            own = spellings[read_as(page, language)]
            for zone, written in zoned(page):
                slots += map(own.__getitem__, written)
                zones += bytes([zone]) * len(written)
            bounds.append(len(slots))
        vocabulary, folded = numbering(GAP), np.zeros(counter(), np.int32)
        for code, own in spellings.items():
            words = (_word(each, code, language) for each in own)
            folded[[*own.values()]] = [*map(vocabulary.__getitem__, words)]
        return cls(
            list(vocabulary),
            folded[np.array(slots, np.int32)],
            np.frombuffer(zones, np.uint8),
            np.fromiter(numbers, np.int32),
            np.array(bounds, np.int64),
        )

    @classmethod
    def from_columns(
        cls,
        numbers: Sequence[int],
        rows: Array,
        zones: Array,
        words: Sequence[str],
        frequencies: Array,
        positions: Array,
    ) -> "TermVectors":
        """From what an index returns: an entry for each word of each zone of each page.

        `rows` index `numbers`, and `positions` has every entry's in turn. A page's zones share one
        run of positions, and a position that no word has is a gap.
        """
        rows = rows.repeat(frequencies)
        sizes = np.ones(len(numbers), np.int64)
        np.maximum.at(sizes, rows, positions.astype(np.int64) + 2)  # a gap closes each page
        bounds = np.concatenate([[0], sizes.cumsum()])
        slots, vocabulary = bounds[rows] + positions, numbering(GAP)
        numbered = np.fromiter(map(vocabulary.__getitem__, words), np.int32)
        word_at, zone_at = np.zeros(bounds[-1], np.int32), np.zeros(bounds[-1], np.uint8)
        word_at[slots], zone_at[slots] = numbered.repeat(frequencies), zones.repeat(frequencies)
        return cls(list(vocabulary), word_at, zone_at, np.array(numbers, np.int32), bounds)

    def only(self, kept: Array) -> "TermVectors":
        """The pages for which `kept` is true. The vocabulary stays whole."""
        if kept.all():
            return self
        sizes = np.diff(self.bounds)
        slots = np.repeat(kept, sizes)
        bounds = np.concatenate([[0], np.cumsum(sizes[kept])])
        return TermVectors(
            self.vocabulary, self.words[slots], self.zones[slots], self.pages[kept], bounds
        )

    def sectioned(self, section_bounds: Array) -> "TermVectors":
        """With sections and their numbers in place of pages. Each begins with its page's title."""
        words, firsts = self.words, self.bounds[:-1]
        mark = self.vocabulary.index(SECTION_BREAK) if SECTION_BREAK in self.vocabulary else -1
        breaks = np.flatnonzero(words == mark)
        starts = np.sort(np.concatenate([firsts, breaks]))
        rows = self.bounds.searchsorted(starts, "right") - 1
        within = np.arange(len(starts)) - starts.searchsorted(firsts)[rows]
        numbers = (section_bounds[self.pages[rows]] + within).astype(np.int32)
        if not len(breaks):
            return replace(self, pages=numbers)
        titled = np.flatnonzero((self.zones == Zone.TITLE) & (words != 0))
        titled_rows = self.bounds.searchsorted(titled, "right") - 1
        titles = np.zeros(len(firsts), np.int64)  # each page's slots up to its title's last word
        np.maximum.at(titles, titled_rows, titled + 1 - firsts[titled_rows])
        # A break gives way to the title, and the gap after the break then closes the title.
        copied = np.where(within > 0, titles[rows], 0)
        own = starts + (within > 0)
        sizes = np.append(starts[1:], len(words)) - own
        slots = ranges(
            np.stack([firsts[rows], own], 1).ravel(), np.stack([copied, sizes], 1).ravel()
        )
        bounds = np.concatenate([[0], np.cumsum(copied + sizes)])
        return TermVectors(self.vocabulary, words[slots], self.zones[slots], numbers, bounds)

    def page_of_slots(self) -> Array:
        return np.repeat(self.pages, np.diff(self.bounds))


def _word(written: str, language: str, main: str) -> str:
    if written == SECTION_BREAK:
        return written
    return fold(written, main) if language == main else tagged(fold(written, language), language)


def merged(batches: Sequence[TermVectors]) -> TermVectors:
    """One batch with every page, in the order of their numbers, which run from 0 with no hole."""
    sizes = np.zeros(sum(len(batch.pages) for batch in batches), np.int64)
    for batch in batches:
        sizes[batch.pages] = np.diff(batch.bounds)
    bounds = np.concatenate([[0], np.cumsum(sizes)])
    words, zones = np.empty(bounds[-1], np.int32), np.empty(bounds[-1], np.uint8)
    vocabulary = numbering(GAP)
    for batch in batches:
        slots = ranges(bounds[batch.pages], np.diff(batch.bounds))
        renumbered = np.fromiter(map(vocabulary.__getitem__, batch.vocabulary), np.int32)
        words[slots], zones[slots] = renumbered[batch.words], batch.zones
    return TermVectors(
        list(vocabulary), words, zones, np.arange(len(sizes), dtype=np.int32), bounds
    )


def save_batches(folder: Path, batches: Sequence[TermVectors]) -> None:
    """Small batches are joined, since much of the work on one goes by its vocabulary."""
    ends = np.cumsum([len(batch.words) for batch in batches]) // _SAVED_SLOTS
    groups = groupby(zip(ends.tolist(), batches, strict=True), itemgetter(0))
    batches = [_joined([batch for _, batch in group]) for _, group in groups]
    sizes = [[len(getattr(batch, name)) for name in _SAVED] for batch in batches]
    save_arrays(folder, {"batches": pack_json([[[*x.vocabulary] for x in batches], sizes])})
    for name in _SAVED if batches else ():
        save_arrays(folder, {name: np.concatenate([getattr(batch, name) for batch in batches])})


def _joined(batches: Sequence[TermVectors]) -> TermVectors:
    vocabulary = numbering(GAP)
    numbers = [np.fromiter(map(vocabulary.__getitem__, x.vocabulary), np.int32) for x in batches]
    return TermVectors(
        list(vocabulary),
        np.concatenate([own[batch.words] for own, batch in zip(numbers, batches, strict=True)]),
        np.concatenate([batch.zones for batch in batches]),
        np.concatenate([batch.pages for batch in batches]),
        np.concatenate([[0], *(np.diff(batch.bounds) for batch in batches)]).cumsum(),
    )


def load_batches(folder: Path) -> list[TermVectors]:
    arrays = map_arrays(folder)
    vocabularies, sizes = unpack_json(arrays["batches"])
    ends = np.cumsum(sizes, axis=0).T
    parts = (np.split(arrays[name], at[:-1]) for name, at in zip(_SAVED, ends, strict=False))
    return [TermVectors(*each) for each in zip(vocabularies, *parts, strict=True)]


def zoned(page: Page) -> Iterator[tuple[Zone, list[str]]]:
    """The written words of the title, the file's name and each block, with a gap after each."""
    yield Zone.TITLE, [*searchable_words(page.title), GAP]
    if name := file_name(page.path, page.title):
        yield Zone.HEADING, [*written_words(name), GAP]
    for start, end, *_ in sections_of(page.blocks):
        if start:
            yield Zone.TEXT, [SECTION_BREAK, GAP]
        for kind, text, *_ in page.blocks[start:end]:
            zone = Zone.HEADING if kind is Kind.HEADING else Zone.TEXT
            yield zone, [*searchable_words(text), GAP]


def ranges(starts: Array, sizes: Array) -> Array:
    """The runs of consecutive numbers with these starts and sizes, end to end."""
    return np.asarray(np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes))


def numbering(first: T) -> defaultdict[T, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count(1).__next__, {first: 0})
