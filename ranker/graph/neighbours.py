"""A concept's neighbours in the graph: those that share its pages.

They are worked out when they are asked for, from the pages that treat the concept most fully, so a
build stores no table of concepts by concepts.
"""

from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.concepts.treatment import EXPLAINS
from readladder.ranker.graph.concept_graph import ConceptGraph

PAGES_READ = 200
LEAST_LIFT = 1.5  # times as common on the concept's pages as on all pages
_HARDER_PAGES_FADE = 1.0  # for each level


@dataclass(frozen=True)
class Cooccurrence:
    """For every concept, how it occurs on some of one concept's pages."""

    ties: Array  # how much they dwell on it, times the log of its lift
    reliance: Array  # the share of them that use it
    pages: Array  # how many of them do


def related(graph: ConceptGraph, concept: int, limit: int = 12) -> list[int]:
    """The concepts that share more pages with this one than by chance, closest first."""
    return strongest(_cooccurrence(graph, concept, 0).ties, limit)


def explaining_cooccurrence(graph: ConceptGraph, concept: int) -> Cooccurrence:
    """On the pages that explain a concept or, if none does, on all that mention it."""
    explained = graph.pages_of(concept)[1].max(initial=0) >= EXPLAINS
    return _cooccurrence(graph, concept, EXPLAINS * explained)


def _cooccurrence(graph: ConceptGraph, concept: int, least_treatment: float) -> Cooccurrence:
    pages, weights = _main_pages(graph, concept, least_treatment)
    places, others, treated = graph.edges_of(pages)
    reliance = np.bincount(others, weights[places], len(graph))
    lift = reliance * len(graph.levels.level) / np.maximum(graph.page_counts, 1)
    # One shared page is chance, unless it is one of the very few that the concept has.
    together = np.bincount(others, minlength=len(graph))
    sure = (lift >= LEAST_LIFT) & (together >= (2 if len(pages) > 3 else 1))
    if not graph.distinct[concept]:  # its other spelling is on just the same pages
        sure &= (together < len(pages)) | (graph.page_counts != graph.page_counts[concept])
    sure[concept] = False
    dwelling = np.bincount(others, weights[places] * treated, len(graph))
    ties = sure * dwelling * np.log(np.maximum(lift, 1)) * graph.topicality
    return Cooccurrence(ties, reliance, together)


def _main_pages(graph: ConceptGraph, concept: int, least_treatment: float) -> tuple[Array, Array]:
    """The pages that treat a concept most fully, with weights that add up to 1.

    Pages above the level where it is usually taught fade: schemes use prime numbers, but a
    reader of the one is seldom after the other.
    """
    pages, treatments = graph.pages_of(concept)
    pages, treatments = (each[treatments >= least_treatment] for each in (pages, treatments))
    weights, levels = treatments.astype(np.float64) ** 2, graph.levels.level[pages]
    if (rated := ~np.isnan(levels)).any():
        usual = np.average(levels[rated], weights=weights[rated])
        weights *= np.exp(-_HARDER_PAGES_FADE * np.fmax(levels - usual, 0))
    fullest = np.argsort(-weights, kind="stable")[:PAGES_READ]
    return pages[fullest], weights[fullest] / weights[fullest].sum()


def strongest(scores: Array, limit: int) -> list[int]:
    found = np.flatnonzero(scores > 0)
    return list(found[np.argsort(-scores[found], kind="stable")[:limit]].tolist())
