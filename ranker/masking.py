"""A build without some of its pages, made without building.

Every answer reaches pages through the catalog, the levels or the graph, so all three are masked.
"""

from dataclasses import replace

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.store.operator import Exclusions
from readladder.ranker.build import Build


def without(build: Build, exclusions: Exclusions) -> Build:
    """The build without the pages that have been hidden or blocked since it was made.

    Those pages keep their numbers, and the others their levels.
    """
    if not any(newer := exclusions.beyond(build.exclusions)):
        return build
    selection = build.selection.without(newer)
    shown = np.isin(build.selection.shown, selection.shown)
    build = replace(build, notes={**build.notes, **selection.arrays})
    return build if shown.all() else _showing(build, shown)


def _showing(build: Build, shown: Array) -> Build:
    marks = build.levels.marks
    levels = replace(
        build.levels,
        level=np.where(shown, build.levels.level, np.float32("nan")),
        marks=marks * shown if len(marks) else marks,
    )
    return replace(
        build,
        manifest=replace(build.manifest, pages=int(shown.sum())),
        catalog=replace(build.catalog, mask=shown),
        levels=levels,
        graph=replace(build.graph, levels=levels).showing(shown),
    )
