"""A build's levels as arrays. Opening them needs NumPy alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, map_arrays, save_arrays


@dataclass(frozen=True)
class GroupPin:
    """Pages that are at one level on average, such as a source's. They keep their order."""

    pages: Sequence[int]
    level: float


@dataclass(frozen=True)
class Pins:
    """The levels that an operator has fixed, by page number and by concept number."""

    pages: Mapping[int, float] = field(default_factory=dict)
    concepts: Mapping[int, float] = field(default_factory=dict)
    groups: Sequence[GroupPin] = ()  # A page that is in several belongs to the last.


def _none() -> Array:
    return np.empty(0, np.float32)


@dataclass(frozen=True)
class Levels:
    """Levels are float32, and NaN where a page or a concept is unrated."""

    # One entry a page
    level: Array
    language_level: Array
    concept_level: Array
    pinned: Array
    # One entry a concept
    of_concepts: Array
    pinned_concepts: Array
    # What places a new text among these pages
    demands: Array  # for each concept, the score that it passes on to its pages; NaN if none
    calibration: Array  # a packed `Calibration`
    # One entry a section of the catalog; empty where each section has its page's level
    of_sections: Array = field(default_factory=_none)
    # One entry a page, for explanations
    by_company: Array = field(default_factory=_none)  # how far its company moved its level
    steadiness: Array = field(default_factory=_none)  # how strongly, from 0 to 1
    group_level: Array = field(default_factory=_none)  # that of its `GroupPin`; NaN if it has none
    marks: Array = field(default_factory=_none)  # by which its text is recognised

    def section_levels(self, section_bounds: Array) -> Array:
        if len(self.of_sections):
            return self.of_sections
        return np.repeat(self.level, np.diff(section_bounds))

    @classmethod
    def open(cls, folder: Path) -> "Levels":
        arrays = map_arrays(folder)
        return cls(*(arrays[each.name] for each in fields(cls)))

    def save(self, folder: Path) -> None:
        save_arrays(folder, {each.name: getattr(self, each.name) for each in fields(self)})
