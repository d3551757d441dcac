"""The paper's methods by name, with their scores, which are only an order, put on the scale."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.core.method_names import ICS_SHARE
from readladder.core.page import Page
from readladder.core.scale import EASIEST, HARDEST, bounded, unbounded
from readladder.ranker.levels import selection
from readladder.ranker.levels.iteration import (
    Matrix,
    Scores,
    construct_graph,
    ic,
    ic_among,
    ics,
    settle,
    subgraph,
)
from readladder.ranker.models.formulas import flesch
from readladder.text.prose import prose_of, why_unrated

_SIXTH_GRADE, _GRADUATE = 85, 20  # Reading Ease, by Flesch's own table
_EASE_PER_LEVEL = (_SIXTH_GRADE - _GRADUATE) / (HARDEST - EASIEST)


@dataclass(frozen=True)
class SelectionOptions:
    """The parameters of the methods that use only a share of the pages or concepts."""

    share: float = ICS_SHARE
    search_ranks: Array = field(default_factory=lambda: np.zeros(0))  # by page; 0 is none
    seed: int = 0


def flesch_levels(pages: Sequence[Page], language: str) -> Array:
    texts = (prose_of(page, language) for page in pages)
    ease = np.array([np.nan if why_unrated(prose, language) else flesch(prose) for prose in texts])
    return bounded(_as_level(ease))


def iterated(
    method: str,
    counts: Matrix,
    levels: Array,
    concepts: Sequence[Concept],
    options: SelectionOptions | None = None,
) -> tuple[Array, Array]:
    """The unbounded levels of pages and of concepts, from the pages' `flesch_levels`."""
    ease = _SIXTH_GRADE - (unbounded(levels.astype(float)) - EASIEST) * _EASE_PER_LEVEL
    names = [concept.name for concept in concepts]
    scores = _scores(method, counts, ease, names, options or SelectionOptions())
    pages, of_concepts = _quantile_mapped(scores, ease)
    return _as_level(pages), _as_level(of_concepts)


def _scores(
    method: str, counts: Matrix, ease: Array, names: list[str], options: SelectionOptions
) -> Scores:
    def random_pages() -> Array:
        return selection.pages_at_random(len(ease), options.share, options.seed)

    def random_concepts() -> Array:
        return selection.concepts_at_random(counts, names, options.share, options.seed)

    def finished_part() -> Scores:
        return settle(
            subgraph(construct_graph(counts, ease), random_pages(), random_concepts()), ease
        )

    match method:
        case "ic":
            return ic(counts, ease)
        case "ics":
            return ics(counts, ease, share=options.share)
        case "ic-random-concepts":
            return ic_among(counts, ease, concepts=random_concepts())
        case "ic-random-pages":
            return ic_among(counts, ease, pages=random_pages())
        case "ic-ranked-pages":
            return ic_among(counts, ease, pages=_ranked_pages(options, len(ease)))
        case "ic-warm":
            return ic(counts, ease, start=finished_part())
        case "ics-warm":
            return ics(counts, ease, start=finished_part())
    raise ValueError(f"no iteration is called {method!r}")


def _ranked_pages(options: SelectionOptions, pages: int) -> Array:
    if pages and not options.search_ranks.any():
        raise BadInput(
            "The method ic-ranked-pages needs pages with a search rank, and these have none: "
            'give the rows a "rank", or choose another method.'
        )
    return selection.pages_by_rank(options.search_ranks, options.share)


def _quantile_mapped(scores: Scores, ease: Array) -> tuple[Array, Array]:
    """The iteration's scores, mapped by quantile onto the corpus's own Flesch scores.

    The scores themselves won't do: a few loosely tied pages can take up all of their spread.
    """
    rated = ~np.isnan(scores.pages)
    if not rated.any():
        return scores.pages, scores.concepts
    found, ties = np.unique(scores.pages[rated], return_counts=True)
    dealt = np.add.reduceat(np.sort(ease[rated]), ties.cumsum() - ties) / ties

    def placed(values: Array) -> Array:
        # A trace of the score keeps the order where Flesch ties, and beyond its ends.
        return np.asarray(0.99 * np.interp(values, found, dealt) + 0.01 * values)

    return placed(scores.pages), placed(scores.concepts)


def _as_level(ease: Array) -> Array:
    return np.asarray(EASIEST + (_SIXTH_GRADE - ease) / _EASE_PER_LEVEL)
