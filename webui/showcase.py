"""The few concepts that stand for a level, where there is no room for them all."""

import numpy as np

from ranker.concepts.graph import ConceptGraph
from ranker.results import ConceptSummary
from ranker.scale import steps


def showcase(graph: ConceptGraph, step: int, limit: int) -> list[ConceptSummary]:
    """Those that many pages explain and few merely mention: "triangle" rather than "way"."""
    numbers = np.flatnonzero((steps(graph.levels.of_concepts) == step) & graph.distinct)
    explaining, mentioning = graph.explaining_counts[numbers], graph.page_counts[numbers]
    merit = (explaining + 0.1) ** 2 / (mentioning + 3.0)
    return [graph.summary(n) for n in numbers[np.argsort(-merit, kind="stable")[:limit]].tolist()]
