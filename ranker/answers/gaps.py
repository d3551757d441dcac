"""The concepts that have nothing to read at a level."""

from dataclasses import dataclass

import numpy as np

from readladder.core.scale import STEPS
from readladder.indexer.concepts.treatment import worth_reading
from readladder.ranker.build import Build


@dataclass(frozen=True)
class Gap:
    concept: str
    nearest: int | None  # the closest step with a page that explains it; the easier of two


def gaps(build: Build, step: int) -> list[Gap]:
    """Widest first. A page that only mentions a concept is nothing to read about it."""
    found = []
    for number in np.flatnonzero(build.graph.distinct).tolist():
        pages, treatments = build.graph.pages_of(number)
        explaining = pages[worth_reading(treatments) & build.catalog.shown[pages]]
        served = sorted(set(build.steps[explaining].tolist()) - {0})
        if step not in served:
            nearest = min(served, key=lambda other: abs(other - step), default=None)
            found.append(Gap(build.graph.summary(number).concept, nearest))
    return sorted(found, key=lambda gap: -abs(gap.nearest - step) if gap.nearest else -len(STEPS))
