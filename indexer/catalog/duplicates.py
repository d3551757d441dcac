"""Copies and near-copies, found by MinHash (Broder, 1997) with banding.

Pages are compared by their runs of words, not by their vocabulary, so a rewrite of a page in
plainer words has little in common with it.
"""

from collections.abc import Iterable
from hashlib import shake_128
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from readladder.core.page import Page

_RUN = 5  # words
_HASHES = 128  # of 16 bits each; four make a band
SKETCH_BYTES = 2 * _HASHES + 8
# The share of their runs that two copies have in common. One template may be filled in for
# vitamin A and for vitamin D, so it takes more where the titles name different things.
_ALIKE, _ALIKE_DESPITE_TITLES = 0.8, 0.98
_REVISED, _REWRITTEN = 0.5, 0.3  # of their runs; of their words, where the titles are equal
_CHUNK = 4096  # runs or pairs at a time, which keeps memory flat

_FACTORS = np.frombuffer(shake_128(b"readladder").digest(4 * _HASHES), "<u4")[:, None] | 1
_WORDS_ONLY = bytes(n if n > 127 or chr(n).isalnum() or n in b"+-=<>/" else 32 for n in range(256))


def sketch(page: Page) -> bytes:
    """The least hashes of the page's runs of words, then a bit for each word that names it."""
    words, title = _words(page.text), _words(page.title)
    naming = {1 << crc32(word) % 64 for word in _names(title, words)}
    words += [b" ".join(title)] * (_RUN - len(words))
    hashes = np.fromiter(map(crc32, words), np.uint32, len(words))
    runs = np.zeros(len(words) - _RUN + 1, np.uint32)
    for offset in range(_RUN):
        runs = (runs + hashes[offset : offset + len(runs)]) * np.uint32(0x9E3779B1)
        runs ^= runs >> 15
    least = [(runs[n : n + _CHUNK] * _FACTORS).min(axis=1) for n in range(0, len(runs), _CHUNK)]
    return bytes(np.minimum.reduce(least).astype("<u2")) + sum(naming).to_bytes(8, "little")


def originals(sketches: NDArray[np.uint8], preference: NDArray[Any]) -> NDArray[np.intp]:
    """For each row of `sketches`, the row that stands for it, which may be itself.

    Of copies, the one with the lowest `preference` stands for the rest. A page gives way only to
    one that it resembles itself, so a chain of small edits does not join two unlike pages.
    """
    order = np.argsort(preference)
    ranked = np.ascontiguousarray(sketches[order]).view("<u8")
    stand_ins = list(range(len(order)))
    for later, earlier in _alike(ranked[:, :-1], ranked[:, -1]).tolist():
        if stand_ins[later] == later and stand_ins[earlier] == earlier:
            stand_ins[later] = earlier
    result = np.empty_like(order)
    result[order] = order[stand_ins]
    return result


def copies_of(page_sketch: bytes, sketches: NDArray[np.uint8]) -> list[int]:
    """The rows of `sketches` that resemble this sketch."""
    own, rows = np.frombuffer(page_sketch, "<u8"), sketches.view("<u8")
    shared = (rows[:, :-1].view("<u2") == own[:-1].view("<u2")).mean(axis=1)
    return list(np.flatnonzero(shared >= _needed(own[-1:], rows[:, -1])).tolist())


def resemblance(one: bytes, other: bytes) -> float:
    """The share of their runs of words that two sketched texts have in common, roughly."""
    first, second = (np.frombuffer(each, "<u2", _HASHES) for each in (one, other))
    return float(np.mean(first == second))


def stacked(sketches: Iterable[bytes]) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(sketches), np.uint8).reshape(-1, SKETCH_BYTES)


def overlap(one: Page, other: Page) -> float:
    """The share of the shorter page's runs of words that the other has too."""
    first, second = _runs(one), _runs(other)
    return len(first & second) / max(1, min(len(first), len(second)))


def is_revision(old: Page, new: Page) -> bool:
    """Whether the new page is the old one edited or rewritten, and not an unrelated text.

    With the same title, or too few words to have runs, a common vocabulary is enough.
    """
    if old.digest == new.digest or overlap(old, new) >= _REVISED:
        return True
    before, after = ({word for word in _words(page.text) if len(word) > 3} for page in (old, new))
    # A notice of a few words, one of which echoes the title, is no summary of a long page.
    shared = len(before & after) / max(1, min(len(before), len(after)), len(before) / 4)
    if old.title == new.title:
        return shared >= _REWRITTEN
    return max(len(before), len(after)) < 4 * _RUN and shared > _REVISED


def _runs(page: Page) -> set[tuple[bytes, ...]]:
    words = _words(page.text)
    return set(zip(*(words[offset:] for offset in range(_RUN)), strict=False))


def _alike(bands: NDArray[np.uint64], names: NDArray[np.uint64]) -> NDArray[np.intp]:
    """Sorted pairs of a row and an earlier one that it resembles.

    A row is compared only with the first row that shares each of its bands, so the work stays
    linear when thousands of pages share a template.
    """
    count = len(bands)
    candidates = []
    for band in bands.T:
        _, firsts, groups = np.unique(band, return_index=True, return_inverse=True)
        later = np.flatnonzero(firsts[groups] != np.arange(count))
        candidates.append(later * count + firsts[groups[later]])
    pairs = np.column_stack(np.divmod(np.unique(np.concatenate(candidates)), max(count, 1)))
    shared = [
        (bands[part[:, 0]].view("<u2") == bands[part[:, 1]].view("<u2")).mean(axis=1)
        for part in np.array_split(pairs, len(pairs) // _CHUNK + 1)
    ]
    return pairs[np.concatenate(shared) >= _needed(*names[pairs.T])]


def _needed(one: NDArray[np.uint64], other: NDArray[np.uint64]) -> NDArray[np.float64]:
    """The share of runs that makes copies of pages with these naming bits."""
    named_apart = (one & ~other != 0) & (other & ~one != 0)
    return np.where(named_apart, _ALIKE_DESPITE_TITLES, _ALIKE)


def _names(title: list[bytes], words: list[bytes]) -> list[bytes]:
    """The title's words that the text uses too. A short one counts with the word before it."""
    text = b" %s " % b" ".join(words)
    names = (
        word if len(word) > 3 else b" ".join(title[max(n - 1, 0) : n + 1])
        for n, word in enumerate(title[:20])
    )
    return [name for name in names if b" %s " % name in text]


def _words(text: str) -> list[bytes]:
    for mark in "’‘“”":
        text = text.replace(mark, " ")
    return text.lower().encode(errors="replace").translate(_WORDS_ONLY).split()
