"""Cross-validation that keeps the texts of one article together."""

from collections.abc import Callable

import numpy as np
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

from readladder.core.arrays import Array

FOLDS = 7


def split(classes: Array, groups: Array, folds: int = FOLDS) -> Array:
    """The fold of each text. A group stays whole, and each fold gets its share of each class."""
    _, group_of = np.unique(groups, return_inverse=True)
    folds = min(folds, group_of.max() + 1)
    fold_of = np.zeros(len(groups), int)
    if folds > 1:
        # Stratifying takes a text of each class, and at least a group, for each fold.
        enough = np.unique(classes, return_counts=True)[1].min() >= folds < group_of.max() // 2
        splitter = StratifiedGroupKFold if enough else GroupKFold
        parts = splitter(folds, shuffle=True, random_state=0).split(fold_of, classes, group_of)
        for fold, (_, test) in enumerate(parts):
            fold_of[test] = fold
    return fold_of


def out_of_fold(folds: Array, predict: Callable[[Array, Array], Array]) -> Array:
    """Each text's prediction by a fit to the other folds. `predict` gets the two masks."""
    predictions = np.empty(len(folds))
    for fold in np.unique(folds):
        predictions[folds == fold] = predict(folds != fold, folds == fold)
    return predictions
