"""A build's vectors: one for each passage, in the order of the sections, then one for each title.

A vector is kept twice. Its bytes give a cosine to two decimals. Its signs, a bit a dimension, are
quick enough to compare with every passage, and pick those whose cosine is worth working out.
"""

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array, Arrays, map_arrays, pack_json, save_arrays, unpack_json
from readladder.core.errors import Unavailable
from readladder.indexer.index.term_vectors import ranges
from readladder.indexer.meaning.encoder import Encoder, encoder_of, unit
from readladder.indexer.meaning.model import Model

# How much a section's best passage, all its passages, and its page's title say of what it is about.
BEST, WHOLE, TITLE = 0.35, 0.4, 0.25
_CHUNK = 1 << 14  # rows at a time, which stay in the processor's cache
_SAMPLED = 16  # one row in so many


class Cosines(NamedTuple):
    """For each of some sections. NaN where one is not encoded."""

    section: Array  # as a whole
    passage: Array  # its nearest


@dataclass(frozen=True)
class PassageVectors:
    """Sections have the catalog's numbers. A passage that is not encoded yet has a row of zeros.

    rows     the vectors, as bytes
    scales   what brings each row to unit length
    signs    of each row less the `centre`: a row of this array for every 64 dimensions
    bounds   section n has the rows from [n] up to [n + 1]
    owners   each row's section; a title's is its page's first
    titles   for each section, the row of its page's title
    lengths  for each section, the length of the sum of its passages' vectors
    """

    arrays: Arrays

    @classmethod
    def open(cls, folder: Path) -> "PassageVectors | None":
        return cls(map_arrays(folder)) if folder.is_dir() else None

    @cached_property
    def model(self) -> Model:
        return Model(**unpack_json(self.arrays["model"]))

    @cached_property
    def encoder(self) -> Encoder | None:
        """The model's encoder, if the model is on this machine. It is never fetched."""
        try:
            return encoder_of(self.model.here())
        except Unavailable:
            return None

    @cached_property
    def complete(self) -> bool:
        return bool(self.arrays["scales"].all())

    def nearest(self, vector: Array, count: int, allowed: Array | None = None) -> Array:
        """The sections of about the `count` nearest rows, ascending. `allowed` is by section."""
        if allowed is not None and np.count_nonzero(allowed) <= count:
            return np.flatnonzero(allowed)
        owners, signs = self.arrays["owners"], self.arrays["signs"]
        sought = _signs(vector[None] - self.arrays["centre"])[:, 0]
        distances = np.zeros(len(owners), np.uint16)
        for start in range(0, len(owners), 4 * _CHUNK):
            part = slice(start, start + 4 * _CHUNK)
            for column, word in zip(signs[:, part], sought, strict=True):
                distances[part] += np.bitwise_count(column ^ word)
        barred = 64 * len(signs) + 1
        if allowed is not None:
            distances[~allowed[owners]] = barred
        # A sample's bound is never too near, and leaves few rows to find the true one among.
        rows = np.flatnonzero(distances <= min(_nth(distances[::_SAMPLED], count), barred - 1))
        return np.unique(owners[rows[distances[rows] <= _nth(distances[rows], count)]])

    def similarity(self, vector: Array, sections: Array) -> Cosines:
        """How near each section is to a unit vector.

        What the vector shares with the whole domain counts half, or a query that names the subject
        would find the most typical pages. The mean over the domain stays the same.
        """
        bounds, centre = self.arrays["bounds"], self.arrays["centre"]
        shared = self.usual_similarity(vector) / 2
        vector = vector - shared * centre / max(float(centre @ centre), 1e-6)
        sizes = bounds[sections + 1] - bounds[sections]
        cosines = self._cosines(vector, ranges(bounds[sections], sizes))
        starts = sizes.cumsum() - sizes
        whole = np.add.reduceat(cosines, starts) / self.arrays["lengths"][sections]
        title = self._cosines(vector, self.arrays["titles"][sections])
        best = np.maximum.reduceat(cosines, starts)
        blend = BEST * best + WHOLE * whole + TITLE * title
        return Cosines(shared + blend, shared + best)

    def usual_similarity(self, vector: Array) -> float:
        """The mean of a vector's cosines with all rows."""
        return float(self.arrays["centre"] @ vector)

    def by_passage(self, vector: Array, section: int) -> list[float]:
        """The cosine of each of the section's passages with a vector, less the highest."""
        first, stop = self.arrays["bounds"][section : section + 2].tolist()
        if stop == first + 1:
            return [0.0]
        cosines = self.arrays["rows"][first:stop] @ vector * self.arrays["scales"][first:stop]
        return list((cosines - cosines.max()).tolist())

    def of_sections(self, first: int, stop: int) -> Array:
        """The unit vector of a run of sections, such as a page's."""
        rows = slice(*self.arrays["bounds"][[first, stop]])
        return unit(self.arrays["scales"][rows] @ self.arrays["rows"][rows])

    def of_pages(self, section_bounds: Array) -> Array:
        """A unit vector for each page."""
        bounds = section_bounds.tolist()
        found = np.empty((len(bounds) - 1, self.arrays["rows"].shape[1]), np.float32)
        for page in range(len(found)):
            found[page] = self.of_sections(bounds[page], bounds[page + 1])
        return found

    def of_titles(self, section_bounds: Array) -> Array:
        """A unit vector for each page's title."""
        return unit(self.arrays["rows"][self.arrays["titles"][section_bounds[:-1]]].astype("f4"))

    def _cosines(self, vector: Array, rows: Array) -> Array:
        products = self.arrays["rows"].take(rows, axis=0).astype(np.float32) @ vector
        return np.asarray(products * self.arrays["scales"][rows])


def write_vectors(
    folder: Path, model: Model, rows: Array, owners: Array, page_of: Array
) -> PassageVectors:
    """`owners` has each passage's section. The rows after the passages' are the pages' titles."""
    chunks = [slice(start, start + _CHUNK) for start in range(0, len(rows), _CHUNK)]
    norms = np.concatenate([np.linalg.norm(rows[each].astype("f4"), axis=1) for each in chunks])
    scales = np.divide(1, norms, out=np.zeros_like(norms), where=norms > 0)
    centre = sum(scales[each] @ rows[each] for each in chunks) / np.count_nonzero(scales)
    bounds = owners.searchsorted(np.arange(len(page_of) + 1))
    titles = len(owners) + page_of
    lengths = np.ones(len(page_of), np.float32)
    for section in np.flatnonzero(np.diff(bounds) > 1).tolist():
        own = slice(bounds[section], bounds[section + 1])
        lengths[section] = np.linalg.norm(scales[own] @ rows[own])
    lengths[np.minimum.reduceat(scales[: len(owners)], bounds[:-1]) * scales[titles] == 0] = np.nan
    signs = [_signs(rows[each] * scales[each, None] - centre) for each in chunks]
    firsts = page_of.searchsorted(np.arange(len(rows) - len(owners)))
    arrays = {
        "model": pack_json(asdict(model)),
        "rows": rows,
        "scales": scales,
        "centre": np.asarray(centre, np.float32),
        "signs": np.ascontiguousarray(np.concatenate(signs, axis=1)),
        "bounds": bounds,
        "owners": np.concatenate([owners, firsts]).astype(np.int32),
        "titles": titles,
        "lengths": lengths,
    }
    save_arrays(folder, arrays)
    return PassageVectors(map_arrays(folder))


def _nth(distances: Array, place: int) -> int:
    """The one at this place in their order, or the greatest possible if there are too few."""
    if place >= len(distances):
        return np.iinfo(distances.dtype).max
    return int(np.partition(distances.astype(np.int32), place)[place])  # 16 bits are slower.


def _signs(vectors: Array) -> Array:
    bits = np.zeros((len(vectors), -(-vectors.shape[1] // 64) * 64), bool)
    bits[:, : vectors.shape[1]] = vectors > 0
    return np.packbits(bits, axis=1).view(np.uint64).T
