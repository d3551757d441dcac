"""Section 4.1.2's experiment: the accuracy of `ic` on a share of the pages or of the concepts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array
from readladder.core.method_names import SELECTIONS
from readladder.ranker.levels.published import SelectionOptions
from readladder.ranker.levels.selection import SHARES
from readladder.ranker.metrics.ranking import defined, pairwise_accuracy, spearman

DRAWS = 5  # a random selection's figure is the mean of this many


@dataclass(frozen=True, slots=True)
class Point:
    selection: str  # one of SELECTIONS
    share: float
    pairwise: float | None
    spearman: float | None


def selection_curves(
    rate: Callable[[str, SelectionOptions], Array], truth: Array, search_ranks: Array
) -> Iterator[Point]:
    """Every point is measured on all the labelled pages, whether they were selected or not."""
    for name in SELECTIONS:
        if name == "ic-ranked-pages" and not search_ranks.any():
            continue
        for share in SHARES:
            seeds = range(DRAWS if "random" in name and share < 1 else 1)
            draws = (rate(name, SelectionOptions(share, search_ranks, seed)) for seed in seeds)
            figures = [(pairwise_accuracy(truth, each), spearman(truth, each)) for each in draws]
            yield Point(name, share, *map(defined, np.mean(figures, axis=0)))
