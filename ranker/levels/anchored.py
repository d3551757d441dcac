"""Zhao & Kan's mutual refinement of pages and concepts, anchored to the pages' language.

Their update forgets where it started and drifts to a topic axis. Here every round blends the
graph's estimate with the page's own score, on that score's mean and spread, so the graph can
reorder a corpus but can neither move nor stretch it.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from readladder.core.arrays import Array
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.iteration import Matrix

ROUNDS = 2
# Hard pages mention easy concepts, but easy pages don't mention hard ones. So a concept takes a
# soft minimum of its pages, and a page a soft maximum of its concepts.
TO_EASIEST, TO_HARDEST = -1.5, 1.0
MOST_WEIGHT = 0.5
_CHANCE_AGREEMENT = 0.4  # what topics alone give, where each is written about at every level
_HALF_SIZE = 100  # pages; a corpus of this size gets half of the weight
_FEWEST_PAGES = 10
_DOUBT = 2.0  # concepts
_STEEPEST = 3.0  # Where all pages need much the same, their small differences are not magnified.


@dataclass(frozen=True)
class Refined:
    demands: Array  # for each concept, the score that it passes on to its pages
    concepts: Array  # for each page, how many concepts it has
    calibration: Calibration


def refine(edges: Matrix, own: Array, weight: float) -> Refined:
    """The default iteration. `own` has each page's language score, NaN if it is unrated."""
    concepts = np.diff(edges.indptr)
    scores = own
    for _ in range(ROUNDS):
        demands = soft_mean(edges.T, scores, TO_EASIEST)
        need = need_of(edges, demands)
        calibration = Calibration("default", weight, *_matching(need, own), _DOUBT)
        scores = calibration.blend(own, need, concepts)[0]
    return Refined(demands, concepts, calibration)


def graph_weight(edges: Matrix, own: Array) -> float:
    """How much concepts tell of difficulty in this corpus, judged without labels.

    They tell much where pages that share concepts are written at the same level, as in textbooks,
    and nothing where the same topics appear at every level, as among plain twins.
    """
    correlation, pages = agreement(edges, own)
    # Two standard errors down, on Fisher's scale: a small corpus can agree by chance.
    least = math.tanh(math.atanh(correlation) - 2 / math.sqrt(max(pages - 3, 1)))
    return min(max(2 * (least - _CHANCE_AGREEMENT), 0), MOST_WEIGHT) * pages / (pages + _HALF_SIZE)


def agreement(edges: Matrix, own: Array) -> tuple[float, int]:
    """How pages' scores correlate with those of the other pages of their concepts, and how many."""
    rated = ~np.isnan(own)
    scores = np.where(rated, own, 0)
    sums, pages = (edges.T @ np.column_stack([scores, rated])).T
    shared = pages > 1
    per_other = np.divide(1, pages - 1, out=np.zeros(len(pages)), where=shared)
    means, own_part, concepts = (edges @ np.column_stack([sums * per_other, per_other, shared])).T
    told = rated & (concepts > 0)
    scores, others = scores[told], (means - scores * own_part)[told] / concepts[told]
    if len(scores) < _FEWEST_PAGES or min(scores.std(), others.std()) < 1e-6:
        return 0.0, len(scores)
    return float(np.clip(np.corrcoef(scores, others)[0, 1], -0.999, 0.999)), len(scores)


def edges_of(counts: Matrix) -> Matrix:
    """One edge for each concept of a page, however often it is mentioned."""
    return sparse.csr_array((np.ones(counts.nnz), counts.indices, counts.indptr), counts.shape)


def need_of(edges: Matrix, demands: Array) -> Array:
    return soft_mean(edges, demands, TO_HARDEST)


def soft_mean(edges: Matrix, scores: Array, sharpness: float) -> Array:
    """For each row, a mean of its neighbours that leans up or down. NaN if it has none."""
    known = ~np.isnan(scores)
    powers = np.where(known, np.exp(sharpness * np.clip(scores, -5, 13)), 0)
    sums, counts = (edges @ np.column_stack([powers, known])).T
    with np.errstate(invalid="ignore"):
        return np.asarray(np.log(sums / counts) / sharpness)


def _matching(need: Array, own: Array) -> tuple[float, float]:
    """The offset and the slope that give `need` the mean and the spread of `own`."""
    both = ~np.isnan(need + own)
    if not both.any():
        return 0.0, 1.0
    need, own = need[both], own[both]
    slope = min(own.std() / need.std(), _STEEPEST) if need.std() > 1e-6 else 1.0
    return float(own.mean() - slope * need.mean()), float(slope)
