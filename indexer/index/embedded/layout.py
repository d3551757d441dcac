"""From term vectors to the arrays of `postings.py`, by sorting, with no loop over pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, save_arrays
from readladder.core.errors import OverLimit
from readladder.indexer.index.embedded.postings import (
    LAST_KEY,
    POSITIONS,
    joined,
    key_of,
    run_starts,
)
from readladder.indexer.index.interface import form_term
from readladder.indexer.index.scoring import ZONE_WEIGHTS, length_norms, saturation
from readladder.indexer.index.term_vectors import TermVectors, merged, numbering
from readladder.text.words import GAP, form, stem

MAX_POSITIONS = 1_000_000_000  # so that positions, and three postings for each, fit in 32 bits
_CHUNK = 1 << 17  # positions handled at a time: few enough to stay in the processor's cache


@dataclass
class _Table:
    """The postings so far."""

    norms: Array
    keys: list[Array] = field(default_factory=lambda: [np.array([LAST_KEY], np.uint64)])
    stretches: list[Array] = field(default_factory=lambda: [np.zeros((1, 2), np.uint32)])
    sections: list[Array] = field(default_factory=lambda: [np.empty(0, np.int32)])
    saturations: list[Array] = field(default_factory=lambda: [np.empty(0, np.float32)])
    size: int = 0

    def add(self, keys: Array, sections: Array, weights: Array) -> Array:
        """Post occurrences grouped by key and then by section. Returns their stretches."""
        runs = run_starts(keys, sections)
        keys, sections = keys[runs], sections[runs]
        frequencies = np.add.reduceat(weights, runs, dtype=np.float32)
        firsts = run_starts(keys)
        self.sections.append(sections)
        self.saturations.append(saturation(frequencies, self.norms[sections]))
        stretches = _stretches(firsts, len(keys)) + self.size
        self.point(keys[firsts], stretches)
        self.size += len(keys)
        return stretches

    def point(self, keys: Array, stretches: Array) -> None:
        self.keys.append(keys)
        self.stretches.append(stretches.astype(np.uint32))

    def save(self, folder: Path) -> None:
        keys = np.concatenate(self.keys)
        order = keys.argsort()
        stretches = np.concatenate(self.stretches).take(order, axis=0)
        keys = keys[order]
        save_arrays(folder, {"keys": keys, "stretches": stretches})
        save_arrays(folder, {"sections": np.concatenate(self.sections)})
        save_arrays(folder, {"saturations": np.concatenate(self.saturations)})


def write_postings(folder: Path, batches: Sequence[TermVectors], language: str) -> None:
    """The batches are `sectioned`."""
    if sum(len(batch.words) for batch in batches) > MAX_POSITIONS:
        raise OverLimit(
            f"The pages hold over {MAX_POSITIONS:,} words: set the index's backend to opensearch."
        )
    text = merged(batches)
    stems, variants = numbering(GAP), numbering((GAP, GAP))
    analysed = [(stem(word, language), form(word, language)) for word in text.vocabulary]
    stem_at = np.array([stems[each[0]] for each in analysed], np.int32)[text.words]
    variant_of = np.fromiter(map(variants.__getitem__, analysed), np.int32)
    stem_keys = np.array([key_of(each) for each in stems], np.uint64)
    variant_stems = np.array([stems[each] for each, _ in variants], np.int32)
    variant_keys = np.array([key_of(form_term(*each)) for each in variants], np.uint64)
    has_variants = np.bincount(variant_stems) > 1

    section_at = text.page_of_slots()
    weight_at = np.array(ZONE_WEIGHTS, np.uint8)[text.zones] * (text.words != 0)
    lengths = np.add.reduceat(weight_at, text.bounds[:-1], dtype=np.int64)
    table = _Table(length_norms(lengths).astype(np.float32))

    counts = np.bincount(stem_at, minlength=len(stems))
    positions = _grouping(stem_at)[counts[0] :]
    counts[0] = 0  # gaps are not posted
    for start, end in _chunks(counts):
        at = positions[start:end].astype(np.intp)
        own, sections, weights = stem_at[at], section_at[at], weight_at[at]
        keys, firsts = stem_keys[own], run_starts(own)
        stretches = table.add(keys, sections, weights)
        table.point(
            joined(keys[firsts], np.array(POSITIONS, np.uint64)),
            _stretches(firsts, len(at)) + start,
        )

        # A stem that has one form only lends that form its postings.
        alone = ~has_variants[own[firsts]]
        table.point(variant_keys[variant_of[text.words[at[firsts[alone]]]]], stretches[alone])
        varied = np.flatnonzero(has_variants[own])
        variant = variant_of[text.words[at[varied]]]
        order = _grouping(variant)
        table.add(variant_keys[variant[order]], sections[varied[order]], weights[varied[order]])

        following = stem_at[at + 1]
        order = _grouping(following)[np.count_nonzero(following == 0) :]
        table.add(joined(keys[order], stem_keys[following[order]]), sections[order], weights[order])

    table.save(folder)
    save_arrays(folder, {"positions": positions, "ends": text.bounds[1:].astype(np.int32)})


def _grouping(values: Array) -> Array:
    """A stable argsort, several times as fast: each value carries its index through a sort."""
    packed = values.astype(np.uint64)
    packed <<= 32
    packed |= np.arange(len(values), dtype=np.uint32)
    packed.sort()
    return packed.astype(np.int32)


def _chunks(counts: Array) -> Iterator[tuple[int, int]]:
    """Stretches of about _CHUNK positions that part no stem's."""
    ends = np.cumsum(counts)
    cuts = ends[ends.searchsorted(np.arange(_CHUNK, ends[-1], _CHUNK))]
    return pairwise(sorted({0, *cuts.tolist(), int(ends[-1])}))


def _stretches(starts: Array, end: int) -> Array:
    bounds = np.append(starts, end)
    return np.column_stack([bounds[:-1], bounds[1:]])
