"""The levels of a page's sections, which are drawn towards the page's when they are short."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from readladder.core.arrays import Array
from readladder.core.page import Page
from readladder.core.scale import EASIEST, HARDEST, bounded, unbounded
from readladder.indexer.catalog.sections import sections_of

_HALF_TRUSTED = 150  # words; a section of this length keeps half of its distance from its page


def section_offsets(page: Page, rate: Callable[[Sequence[Page]], Array]) -> Array:
    """How much harder than the page each section is. `rate` gives texts their language levels."""
    parts = [replace(page, blocks=page.blocks[s.start : s.end]) for s in sections_of(page.blocks)]
    offsets = np.zeros(len(parts), np.float32)
    if len(parts) > 1:
        scores = unbounded(rate(parts).astype(float))
        if (rated := ~np.isnan(scores)).any():
            words = np.array([part.text.count(" ") + 1 for part in parts])[rated]
            # Against the other sections, not the page, so that mere shortness counts for nothing.
            gaps = scores[rated] - np.average(scores[rated], weights=words)
            offsets[rated] = gaps * words / (words + _HALF_TRUSTED)
    return offsets


def section_levels(levels: Array, offsets: Array, section_bounds: Array) -> Array:
    """Each section's level, from its page's as that finally stands."""
    of_page = np.repeat(levels.astype(float), np.diff(section_bounds))
    # A page that is pinned at an end of the scale still has sections that are further from it.
    scores = unbounded(of_page).clip(EASIEST - 0.5, HARDEST + 0.5)
    moved = of_page + bounded(scores + offsets) - bounded(scores)
    return np.asarray(moved.clip(EASIEST, HARDEST), np.float32)
