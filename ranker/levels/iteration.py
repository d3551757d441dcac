"""Zhao & Kan's iterative computation (section 3.2), on a sparse matrix of pages by concepts.

Scores are the paper's: they start from Flesch Reading Ease, so higher is easier, and only their
order means anything. NaN stands for a node with no score.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from readladder.core.arrays import Array, ranks
from readladder.core.method_names import ICS_SHARE
from readladder.ranker.levels.selection import concepts_by_tf_idf

Matrix = Any  # a SciPy sparse matrix, a row for each page and a column for each concept

THRESHOLD = 0.005  # of the number of pages; the paper gives no value
MAX_ROUNDS = 100
_TIE_DECIMALS = 9


@dataclass(frozen=True)
class Scores:
    """The paper's scores, shifted and scaled so that the pages keep their first mean and spread.

    Its update doubles the mean in each round while the differences fall behind, until a float can
    no longer hold them. One shift and one scale for all nodes change no rank in any later round.
    """

    pages: Array
    concepts: Array
    rounds: int = 0
    settled: bool = False


def ic(counts: Matrix, flesch: Array, start: Scores | None = None) -> Scores:
    """The whole computation. With `start`, a warm start from a finished one."""
    return ic_among(counts, flesch, start=start)


def ics(
    counts: Matrix, flesch: Array, start: Scores | None = None, share: float = ICS_SHARE
) -> Scores:
    """`ic` on the top concepts by TF-IDF (4.1.2)."""
    return ic_among(counts, flesch, concepts=concepts_by_tf_idf(counts, share), start=start)


def ic_among(
    counts: Matrix,
    flesch: Array,
    pages: Array | None = None,
    concepts: Array | None = None,
    start: Scores | None = None,
) -> Scores:
    """`ic` on the pages and concepts marked. The others get scores afterwards, and change none."""
    graph = construct_graph(counts, flesch)
    return completed(graph, flesch, settle(subgraph(graph, pages, concepts), flesch, start))


def settle(graph: Matrix, flesch: Array, start: Scores | None = None) -> Scores:
    """Iterate until the ranks settle. Only nodes with an edge have a score."""
    scores = initialize(graph, flesch) if start is None else join(graph, flesch, start)
    degrees, after = degrees_of(graph), convert(scores.pages)
    while scores.rounds < MAX_ROUNDS and not scores.settled:
        scores = iterate(graph, degrees, scores)
        before, after = after, convert(scores.pages)
        scores = replace(scores, settled=terminate(before, after))
    return scores


def construct_graph(counts: Matrix, flesch: Array) -> Matrix:
    """Algorithm 1: an edge wherever a concept occurs on a page. Unrated pages take no part."""
    graph = subgraph(sparse.csr_array(counts), pages=~np.isnan(flesch))
    return sparse.csr_array((np.ones(graph.nnz), graph.indices, graph.indptr), graph.shape)


def initialize(graph: Matrix, flesch: Array) -> Scores:
    """Algorithm 2: a page starts at its Flesch score, and a concept at the mean of its pages."""
    pages = np.where(_linked(graph), flesch.astype(np.float64), np.nan)
    return Scores(pages, neighbour_mean(graph.T, pages))


def degrees_of(graph: Matrix) -> tuple[Array, Array]:
    """How many neighbours each page has, and each concept; NaN for none."""
    pages, concepts = np.diff(graph.indptr), graph.sum(axis=0)
    return np.where(pages, pages, np.nan), np.where(concepts, concepts, np.nan)


def iterate(graph: Matrix, degrees: tuple[Array, Array], scores: Scores) -> Scores:
    """Algorithm 3: each node adds the mean of its neighbours to its own score."""
    pages = graph @ scores.concepts / degrees[0] + scores.pages
    concepts = graph.T @ scores.pages / degrees[1] + scores.concepts
    return Scores(*_rescaled(pages, concepts, like=scores.pages), scores.rounds + 1)


def convert(pages: Array) -> Array:
    """The ranks of the pages that have a score."""
    return ranks(comparable(pages[~np.isnan(pages)]))


def terminate(before: Array, after: Array) -> bool:
    """Algorithm 4: whether the pages' ranks have settled."""
    return rank_change(before, after) < THRESHOLD * max(len(after), 1)


def rank_change(before: Array, after: Array) -> float:
    """The root mean square of the change in ranks (3.2.2)."""
    moves = after - before
    return math.sqrt(moves @ moves / max(len(moves), 1))


def join(graph: Matrix, flesch: Array, start: Scores) -> Scores:
    """The end of 3.2.2: a new node starts at the mean of its neighbours.

    New nodes are those that are NaN in `start`, or past its end. A new page that meets no old
    node is placed by its Flesch score.
    """
    linked = _linked(graph)
    pages = np.where(linked, _padded(start.pages, graph.shape[0]), np.nan)
    concepts = _filled(_padded(start.concepts, graph.shape[1]), neighbour_mean(graph.T, pages))
    pages = _filled(pages, neighbour_mean(graph, concepts))
    pages = np.where(linked, placed_by_flesch(pages, flesch), np.nan)
    return Scores(pages, _filled(concepts, neighbour_mean(graph.T, pages)))


def completed(graph: Matrix, flesch: Array, scores: Scores) -> Scores:
    """Scores for the nodes that took no part, from their neighbours or else from Flesch."""
    pages = placed_by_flesch(_filled(scores.pages, neighbour_mean(graph, scores.concepts)), flesch)
    concepts = _filled(scores.concepts, neighbour_mean(graph.T, pages))
    return replace(scores, pages=comparable(pages), concepts=comparable(concepts))


def placed_by_flesch(pages: Array, flesch: Array) -> Array:
    """A page with no concept, where the paper would divide by zero, keeps its rank by Flesch."""
    scored = ~np.isnan(pages)
    if not scored.any():
        return flesch.astype(np.float64)
    pages = pages.copy()
    wanted = ~scored & ~np.isnan(flesch)
    pages[wanted] = np.interp(flesch[wanted], np.sort(flesch[scored]), np.sort(pages[scored]))
    return pages


def neighbour_mean(graph: Matrix, scores: Array) -> Array:
    """For each row, the mean score of its scored neighbours, or NaN if it has none."""
    scored = ~np.isnan(scores)
    sums = graph @ np.column_stack([np.where(scored, scores, 0), scored])
    with np.errstate(invalid="ignore"):
        return np.asarray(sums[:, 0] / sums[:, 1])


def subgraph(rows: Matrix, pages: Array | None = None, concepts: Array | None = None) -> Matrix:
    """A CSR matrix with no edges but those between the pages and the concepts marked."""
    kept = rows.data > 0
    if pages is not None:
        kept &= np.repeat(pages, np.diff(rows.indptr))
    if concepts is not None:
        kept &= concepts[rows.indices]
    if kept.all():
        return rows
    rows = rows.copy()
    rows.data *= kept
    rows.eliminate_zeros()
    return rows


def comparable(scores: Array) -> Array:
    """Scores without the last digits, which depend on the order in which a sum was taken."""
    return np.round(scores, _TIE_DECIMALS)


def _rescaled(pages: Array, concepts: Array, like: Array) -> tuple[Array, Array]:
    scored = ~np.isnan(pages)
    if not scored.any():
        return pages, concepts
    new, old = pages[scored], like[scored]
    # Where all pages tie, the spread is rounding error, and must not be magnified.
    scale = old.std() / new.std() if new.std() > 10**-_TIE_DECIMALS else 0.5
    shift = old.mean() - scale * new.mean()
    return shift + scale * pages, shift + scale * concepts


def _linked(graph: Matrix) -> Array:
    return np.asarray(np.diff(graph.indptr) > 0)


def _filled(scores: Array, others: Array) -> Array:
    return np.where(np.isnan(scores), others, scores)


def _padded(scores: Array, size: int) -> Array:
    return np.concatenate([scores, np.full(size - len(scores), np.nan)])
