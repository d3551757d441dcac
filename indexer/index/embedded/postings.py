"""Postings as memory-mapped arrays. `layout.py` writes them.

One sorted table of 64-bit keys leads to everything that a query can ask for:

    a stem; a stem in one form; two stems in a row   ->  a stretch of `pages` and `scores`
    a stem's positions                               ->  a stretch of `positions`

A score is the term's whole BM25 score on that page, worked out when the build was published.
Positions count through all pages in turn, with a gap after each.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import numpy as np

from readladder.core.arrays import Array, map_arrays

LAST_KEY = 2**64 - 1  # closes the table, so that no search runs off its end

Key = TypeVar("Key", int, Array)
Stretch = tuple[int, int]  # start and end


@lru_cache(1 << 16)
def key_of(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def form_key(form: str) -> int:
    return key_of(form) ^ 1  # so that it differs from a following stem that is spelt alike


def joined(stem: Key, qualifier: Key) -> Key:
    """The key of a stem together with a form, a following stem, or POSITIONS."""
    key: Key = (stem * 0x9E3779B97F4A7C15 + qualifier) & LAST_KEY
    return key


POSITIONS = key_of("@")


class Postings:
    def __init__(self, folder: Path) -> None:
        arrays = map_arrays(folder)
        self.pages = arrays["pages"]  # ascending within a stretch
        self.scores = arrays["scores"]
        self._positions = arrays["positions"]  # ascending within a stretch
        self._page_ends = arrays["page_ends"]  # the position after each page's last
        self._keys, self._stretches = arrays["keys"], arrays["stretches"]

    def find(self, key: int) -> Stretch:
        """The key's stretch, which is empty where no page has the term."""
        at = self._keys.searchsorted(np.uint64(key))
        start, end = self._stretches[at].tolist() if self._keys.item(at) == key else (0, 0)
        return start, end

    def holding(self, phrase: Sequence[str]) -> Array:
        """The pages on which these stems stand in a row, ascending."""
        keys = [key_of(stem) for stem in phrase]
        if len(keys) <= 2:
            start, end = self.find(keys[0] if len(keys) == 1 else joined(*keys))
            return self.pages[start:end]
        stretches = [self.find(joined(key, POSITIONS)) for key in keys]
        places = [(self._positions[start:end], at) for at, (start, end) in enumerate(stretches)]
        (rarest, offset), *others = sorted(places, key=lambda place: len(place[0]))
        starts = rarest - offset
        for positions, offset in others:
            starts = starts[among(starts + offset, positions)]
        pages = self._page_ends.searchsorted(starts, "right").astype(np.int32)
        return pages[run_starts(pages)]


def among(values: Array, ascending: Array) -> Array:
    """For each value, whether the ascending array has it."""
    if not len(ascending):
        return np.zeros(len(values), bool)
    return np.asarray(ascending.take(ascending.searchsorted(values), mode="clip") == values)


def run_starts(first: Array, *others: Array) -> Array:
    """The indexes at which any of the columns takes a new value."""
    new = np.ones(len(first), bool)
    np.not_equal(first[1:], first[:-1], out=new[1:])
    for column in others:
        new[1:] |= column[1:] != column[:-1]
    return new.nonzero()[0]
