"""The four ways to use only a share of the pages or concepts (Zhao & Kan, 4.1.2).

Each gives a mask. Whatever ties with the last one chosen is chosen too, so that a choice never
depends on the order of the input.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from readladder.core.arrays import Array

SHARES = (0.2, 0.4, 0.6, 0.8, 1.0)


def tf_idf(counts: Any) -> Array:
    """A concept's mentions in the whole corpus, times log(pages / pages that mention it)."""
    rarity = np.log(max(counts.shape[0], 1) / np.maximum(counts.sign().sum(axis=0), 1))
    return np.asarray(counts.sum(axis=0) * rarity)


def concepts_by_tf_idf(counts: Any, share: float) -> Array:
    """The top share of the concepts that occur at all."""
    return _top(tf_idf(counts), counts.sum(axis=0) > 0, share)


def concepts_at_random(counts: Any, names: Sequence[str], share: float, seed: int) -> Array:
    """Lots are drawn in the order of the names, not of the list."""
    lots = np.empty(len(names))
    by_name = sorted(range(len(names)), key=names.__getitem__)
    lots[by_name] = np.random.default_rng(seed).random(len(names))
    return _top(lots, counts.sum(axis=0) > 0, share)


def pages_by_rank(search_ranks: Array, share: float) -> Array:
    """Of the pages that have a rank (0 is none), those that stood highest in search results."""
    return _top(-search_ranks, search_ranks > 0, share)


def pages_at_random(pages: int, share: float, seed: int) -> Array:
    return _top(np.random.default_rng(seed).random(pages), np.ones(pages, bool), share)


def _top(merit: Array, eligible: Array, share: float) -> Array:
    wanted = math.ceil(round(share * int(eligible.sum()), 6))
    if not wanted:
        return np.zeros(len(merit), bool)
    return np.asarray(eligible & (merit >= np.sort(merit[eligible])[-wanted]))
