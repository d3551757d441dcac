"""Postings as memory-mapped arrays. `layout.py` writes them.

One sorted table of 64-bit keys leads to everything that a query can ask for:

    a stem; a stem in one form; two stems in a row   ->  a stretch of `pages` and `impacts`
    a stem's positions                               ->  a stretch of `positions`

An impact is BM25's saturated term frequency, worked out when the build was published. Positions
count through all pages in turn, with a gap after each.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import numpy as np

from indexer.arrays import Array, map_arrays

FULL_IMPACT = 65535  # stands for a saturation of 1
LAST_KEY = 2**64 - 1  # closes the table, so that no search runs off its end

Key = TypeVar("Key", int, Array)
Stretch = tuple[int, int]  # start and end


@lru_cache(1 << 16)
def key_of(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def form_key(form: str) -> int:
    return key_of(f"={form}")  # no stem has this sign


def joined(stem: Key, qualifier: Key) -> Key:
    """The key of a stem together with a form, a following stem, or POSITIONS."""
    return (stem * 0x9E3779B97F4A7C15 + qualifier) & LAST_KEY


POSITIONS = key_of("@")


@dataclass(frozen=True)
class Postings:
    keys: Array
    stretches: Array  # one row for each key
    pages: Array  # ascending within a stretch
    impacts: Array
    positions: Array  # ascending within a stretch
    page_ends: Array  # the position after each page's last

    @classmethod
    def open(cls, folder: Path) -> "Postings":
        return cls(**map_arrays(folder))

    def find(self, keys: list[int]) -> list[Stretch]:
        """Each key's stretch, which is empty where no page has the term."""
        at = self.keys.searchsorted(np.array(keys, np.uint64))
        rows = zip(keys, self.keys[at].tolist(), self.stretches.take(at, 0).tolist(), strict=True)
        return [stretch if key == nearest else (0, 0) for key, nearest, stretch in rows]

    def holding(self, phrase: Sequence[str]) -> Array:
        """The pages on which these stems stand in a row, ascending."""
        keys = [key_of(stem) for stem in phrase]
        if len(keys) <= 2:
            [(start, end)] = self.find([keys[0] if len(keys) == 1 else joined(*keys)])
            return self.pages[start:end]
        stretches = self.find([joined(key, POSITIONS) for key in keys])
        places = [(self.positions[start:end], at) for at, (start, end) in enumerate(stretches)]
        (rarest, offset), *others = sorted(places, key=lambda place: len(place[0]))
        starts = rarest - offset
        for positions, offset in others:
            starts = starts[among(starts + offset, positions)]
        pages = self.page_ends.searchsorted(starts, "right").astype(np.int32)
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
