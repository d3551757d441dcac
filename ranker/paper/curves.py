"""Section 4.1.2's experiment: the accuracy of `ic` on a share of the pages or of the concepts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Array
from ranker.paper import selection
from ranker.paper.iteration import Matrix, ic_among
from ranker.paper.measures import defined, pairwise_accuracy, spearman

DRAWS = 5  # a random selection's figure is the mean of this many


@dataclass(frozen=True, slots=True)
class Point:
    selected: str  # "pages" or "concepts"
    by: str  # "rank", "tf-idf" or "random"
    share: float
    pairwise: float | None
    spearman: float | None


def selection_curves(
    counts: Matrix, flesch: Array, search_ranks: Array, truth: Array
) -> Iterator[Point]:
    """Every point is measured on all the labelled pages, whether they were selected or not."""
    labelled = ~np.isnan(truth)
    for selected, by, share, masks in _selections(counts, search_ranks):
        figures = []
        for mask in masks:
            pages, concepts = (mask, None) if selected == "pages" else (None, mask)
            pair = truth[labelled], -ic_among(counts, flesch, pages, concepts).pages[labelled]
            figures.append((pairwise_accuracy(*pair), spearman(*pair)))
        yield Point(selected, by, share, *map(defined, np.mean(figures, axis=0)))


def _selections(
    counts: Matrix, search_ranks: Array
) -> Iterator[tuple[str, str, float, list[Array]]]:
    pages, seeds = counts.shape[0], range(DRAWS)
    for share in selection.SHARES:
        if search_ranks.any():
            yield "pages", "rank", share, [selection.pages_by_rank(search_ranks, share)]
        drawn = [selection.pages_at_random(pages, share, seed) for seed in seeds]
        yield "pages", "random", share, drawn
        yield "concepts", "tf-idf", share, [selection.concepts_by_tf_idf(counts, share)]
        drawn = [selection.concepts_at_random(counts, share, seed) for seed in seeds]
        yield "concepts", "random", share, drawn
