"""Postings as memory-mapped arrays. `layout.py` writes them.

One sorted table of 64-bit keys leads to everything that a query can ask for:

    a stem; a stem in one form; two stems in a row   ->  a stretch of `sections` and `saturations`
    a stem's positions                               ->  a stretch of `positions`

Positions count through all sections in turn, with a gap after each.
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


@lru_cache(1 << 16)
def key_of(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def joined(stem: Key, qualifier: Key) -> Key:
    """The key of a stem together with a following stem, or POSITIONS."""
    key: Key = (stem * 0x9E3779B97F4A7C15 + qualifier) & LAST_KEY
    return key


POSITIONS = key_of("@")


class Postings:
    def __init__(self, folder: Path) -> None:
        arrays = map_arrays(folder)
        self._sections = arrays["sections"]  # ascending within a stretch
        self._saturations = arrays["saturations"]
        self._positions = arrays["positions"]  # ascending within a stretch
        self._ends = arrays["ends"]  # the position after each section's last
        self._keys, self._stretches = arrays["keys"], arrays["stretches"]
        self.size = len(self._ends)

    def find(self, term: Sequence[str]) -> tuple[Array, Array]:
        """The sections that have one stem or two in a row, and the term's saturation in each."""
        stretch = self._stretch(joined(*map(key_of, term)) if term[1:] else key_of(term[0]))
        return self._sections[stretch], self._saturations[stretch]

    def holding(self, phrase: Sequence[str]) -> Array:
        """The sections in which these stems stand in a row, ascending."""
        if len(phrase) <= 2:
            return self.find(phrase)[0]
        stretches = [self._stretch(joined(key_of(stem), POSITIONS)) for stem in phrase]
        places = [(self._positions[stretch], at) for at, stretch in enumerate(stretches)]
        (rarest, offset), *others = sorted(places, key=lambda place: len(place[0]))
        starts = rarest - offset
        for positions, offset in others:
            starts = starts[among(starts + offset, positions)]
        sections = self._ends.searchsorted(starts, "right").astype(np.int32)
        return sections[run_starts(sections)]

    def _stretch(self, key: int) -> slice:
        at = self._keys.searchsorted(np.uint64(key))
        return slice(*self._stretches[at].tolist()) if self._keys.item(at) == key else slice(0)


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
