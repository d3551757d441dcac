"""A build without some of its pages, made without building.

Every answer reaches pages through the catalog, the levels or the graph, so all three are masked.
"""

import unicodedata
from dataclasses import replace

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import NotFound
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


def in_folder(build: Build, folder: str | None) -> Build:
    """The build with only the pages whose `path` is in this folder or below it, if one is named."""
    if not (wanted := _folded(folder or "")):
        return build
    catalog, (names, place_of) = build.catalog, build.catalog.folders
    inside = [f"{_folded(name)}/".startswith(f"{wanted}/") for name in names]
    if not (shown := np.array(inside, bool)[place_of] & catalog.shown).any():
        raise NotFound(f"No page is in the folder {wanted[:80]!r}: give the start of a hit's path.")
    return _showing(build, shown)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).replace("\\", "/").strip("/ ").casefold()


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
