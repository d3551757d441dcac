"""The name and the document frequencies of a build's index, kept in the build's folder."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from readladder.core.arrays import (
    Array,
    Strings,
    map_arrays,
    pack_json,
    pack_strings,
    save_arrays,
    unpack_json,
)


@dataclass(frozen=True)
class IndexStatistics:
    index: str  # never an alias: only this index numbers its pages as this build's catalog does
    stems: Strings  # sorted
    counts: Array

    @classmethod
    def open(cls, folder: Path) -> "IndexStatistics":
        arrays = map_arrays(folder)
        return cls(unpack_json(arrays["index"]), Strings(arrays, "stems"), arrays["counts"])

    def pages_with(self, stem: str) -> int:
        """What matches depends on this, and asking the cluster would cost a round trip."""
        at = bisect_left(self.stems, stem)
        return int(self.counts[at]) if at < len(self.stems) and self.stems[at] == stem else 0


def save_statistics(folder: Path, index: str, pages_with: Mapping[str, int]) -> None:
    stems = sorted(pages_with)
    counts = np.array([pages_with[stem] for stem in stems], np.int32)
    save_arrays(folder, {"index": pack_json(index), "counts": counts})
    save_arrays(folder, pack_strings("stems", stems))
