"""The few concepts that stand for a level, where there is no room for them all."""

import numpy as np

from readladder.core.scale import steps
from readladder.indexer.concepts.treatment import EXPLAINS
from readladder.ranker.build import Build
from readladder.ranker.results import ConceptSummary

_PAGES_ASKED = 500
_UNTAUGHT = 0.1  # of the merit of a word that no page defines or is headed by


def showcase(build: Build, step: int, limit: int) -> list[ConceptSummary]:
    """Concepts that pages at this step explain and few others use: "triangle", not "way"."""
    graph = build.graph
    pages = np.flatnonzero(abs(build.levels.level - step) <= 1)
    _, concepts, treatments = graph.edges_of(pages[:: len(pages) // _PAGES_ASKED + 1])
    explaining = np.bincount(concepts[treatments >= EXPLAINS], minlength=len(graph))
    numbers = np.flatnonzero((steps(graph.levels.of_concepts) == step) & graph.terms)
    merit = (explaining[numbers] + 0.1) ** 2 / (graph.page_counts[numbers] + 10.0)
    merit[~build.explanations.arrays["taught"][numbers]] *= _UNTAUGHT
    return [graph.summary(n) for n in numbers[np.argsort(-merit, kind="stable")[:limit]].tolist()]
