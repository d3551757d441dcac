"""Fitting a classifier to labelled texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import Ridge

from readladder.core.arrays import Array
from readladder.core.errors import BadInput
from readladder.core.scale import EASIEST, HARDEST, checked
from readladder.core.tasks import Progress, silent
from readladder.ranker.metrics.classification import HardScores, hard_scores
from readladder.ranker.metrics.ranking import pairwise_accuracy
from readladder.ranker.models.classifier.stored import Classifier
from readladder.ranker.models.features.extractor import Extractor
from readladder.ranker.models.linear import Scaling
from readladder.ranker.training.algorithms import hyperplane, platt
from readladder.ranker.training.examples import Classes, Example, labels_of
from readladder.ranker.training.folds import out_of_fold, split

ANCHORS = 2.0, 4.0  # the levels of easy-to-read and of ordinary text

# A wide margin spreads the weight over all features. That costs a little accuracy on texts like
# the examples, and orders other texts much better.
_COST = 0.003


@dataclass(frozen=True)
class Training:
    """A classifier, and what seven-fold cross-validation says of it."""

    classifier: Classifier
    easy_texts: int
    hard_texts: int
    easy_level: float
    hard_level: float
    scores: HardScores
    pairwise: float  # in percent

    @property
    def accuracy(self) -> float:
        """The mean of the two recalls, so that chance is 50 whatever the classes' sizes."""
        return (self.scores.easy_recall + self.scores.hard_recall) / 2


def train(
    examples: Sequence[Example],
    model: str,
    extractor: Extractor,
    easy_level: float | None = None,
    hard_level: float | None = None,
    progress: Progress = silent,
) -> Training:
    """Two labels get a support vector machine. More get a ridge regression, to use their order."""
    levels = _levels(examples, easy_level, hard_level)
    classes = Classes(examples, _harder_half(levels))
    rows, hard, groups = extractor.rows(classes.texts, progress), classes.hard, classes.groups

    def fit_to(chosen: Array) -> Classifier:
        return fit(model, extractor, rows[chosen], levels[chosen], hard[chosen], groups[chosen])

    folds, scores, probabilities = split(hard, groups), np.empty(len(rows)), np.empty(len(rows))
    for fold in np.unique(folds):
        classifier, test = fit_to(folds != fold), folds == fold
        scores[test] = classifier.linear.scores(rows[test])
        probabilities[test] = 1 - classifier.easy_probability(scores[test])
    return Training(
        classifier=fit_to(np.ones(len(rows), bool)),
        easy_texts=int((~hard).sum()),
        hard_texts=int(hard.sum()),
        easy_level=float(levels[~hard].mean()),
        hard_level=float(levels[hard].mean()),
        scores=hard_scores(hard, probabilities),
        pairwise=100 * pairwise_accuracy(levels, scores, gap=0),
    )


def _levels(examples: Sequence[Example], easy: float | None, hard: float | None) -> Array:
    """Labels on the scale are levels already. Others are spread between two anchors."""
    lowest, highest = labels_of(examples)[[0, -1]]
    labels = np.array([example.label for example in examples])
    ends = (lowest, highest) if lowest >= EASIEST and highest <= HARDEST else ANCHORS
    easy = ends[0] if easy is None else checked(easy)
    hard = ends[1] if hard is None else checked(hard)
    if easy >= hard:
        raise BadInput(
            f"The easy texts' level, {easy:g}, must be below the hard texts', {hard:g}: "
            "set --easy-level and --hard-level."
        )
    return np.asarray(np.interp(labels, (lowest, highest), (easy, hard)))


def _harder_half(levels: Array) -> Array:
    """The split between two labels that is nearest to even."""
    distinct, counts = np.unique(levels, return_counts=True)
    return np.asarray(levels > distinct[np.abs(2 * counts.cumsum()[:-1] - len(levels)).argmin()])


def fit(
    model: str, extractor: Extractor, rows: Array, levels: Array, hard: Array, groups: Array
) -> Classifier:
    scaling = Scaling.of(rows)
    scaled = scaling(rows)

    def unseen(train: Array, test: Array) -> Array:
        weights, bias = _line(scaled[train], levels[train], hard[train])
        return np.asarray(scaled[test] @ weights + bias)

    slope, offset = platt(out_of_fold(split(hard, groups), unseen), hard)
    weights, bias = _line(scaled, levels, hard)
    return Classifier(
        language=extractor.language,
        model=model,
        features=extractor.names,
        centre=[_rounded(value) for value in scaling.centre],
        spread=[_rounded(value) for value in scaling.spread],
        weights=[_rounded(value) for value in weights],
        bias=_rounded(bias),
        boundary=_rounded(-offset / slope),
        steepness=_rounded(slope),
        word_list=extractor.word_list,
    )


def _line(rows: Array, levels: Array, hard: Array) -> tuple[Array, float]:
    """Weights and a bias under which each class's mean score is its mean level."""
    if len(np.unique(levels)) == 2:
        weights, _ = hyperplane(rows, hard, _COST)
    else:
        weights = Ridge(alpha=1 / (2 * _COST)).fit(rows, levels).coef_
    margins = rows @ weights
    gap = margins[hard].mean() - margins[~hard].mean()
    if gap < 1e-9:
        raise BadInput("Nothing tells the easy texts from the hard ones: give texts that differ.")
    weights = weights * (levels[hard].mean() - levels[~hard].mean()) / gap
    return weights, float(levels[~hard].mean() - (rows[~hard] @ weights).mean())


def _rounded(value: float) -> float:
    """Five digits are the same on every machine."""
    return float(f"{value:.5g}")
