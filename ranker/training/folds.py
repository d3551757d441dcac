"""Cross-validation that keeps the texts of one article together."""

from collections.abc import Callable

import numpy as np

from readladder.core.arrays import Array

FOLDS = 7


def split(hard: Array, groups: Array, folds: int = FOLDS) -> Array:
    """The fold of each text. Groups are dealt out in turn, ordered by class, so folds are even."""
    names, group_of = np.unique(groups, return_inverse=True)
    hard_share = np.bincount(group_of, hard) / np.bincount(group_of)
    order = np.lexsort((np.random.default_rng(0).random(len(names)), hard_share))
    return np.asarray((order.argsort() % folds)[group_of])


def out_of_fold(folds: Array, predict: Callable[[Array, Array], Array]) -> Array:
    """Each text's prediction by a fit to the other folds. `predict` gets the two masks."""
    predictions = np.empty(len(folds))
    for fold in np.unique(folds):
        predictions[folds == fold] = predict(folds != fold, folds == fold)
    return predictions
