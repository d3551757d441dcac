"""How alike two texts are, by MinHash (Broder, 1997) with banding.

Pages are compared by their runs of words, not by their vocabulary, so a rewrite of a page in
plainer words has little in common with it.
"""

from hashlib import shake_128
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from readladder.core.page import Page

RUN = 5  # words
HASHES = 128  # of 16 bits each; four make a band
SKETCH_BYTES = 2 * HASHES + 8
# The share of their runs that two copies have in common. One template may be filled in for
# vitamin A and for vitamin D, so it takes more where the titles name different things.
_ALIKE, _ALIKE_DESPITE_TITLES = 0.8, 0.98
REVISED = 0.2  # the resemblance from which a text under its old name is still that text
_CHUNK = 4096  # runs or pairs at a time, which keeps memory flat

_FACTORS = np.frombuffer(shake_128(b"readladder").digest(4 * HASHES), "<u4")[:, None] | 1
_WORDS_ONLY = bytes(n if n > 127 or chr(n).isalnum() or n in b"+-=<>/" else 32 for n in range(256))


def sketch(page: Page) -> NDArray[np.uint8]:
    return sketches_from(*least_hashes(page))


def least_hashes(page: Page) -> tuple[NDArray[np.uint32], NDArray[np.uint64]]:
    """The least hashes of the page's runs of words, and a bit for each word that names it.

    The least hashes of several pages together are the least of theirs.
    """
    words, title = words_of(page.text), words_of(page.title)
    naming = {1 << crc32(word) % 64 for word in _names(title, words)}
    words += [b" ".join(title)] * (RUN - len(words))
    hashes = np.fromiter(map(crc32, words), np.uint32, len(words))
    runs = np.zeros(len(words) - RUN + 1, np.uint32)
    for offset in range(RUN):
        runs = (runs + hashes[offset : offset + len(runs)]) * np.uint32(0x9E3779B1)
        runs ^= runs >> 15
    least = [(runs[n : n + _CHUNK] * _FACTORS).min(axis=1) for n in range(0, len(runs), _CHUNK)]
    return np.minimum.reduce(least), np.array([sum(naming)], "<u8")


def sketches_from(least: NDArray[np.uint32], naming: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """The sketch for what `least_hashes` gave, or a row of sketches for rows of those."""
    parts = least.astype("<u2").view(np.uint8), np.ascontiguousarray(naming).view(np.uint8)
    return np.concatenate(parts, axis=-1)


def near_originals(sketches: NDArray[np.uint8], preference: NDArray[Any]) -> NDArray[np.intp]:
    """For each row of `sketches`, the row that stands for it, which may be itself.

    Of copies, the one with the lowest `preference` stands for the rest. A page gives way only to
    one that it resembles itself, so a chain of small edits does not join two unlike pages.
    """
    order = np.argsort(preference)
    ranked = np.ascontiguousarray(sketches[order]).view("<u8")
    stand_ins = list(range(len(order)))
    pairs, shared = _candidates(ranked[:, :-1])
    for later, earlier in pairs[shared >= _needed(*ranked[:, -1][pairs.T])].tolist():
        if stand_ins[later] == later and stand_ins[earlier] == earlier:
            stand_ins[later] = earlier
    result = np.empty_like(order)
    result[order] = order[stand_ins]
    return result


def alike_pairs(sketches: NDArray[np.uint8], least: float) -> NDArray[np.intp]:
    """Pairs of a row and the earlier one that it resembles most, if by this share of their runs."""
    pairs, shared = _candidates(np.ascontiguousarray(sketches).view("<u8")[:, :-1])
    pairs = pairs[shared >= least][np.argsort(-shared[shared >= least], kind="stable")]
    return pairs[np.unique(pairs[:, 0], return_index=True)[1]]


def near_copies(own: NDArray[np.uint8], sketches: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """For each row of `sketches`, whether it is a near-copy of this sketch."""
    names = (np.ascontiguousarray(each[..., -8:]).view("<u8")[..., 0] for each in (own, sketches))
    return np.asarray(resemblance(own, sketches) >= _needed(*names))


def resemblance(own: NDArray[np.uint8], sketches: NDArray[np.uint8]) -> NDArray[np.float64]:
    """For each row of `sketches`, about what share of their runs it and this sketch have."""
    first, second = (each[..., : 2 * HASHES].view("<u2") for each in (own, sketches))
    return np.asarray((first == second).mean(axis=-1))


def _candidates(bands: NDArray[np.uint64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Sorted pairs of a row and an earlier one that has a band of it, and their resemblance.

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
    return pairs, np.concatenate(shared)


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


def words_of(text: str) -> list[bytes]:
    for mark in "’‘“”":
        text = text.replace(mark, " ")
    return text.lower().encode(errors="replace").translate(_WORDS_ONLY).split()
