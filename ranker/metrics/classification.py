"""The measures of hard and soft classification (Sjöholm, sections 6.3 and 6.5)."""

from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.ranker.models.formulas import ratio


class HardScores(NamedTuple):
    """Section 6.3, in percent."""

    accuracy: float
    easy_precision: float
    easy_recall: float
    hard_precision: float
    hard_recall: float


class SoftScores(NamedTuple):
    """Section 6.5, in percent but for the last."""

    correct: float
    ambiguous_correct: float
    ambiguous_erroneous: float
    erroneous: float
    perfect: float
    equivalence_classes: int


def accuracy(hard: Array, probabilities: Array) -> float:
    return 100 * float(np.mean((probabilities > 0.5) == hard))


def hard_scores(hard: Array, probabilities: Array) -> HardScores:
    def precision_and_recall(truth: Array, called: Array) -> tuple[float, float]:
        right = 100 * int((truth & called).sum())
        return ratio(right, int(called.sum())), ratio(right, int(truth.sum()))

    called = probabilities > 0.5
    return HardScores(
        accuracy(hard, probabilities),
        *precision_and_recall(~hard, ~called),
        *precision_and_recall(hard, called),
    )


def soft_scores(hard: Array, probabilities: Array) -> SoftScores:
    errors = np.abs(probabilities - hard)
    bands = np.bincount(np.searchsorted([0.25, 0.5, 0.75], errors), minlength=4)
    correct, nearly_right, nearly_wrong, wrong = (100 * bands / len(hard)).tolist()
    perfect = 100 * float(np.mean(errors == 0))
    return SoftScores(
        correct, nearly_right, nearly_wrong, wrong, perfect, len(np.unique(probabilities))
    )
