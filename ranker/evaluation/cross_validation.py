"""Sjöholm's chapter 6: every feature model with every algorithm, cross-validated."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.tasks import Progress, silent
from readladder.ranker.metrics.classification import accuracy
from readladder.ranker.models.linear import Scaling
from readladder.ranker.training.algorithms import ALGORITHMS, THESIS_ALGORITHMS
from readladder.ranker.training.examples import FEWEST, Classes
from readladder.ranker.training.folds import FOLDS, out_of_fold, split


class Configuration(NamedTuple):
    model: str
    algorithm: str


@dataclass(frozen=True, eq=False)
class Experiment:
    """One data set, with the rows of features that each model sees."""

    hard: Array
    groups: Array
    rows: Mapping[str, Array]

    @cached_property
    def folds(self) -> Array:
        return split(self.hard, self.groups)

    @property
    def configurations(self) -> list[Configuration]:
        """The kernel takes time in the square of the rows, so only the largest model gets it."""
        return [
            Configuration(model, algorithm)
            for model in self.rows
            for algorithm in (ALGORITHMS if model == "Full" else THESIS_ALGORITHMS)
        ]

    def predict(
        self, configuration: Configuration, train: Array, test: Array, calibrated: bool = True
    ) -> Array:
        """The probability of being hard. Scaling, too, is learnt from the training rows alone."""
        rows, fit = self.rows[configuration.model], ALGORITHMS[configuration.algorithm]
        scaling = Scaling.of(rows[train])
        groups = self.groups[train] if calibrated else None
        return fit(scaling(rows[train]), self.hard[train], groups)(scaling(rows[test]))

    def cross_validated(self, configuration: Configuration) -> Array:
        return out_of_fold(self.folds, lambda train, test: self.predict(configuration, train, test))

    def inner_hits(self, configuration: Configuration) -> Array:
        """For each fold, the right answers in a cross-validation over the six other folds.

        One fit without two folds serves as an inner fit for both of them, which halves the work.
        """
        folds, hits = self.folds, np.zeros(FOLDS, int)
        for first, second in combinations(range(FOLDS), 2):
            test = (folds == first) | (folds == second)
            called = self.predict(configuration, ~test, test, calibrated=False) > 0.5
            right = called == self.hard[test]
            hits[first] += right[folds[test] == second].sum()
            hits[second] += right[folds[test] == first].sum()
        return hits


@dataclass(frozen=True, eq=False)
class Results:
    experiment: Experiment
    probabilities: Mapping[Configuration, Array]
    inner_hits: Mapping[Configuration, Array]

    def best(self, models: Collection[str]) -> tuple[float, Counter[Configuration]]:
        """The accuracy when each fold is classified by the configuration that won without it."""
        candidates = [each for each in self.probabilities if each.model in models]
        winners = np.argmax([self.inner_hits[each] for each in candidates], axis=0)
        folds = self.experiment.folds
        table = np.array([self.probabilities[each] for each in candidates])
        chosen = table[winners[folds], np.arange(len(folds))]
        return accuracy(self.experiment.hard, chosen), Counter(candidates[n] for n in winners)


def run(experiment: Experiment, progress: Progress = silent) -> Results:
    probabilities, hits = {}, {}
    for done, configuration in enumerate(experiment.configurations):
        progress("Cross-validating", done, len(experiment.configurations))
        probabilities[configuration] = experiment.cross_validated(configuration)
        hits[configuration] = experiment.inner_hits(configuration)
    return Results(experiment, probabilities, hits)


def hard_sources(classes: Classes) -> list[str]:
    """The sources of hard texts that can be held out and still leave enough to learn from."""
    sizes = Counter(classes.sources[classes.hard].tolist())
    return sorted(name for name, size in sizes.items() if FEWEST <= size <= sizes.total() - FEWEST)


def without_source(experiment: Experiment, configuration: Configuration, source: Array) -> float:
    """The mean of the recalls of easy texts, and of hard texts from a source that no fit saw."""
    hard = experiment.hard
    unseen = hard & source
    probabilities = out_of_fold(
        experiment.folds,
        lambda train, test: experiment.predict(configuration, train & ~unseen, test),
    )
    return sum(accuracy(hard[part], probabilities[part]) for part in (~hard, unseen)) / 2
