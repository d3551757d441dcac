"""Where a build's concepts are explained, and its easier and harder pages, as arrays."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from readladder.core.arrays import Array, Arrays, map_arrays

GAP_OF_A_STEP = 0.5  # levels, by which an easier page at another step must differ at the least


class Quotation(NamedTuple):
    section: int  # in the catalog
    block: int  # within the section
    start: int
    end: int
    percent: int  # the chance that it defines its concept


@dataclass(frozen=True)
class Explanations:
    """A concept has a few introductions and definitions at each step, the best of all first."""

    arrays: Arrays

    @classmethod
    def open(cls, folder: Path) -> "Explanations":
        return cls(map_arrays(folder))

    @property
    def roles(self) -> Array:
        """Each section's `Role`."""
        return self.arrays["roles"]

    def introductions(self, concept: int) -> list[int]:
        """The sections that introduce a concept, one to a page."""
        start, end = self.arrays["introduction_bounds"][concept : concept + 2]
        return list(self.arrays["introductions"][start:end].tolist())

    def definitions(self, concept: int) -> list[Quotation]:
        start, end = self.arrays["definition_bounds"][concept : concept + 2]
        return [*map(Quotation._make, self.arrays["definitions"][start:end].tolist())]
