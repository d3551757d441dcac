"""A build without some of its pages, made without building.

Every answer reaches pages through the catalog, the levels or the graph, so all three are masked.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields, replace

import numpy as np

from readladder.core.arrays import Array
from readladder.core.hosts import within
from readladder.core.page import page_key
from readladder.ranker.build import Build
from readladder.ranker.graph.concept_graph import ConceptGraph


@dataclass(frozen=True)
class _MaskedGraph(ConceptGraph):
    shown: Array = field(kw_only=True)

    @classmethod
    def of(cls, graph: ConceptGraph, shown: Array) -> "_MaskedGraph":
        parts = {each.name: getattr(graph, each.name) for each in fields(graph)}
        kept = np.flatnonzero(shown[graph._arrays["concept_pages"]])
        parts["page_counts"] = np.diff(kept.searchsorted(graph._arrays["concept_bounds"]))
        return cls(**parts, shown=shown)

    def pages_of(self, concept: int) -> tuple[Array, Array]:
        pages, treatments = super().pages_of(concept)
        kept = self.shown[pages]
        return pages[kept], treatments[kept]


def without(
    build: Build, ids: Iterable[str], sketches: Iterable[bytes], hosts: Collection[str]
) -> Build:
    """The build without the pages that have these ids, resemble these texts or lie on these hosts.

    Those pages keep their numbers, and the others their levels.
    """
    catalog = build.catalog
    shown = ~np.array([within(host, hosts) for host in catalog.hosts], bool)[catalog.host_of]
    for page_id in ids:
        if (number := catalog.number(page_key(build.duplicates.get(page_id, page_id)))) is not None:
            shown[number] = False
    for sketch in sketches:
        shown[build.copies_of(sketch)] = False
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
        graph=_MaskedGraph.of(replace(build.graph, levels=levels), shown),
    )
