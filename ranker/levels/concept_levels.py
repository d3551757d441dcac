"""A concept's level: where a reader first meets it.

That is on its easiest page, or later if it is too rare for a reader to have come across it by
then, but never after its middle page, or one that explains it. Within a step, familiar concepts
come first.
"""

import numpy as np
from scipy.sparse import csc_array

from readladder.core.arrays import Array
from readladder.core.scale import EASIEST, HARDEST, steps
from readladder.indexer.concepts.mentions import Mentions, treatments_of
from readladder.indexer.concepts.treatment import EXPLAINS
from readladder.ranker.levels.iteration import Matrix

_STRAY, _FAR = 0.01, 2.0  # So few of its mentions, so many levels below the rest, are other senses.
_MEETINGS = 0.05  # pages that it takes to meet a concept, for the square root of all the pages
_FAMILIAR = 0.02  # the share of the pages that make a concept half familiar
_BY_PAGE = 0.25  # the say of the level at which it is met, within the step


def concept_levels(mentions: Mentions, levels: Array) -> Array:
    """Each concept's level from its pages' levels, or NaN if no rated page mentions it."""
    order = levels.argsort()[: np.count_nonzero(~np.isnan(levels))]
    # With the pages in order of difficulty, each column starts with its concept's easiest.
    columns, ascending = csc_array(mentions.counts[order]), levels[order].astype(float)
    found, used = np.full(columns.shape[1], np.nan), np.diff(columns.indptr) > 0
    if not used.any():
        return found
    firsts, ends = columns.indptr[:-1][used], columns.indptr[1:][used]
    so_far = np.r_[0, columns.data.cumsum()]
    past_strays = so_far.searchsorted((1 - _STRAY) * so_far[firsts] + _STRAY * so_far[ends]) - 1
    easiest, sure, middle = ascending[
        columns.indices[[firsts, past_strays, (firsts + ends - 1) // 2]]
    ]
    easiest = np.where(sure - easiest > _FAR, sure, easiest)

    # A page that says it once takes it for granted. One that repeats it is explaining it.
    pages = np.add.reduceat((1 + 1 / columns.data) / 2, firsts)
    meetings = _MEETINGS * np.sqrt(len(order))
    by_chance = np.interp(meetings / (meetings + pages), np.linspace(0, 1, len(order)), ascending)
    met = np.maximum(easiest, np.minimum(by_chance, middle))
    explains = csc_array(treatments_of(mentions)[order]).data >= EXPLAINS
    explained = np.minimum.reduceat(np.where(explains, ascending[columns.indices], np.inf), firsts)
    met = np.minimum(met, explained)

    low, high = (np.clip(steps(met) + half, EASIEST, HARDEST) for half in (-0.5, 0.5))
    strangeness = 1 / (1 + pages / (_FAMILIAR * len(order)))
    found[used] = _BY_PAGE * met + (1 - _BY_PAGE) * (low + strangeness * (high - low))
    return found


def hardest_concepts(counts: Matrix, levels: Array) -> Array:
    """For each page, the level of its hardest concept, or NaN if none has one."""
    found, has = np.full(counts.shape[0], np.nan, np.float32), np.diff(counts.indptr) > 0
    found[has] = np.fmax.reduceat(levels[counts.indices], counts.indptr[:-1][has])
    return found
