"""A concept's neighbours in the graph: related ones, those to learn first, and a path up to it.

Each is worked out when it is asked for, from the pages that treat the concept most fully, so a
build stores no table of concepts by concepts.
"""

import numpy as np

from indexer.arrays import Array
from ranker.concepts.graph import ConceptGraph

PAGES_READ = 200
EASIER_BY = 0.1  # in levels


def related(graph: ConceptGraph, concept: int, limit: int = 12) -> list[int]:
    """The concepts that keep this one company more than chance would have it, closest first."""
    return _best(_association(graph, concept), limit)


def learn_first(graph: ConceptGraph, concept: int, limit: int = 6) -> list[int]:
    """The easier concepts that this one's pages rely on, the most relied on first."""
    levels = graph.levels.of_concepts
    return _best(_association(graph, concept) * (levels <= levels[concept] - EASIER_BY), limit)


def path_to(graph: ConceptGraph, concept: int, limit: int = 6) -> list[int]:
    """Easiest first, a chain in which each concept is one to learn before the next."""
    path = [concept]
    while len(path) <= limit and (before := learn_first(graph, path[0], 1)):
        path[:0] = before
    return path[:-1]


def _association(graph: ConceptGraph, concept: int) -> Array:
    pages, treatments = graph.pages_of(concept)
    pages = pages[np.argsort(-treatments, kind="stable")[:PAGES_READ]]
    if not len(pages):
        return np.zeros(len(graph))
    together = np.bincount(np.concatenate([graph.of_page(p) for p in pages]), minlength=len(graph))
    together[concept] = 0
    return np.asarray(together / np.sqrt(np.maximum(graph.page_counts, 1)))


def _best(scores: Array, limit: int) -> list[int]:
    found = np.flatnonzero(scores > 0)
    return list(found[np.argsort(-scores[found], kind="stable")[:limit]].tolist())
