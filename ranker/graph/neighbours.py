"""A concept's neighbours in the graph: related ones, those to learn first, and a path up to it.

Each is worked out when it is asked for, from the pages that treat the concept most fully, so a
build stores no table of concepts by concepts.
"""

from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array
from readladder.ranker.graph.concept_graph import ConceptGraph

PAGES_READ = 200
LEAST_LIFT = 1.5  # times as common on the concept's pages as on all pages

# What makes a prerequisite. An empty list serves a learner better than a wrong one.
EASIER_BY = 0.15  # in levels; less will do for one that is on twice the pages
LEAST_SPREAD = 0.6  # its pages, for each page of the concept that needs it
LEAST_RELIANCE = 0.2  # of that concept's pages use it
LEAST_TIE = 0.06  # of that concept's strongest tie

_HARDER_PAGES_FADE = 1.0  # for each level
_WIDEST = 4  # Breadth counts for a prerequisite up to this many times the concept's own.


@dataclass(frozen=True)
class Cooccurrence:
    """For every concept, how it occurs on one concept's pages."""

    ties: Array  # how much they dwell on it, times the log of its lift
    reliance: Array  # the share of them that use it


def related(graph: ConceptGraph, concept: int, limit: int = 12) -> list[int]:
    """The concepts that share more pages with this one than by chance, closest first."""
    return _best(cooccurrence_of(graph, concept).ties, limit)


def learn_first(graph: ConceptGraph, concept: int, limit: int = 6) -> list[int]:
    """The easier concepts that this one's pages rely on, the most relied on first."""
    breadth = np.minimum(graph.page_counts / max(graph.page_counts[concept], 1), _WIDEST)
    return _best(_needs(graph, concept) * np.sqrt(breadth), limit)


def path_to(graph: ConceptGraph, concept: int) -> list[int]:
    """Easiest first, the chain of this concept's prerequisites in which each needs the one before.

    A chain free to leave those prerequisites would change subject at a word with two senses, such
    as "group" or "module". Of all chains, this has the strongest ties.
    """
    wanted = _needs(graph, concept)
    stops = sorted(learn_first(graph, concept), key=graph.levels.of_concepts.item)
    chains: list[list[int]] = [[]]

    def strength(chain: list[int]) -> float:
        return float(np.sqrt(wanted[chain]).sum())

    for stop in stops:
        needs = _needs(graph, stop)
        leading = (chain for chain in chains if not chain or needs[chain[-1]])
        chains.append([*max(leading, key=strength), stop])
    return max(chains, key=strength)


def cooccurrence_of(graph: ConceptGraph, concept: int) -> Cooccurrence:
    pages, weights = _main_pages(graph, concept)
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
    return Cooccurrence(sure * dwelling * np.log(np.maximum(lift, 1)) * graph.topicality, reliance)


def _main_pages(graph: ConceptGraph, concept: int) -> tuple[Array, Array]:
    """The pages that treat a concept most fully, with weights that add up to 1.

    Pages above the level where it is usually taught fade: schemes use prime numbers, but a
    reader of the one is seldom after the other.
    """
    pages, treatments = graph.pages_of(concept)
    weights, levels = treatments.astype(np.float64) ** 2, graph.levels.level[pages]
    if (rated := ~np.isnan(levels)).any():
        usual = np.average(levels[rated], weights=weights[rated])
        weights *= np.exp(-_HARDER_PAGES_FADE * np.fmax(levels - usual, 0))
    fullest = np.argsort(-weights, kind="stable")[:PAGES_READ]
    return pages[fullest], weights[fullest] / weights[fullest].sum()


def _needs(graph: ConceptGraph, concept: int) -> Array:
    """The ties to concepts that can come before this one: "fraction" before "mixed number"."""
    cooccurrence = cooccurrence_of(graph, concept)
    levels, pages, ties = graph.levels.of_concepts, graph.page_counts, cooccurrence.ties
    margin = np.where(pages >= 2 * pages[concept], EASIER_BY / 10, EASIER_BY)
    fit = (levels <= levels[concept] - margin) & (pages >= LEAST_SPREAD * pages[concept])
    fit &= (cooccurrence.reliance >= LEAST_RELIANCE) & (ties >= LEAST_TIE * ties.max())
    return np.asarray(ties * fit)


def _best(scores: Array, limit: int) -> list[int]:
    found = np.flatnonzero(scores > 0)
    return list(found[np.argsort(-scores[found], kind="stable")[:limit]].tolist())
