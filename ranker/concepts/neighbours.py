"""A concept's neighbours in the graph: related ones, those to learn first, and a path up to it.

Each is worked out when it is asked for, from the pages that treat the concept most fully, so a
build stores no table of concepts by concepts.
"""

import numpy as np

from indexer.arrays import Array
from ranker.concepts.graph import ConceptGraph

PAGES_READ = 200
EASIER_BY = 0.1  # in levels
LEAST_SPREAD = 0.5  # a prerequisite's pages, for each page of the concept that needs it
LEAST_LIFT = 1.5
PATH_FADE = 0.1  # a path ends where its next link is this much weaker than its first


def related(graph: ConceptGraph, concept: int, limit: int = 12) -> list[int]:
    """The concepts that keep this one company more than chance would have it, closest first."""
    return _best(association(graph, concept), limit)


def learn_first(graph: ConceptGraph, concept: int, limit: int = 6) -> list[int]:
    """The easier concepts that this one's pages rely on, the most relied on first."""
    return _best(association(graph, concept) * _may_precede(graph, concept), limit)


def path_to(graph: ConceptGraph, concept: int, limit: int = 6) -> list[int]:
    """Easiest first, a chain in which each concept is one to learn before the next.

    Each must also be related to the one after next. Otherwise the chain would change subject at
    a word with two senses, such as "group" or "module".
    """
    path = [concept]
    ties = ties_of_next = association(graph, concept)
    least = None
    while len(path) <= limit:
        strength = np.sqrt(ties * ties_of_next) * _may_precede(graph, path[0])
        least = least or PATH_FADE * strength.max()
        if strength.max() <= least:
            break
        path.insert(0, int(strength.argmax()))
        ties, ties_of_next = association(graph, path[0]), ties
    return path[:-1]


def association(graph: ConceptGraph, concept: int) -> Array:
    """For every concept: how much this one's pages dwell on it, times the log of its lift.

    A word that pages use but never explain ("choose", "near") counts for little.
    """
    pages, treatments = graph.pages_of(concept)
    fullest = np.argsort(-treatments, kind="stable")[:PAGES_READ]
    weights = treatments[fullest].astype(np.float64) ** 2
    places, others, treated = graph.edges_of(pages[fullest])
    weights = weights[places] / weights.sum()
    share = np.bincount(others, weights, len(graph))
    lift = share * len(graph.levels.level) / np.maximum(graph.page_counts, 1)
    # One shared page is chance, unless it is one of the very few that the concept has.
    together = np.bincount(others, minlength=len(graph))
    sure = (lift >= LEAST_LIFT) & (together >= (2 if len(pages) > 3 else 1))
    if not graph.distinct[concept]:  # its other spelling is on just the same pages
        sure &= (together < len(fullest)) | (graph.page_counts != len(pages))
    sure[concept] = False
    explained = (graph.explaining_counts + 0.1) / (graph.page_counts + 2)
    dwelling = np.bincount(others, weights * treated, len(graph))
    return np.asarray(sure * dwelling * np.log(np.maximum(lift, 1)) * np.sqrt(explained))


def _may_precede(graph: ConceptGraph, concept: int) -> Array:
    """Easier, and not much narrower: "fraction" comes before "mixed number", never after it."""
    levels, pages = graph.levels.of_concepts, graph.page_counts
    easier = levels <= levels[concept] - EASIER_BY
    return np.asarray(easier & (pages >= LEAST_SPREAD * pages[concept]))


def _best(scores: Array, limit: int) -> list[int]:
    found = np.flatnonzero(scores > 0)
    return list(found[np.argsort(-scores[found], kind="stable")[:limit]].tolist())
