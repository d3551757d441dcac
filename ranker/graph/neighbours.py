"""A concept's neighbours in the graph: related ones, those to learn first, and a path up to it.

Each is worked out when it is asked for, from the pages that treat the concept most fully, so a
build stores no table of concepts by concepts.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.concepts.treatment import EXPLAINS
from readladder.ranker.graph.concept_graph import ConceptGraph

PAGES_READ = 200
LEAST_LIFT = 1.5  # times as common on the concept's pages as on all pages

# What makes a prerequisite. An empty list serves a learner better than a wrong one.
LEAST_RELIANCE = 0.35  # of the concept's explanations use it
LEAST_COMPANY = 0.25  # of all the concept's pages do
LEAST_TIE = 0.15  # of the concept's strongest tie
LEAST_SPREAD = 0.6  # its pages, for each page of the concept that needs it
_WITHIN_REACH = 1.25  # levels between it and a page that explains it

_HARDER_PAGES_FADE = 1.0  # for each level
_WIDEST = 4  # Breadth counts for a prerequisite up to this many times the concept's own.


@dataclass(frozen=True)
class Cooccurrence:
    """For every concept, how it occurs on some of one concept's pages."""

    ties: Array  # how much they dwell on it, times the log of its lift
    reliance: Array  # the share of them that use it
    pages: Array  # how many of them do


def related(graph: ConceptGraph, concept: int, limit: int = 12) -> list[int]:
    """The concepts that share more pages with this one than by chance, closest first."""
    return _best(_cooccurrence(graph, concept, 0).ties, limit)


def learn_first(graph: ConceptGraph, concept: int, limit: int = 6) -> list[int]:
    """What the operator has set, then the easier concepts that this one's explanations rely on.

    Each of those has a page that explains it at about its own level.
    """
    given = graph.given(concept, needed=True)
    breadth = np.minimum(graph.page_counts / max(graph.page_counts[concept], 1), _WIDEST)
    found = _best(_needs(graph, concept) * np.sqrt(breadth), len(graph))
    readable = (each for each in found if each not in given and _can_be_read(graph, each))
    return [*given, *islice(readable, max(limit - len(given), 0))]


def path_to(graph: ConceptGraph, concept: int) -> list[int]:
    """Easiest first, the chain of this concept's prerequisites in which each needs the one before.

    A chain free to leave those prerequisites would soon change subject. Of all chains, this has
    the strongest ties. What the operator has set is always on the path.
    """
    wanted = _needs(graph, concept)

    def in_order(stops: Iterable[int]) -> list[int]:
        return sorted(stops, key=np.nan_to_num(graph.levels.of_concepts).item)

    def strength(chain: list[int]) -> float:
        return float(np.sqrt(wanted[chain]).sum())

    chains: list[list[int]] = [[]]
    for stop in in_order(learn_first(graph, concept)):
        needs = _needs(graph, stop)
        leading = (chain for chain in chains if not chain or needs[chain[-1]])
        chains.append([*max(leading, key=strength), stop])
    return in_order(dict.fromkeys([*max(chains, key=strength), *graph.given(concept, needed=True)]))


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


def _needs(graph: ConceptGraph, concept: int) -> Array:
    """The ties to concepts that can come before this one: "fraction" before "mixed number"."""
    explaining = _cooccurrence(graph, concept, EXPLAINS)
    levels, pages, ties = graph.levels.of_concepts, graph.page_counts, explaining.ties
    fit = (levels < levels[concept]) & (pages >= LEAST_SPREAD * pages[concept])
    fit &= (explaining.reliance >= LEAST_RELIANCE) & (ties >= LEAST_TIE * ties.max())
    # One study of two things doesn't make either a prerequisite of the other.
    anywhere = _cooccurrence(graph, concept, 0)
    fit &= anywhere.pages >= max(2, LEAST_COMPANY * min(pages[concept], PAGES_READ))
    fit[graph.given(concept, needed=False)] = False
    fit[graph.given_before(concept)] = False
    return np.asarray(ties * fit)


def _can_be_read(graph: ConceptGraph, concept: int) -> bool:
    pages, treatments = graph.pages_of(concept)
    at = graph.levels.level[pages[treatments >= EXPLAINS]]
    return bool((abs(at - graph.levels.of_concepts[concept]) <= _WITHIN_REACH).any())


def _best(scores: Array, limit: int) -> list[int]:
    found = np.flatnonzero(scores > 0)
    return list(found[np.argsort(-scores[found], kind="stable")[:limit]].tolist())
