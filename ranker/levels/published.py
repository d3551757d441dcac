"""The methods of Zhao & Kan, whose scores are only an order, put on the scale of levels."""

from collections.abc import Sequence

import numpy as np

from crawler.page import Page
from indexer.arrays import Array
from ranker.classic import flesch
from ranker.levels.bounds import bounded, unbounded
from ranker.paper.iteration import Matrix, comparable, ic, ics
from ranker.prose import prose_of, why_unrated
from ranker.scale import EASIEST, HARDEST

ITERATIONS = {"ic": ic, "ics": ics}
FROM_FLESCH = ("flesch", *ITERATIONS)

_SIXTH_GRADE, _GRADUATE = 85, 20  # Reading Ease, by Flesch's own table
_EASE_PER_LEVEL = (_SIXTH_GRADE - _GRADUATE) / (HARDEST - EASIEST)


def flesch_levels(pages: Sequence[Page], language: str) -> Array:
    texts = (prose_of(page, language) for page in pages)
    ease = np.array([np.nan if why_unrated(prose, language) else flesch(prose) for prose in texts])
    return bounded(EASIEST + (_SIXTH_GRADE - ease) / _EASE_PER_LEVEL)


def iterated(method: str, counts: Matrix, levels: Array) -> tuple[Array, Array]:
    """Scores of pages and of concepts, with the mean and the spread of the pages' Flesch levels."""
    start = unbounded(levels)
    ease = _SIXTH_GRADE - (start - EASIEST) * _EASE_PER_LEVEL
    scores = ITERATIONS[method](counts, ease)
    pages, concepts = -comparable(scores.pages), -comparable(scores.concepts)
    if np.isnan(pages).all():
        return pages, concepts
    slope = np.nanstd(start) / spread if (spread := np.nanstd(pages)) > 1e-9 else 0
    offset = np.nanmean(start) - slope * np.nanmean(pages)
    return offset + slope * pages, offset + slope * concepts
