"""Zhao & Kan's mutual refinement of pages and concepts, anchored to the pages' language."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from indexer.arrays import Array
from ranker.levels.bounds import unbounded
from ranker.levels.placement import Placement

Matrix = Any  # a SciPy sparse matrix, a row for each page and a column for each concept

ROUNDS = 4
SHARPNESS = 1.0


@dataclass(frozen=True)
class Refined:
    demands: Array  # for each concept
    need: Array  # for each page
    placement: Placement


def refine(counts: Matrix, language: Array) -> Refined:
    """The default iteration. `language` has each page's language level, NaN if it is unrated."""
    edges = edges_of(counts)
    own = scores = unbounded(language)
    for _ in range(ROUNDS):
        demands = soft_mean(edges.T, scores, -SHARPNESS)
        need = need_of(edges, demands)
        both = ~np.isnan(need + own)
        placement = Placement()
        if both.sum() > 2 and need[both].std() > 1e-6:
            slope = own[both].std() / need[both].std()
            offset = own[both].mean() - slope * need[both].mean()
            placement = Placement("default", 0.4 * both.sum() / (both.sum() + 100), offset, slope)
        scores = placement.blend(own, need)[0]
    return Refined(demands, need, placement)


def edges_of(counts: Matrix) -> Matrix:
    counts = sparse.csr_array(counts)
    return sparse.csr_array(
        (np.sign(counts.data, dtype=float), counts.indices, counts.indptr), counts.shape
    )


def need_of(edges: Matrix, demands: Array) -> Array:
    return soft_mean(edges, demands, SHARPNESS)


def soft_mean(edges: Matrix, scores: Array, sharpness: float) -> Array:
    known = ~np.isnan(scores)
    powers = np.where(known, np.exp(sharpness * np.clip(scores, -5, 13)), 0)
    with np.errstate(invalid="ignore"):
        return np.asarray(np.log(edges @ powers / (edges @ known.astype(float))) / sharpness)
