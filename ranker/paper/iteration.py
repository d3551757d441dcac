"""Zhao & Kan's iterative computation (section 3.2), on a sparse matrix of pages by concepts.

Scores are the paper's: they start from Flesch Reading Ease, so higher is easier, and only their
order means anything. NaN stands for a node with no score.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from indexer.arrays import Array
from ranker.paper.measures import ranks
from ranker.paper.selection import concepts_by_tf_idf

Matrix = Any  # a SciPy sparse matrix, a row for each page and a column for each concept

THRESHOLD = 0.001  # of the number of pages; the paper gives no value
MAX_ROUNDS = 100
ICS_SHARE = 0.6  # 4.1.2
_TIE_DECIMALS = 9


@dataclass(frozen=True)
class Scores:
    """The paper's scores, halved in each round.

    Its update doubles them, and halving is exact in binary: the order is the same, and a page
    outside the graph can keep its Flesch score on the same footing.
    """

    pages: Array
    concepts: Array
    rounds: int = 0
    settled: bool = False


def ic(counts: Matrix, flesch: Array, start: Scores | None = None) -> Scores:
    """The whole computation. With `start`, a warm start from a finished one."""
    graph = construct_graph(counts, flesch)
    scores = initialize(graph, flesch) if start is None else join(graph, flesch, start)
    while scores.rounds < MAX_ROUNDS and not scores.settled:
        new = iterate(graph, scores)
        scores = Scores(new.pages, new.concepts, new.rounds, terminate(scores.pages, new.pages))
    return scores


def ics(
    counts: Matrix, flesch: Array, start: Scores | None = None, share: float = ICS_SHARE
) -> Scores:
    """`ic` on the top concepts by TF-IDF (4.1.2). The others are scored from their pages."""
    scores = ic(only(counts, concepts=concepts_by_tf_idf(counts, share)), flesch, start)
    left_out = neighbour_mean(construct_graph(counts, flesch).T, scores.pages)
    concepts = _filled(scores.concepts, left_out)
    return Scores(scores.pages, concepts, scores.rounds, scores.settled)


def construct_graph(counts: Matrix, flesch: Array) -> Matrix:
    """Algorithm 1: an edge wherever a concept occurs on a page. Unrated pages take no part."""
    graph = only(counts, pages=~np.isnan(flesch))
    return sparse.csr_array((np.ones(graph.nnz), graph.indices, graph.indptr), graph.shape)


def initialize(graph: Matrix, flesch: Array) -> Scores:
    """Algorithm 2: a page starts at its Flesch score, and a concept at the mean of its pages."""
    pages = np.asarray(flesch, np.float64)
    return Scores(pages, neighbour_mean(graph.T, pages))


def iterate(graph: Matrix, scores: Scores) -> Scores:
    """Algorithm 3: each node adds the mean of its neighbours to its own score.

    The paper would divide by zero at a page with no concept. Here it is its own neighbour.
    """
    pages = _filled(neighbour_mean(graph, scores.concepts), scores.pages) + scores.pages
    concepts = neighbour_mean(graph.T, scores.pages) + scores.concepts
    return Scores(pages / 2, concepts / 2, scores.rounds + 1)


def terminate(before: Array, after: Array) -> bool:
    """Algorithm 4: whether the pages' ranks have settled."""
    rated = ~np.isnan(after)
    return rank_change(before[rated], after[rated]) <= THRESHOLD * int(rated.sum())


def rank_change(before: Array, after: Array) -> float:
    """The root mean square of the change in ranks (3.2.2)."""
    moves = ranks(comparable(after)) - ranks(comparable(before))
    return math.sqrt(moves @ moves / max(len(moves), 1))


def join(graph: Matrix, flesch: Array, start: Scores) -> Scores:
    """The end of 3.2.2: a new node starts at the mean of its neighbours.

    New nodes are those that are NaN in `start`, or past its end. A new page that meets no old
    concept has only its Flesch score to start from.
    """
    pages, concepts = _padded(start.pages, graph.shape[0]), _padded(start.concepts, graph.shape[1])
    pages[np.isnan(flesch)] = np.nan
    concepts = _filled(concepts, neighbour_mean(graph.T, pages))
    pages = _filled(_filled(pages, neighbour_mean(graph, concepts)), flesch)
    return Scores(pages, _filled(concepts, neighbour_mean(graph.T, pages)))


def neighbour_mean(graph: Matrix, scores: Array) -> Array:
    """For each row, the mean score of its scored neighbours, or NaN if it has none."""
    scored = ~np.isnan(scores)
    with np.errstate(invalid="ignore"):
        return np.asarray(graph @ np.where(scored, scores, 0) / (graph @ scored.astype(float)))


def only(counts: Matrix, pages: Array | None = None, concepts: Array | None = None) -> Matrix:
    """The same shape, with no edges but those between the pages and the concepts marked."""
    counts = sparse.csr_array(counts)
    kept = counts.data > 0
    if pages is not None:
        kept &= np.repeat(pages, np.diff(counts.indptr))
    if concepts is not None:
        kept &= concepts[counts.indices]
    if kept.all():
        return counts
    counts = sparse.csr_array(
        (counts.data * kept, counts.indices, counts.indptr), counts.shape, copy=True
    )
    counts.eliminate_zeros()
    return counts


def comparable(scores: Array) -> Array:
    """Scores without the last digits, which depend on the order in which a sum was taken."""
    return np.round(scores, _TIE_DECIMALS)


def _filled(scores: Array, others: Array) -> Array:
    return np.where(np.isnan(scores), others, scores)


def _padded(scores: Array, size: int) -> Array:
    return np.concatenate([scores, np.full(size - len(scores), np.nan)])
