"""The supervised baselines of section 4.1.1: classifiers that see which concepts a page has."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import LinearSVC

from readladder.core.arrays import Array
from readladder.core.scale import STEPS
from readladder.ranker.training.folds import split

FOLDS = 5
CLASSIFIERS: dict[str, Callable[[], Any]] = {
    "nb": BernoulliNB,
    "svm": lambda: LinearSVC(dual=False, max_iter=10_000),
    "maxent": lambda: LogisticRegression(max_iter=10_000),
}


def cross_validated(name: str, counts: Any, truth: Array, groups: Array) -> Array:
    """Each page's label as predicted by a classifier that saw no page of its group."""
    present = sparse.csr_array(counts > 0, dtype=np.float64)
    # liblinear takes no 64-bit indices.
    present.indices, present.indptr = (
        a.astype(np.int32) for a in (present.indices, present.indptr)
    )
    fold_of = split(classes_of(truth)[0], groups, FOLDS)
    predicted = np.full(len(truth), np.nan)
    for fold in np.unique(fold_of):
        held = fold_of == fold
        classes, labels = classes_of(truth[~held])
        if len(labels) > 1:
            classifier = CLASSIFIERS[name]().fit(present[~held], classes)
            predicted[held] = labels[classifier.predict(present[held])]
        elif len(labels):
            predicted[held] = labels[0]
    return predicted


def classes_of(truth: Array) -> tuple[Array, Array]:
    """Each page's class and each class's mean label. Over seven labels make seven equal bands."""
    if len(np.unique(truth)) > len(STEPS):
        bands = np.digitize(truth, np.linspace(truth.min(), truth.max(), len(STEPS) + 1)[1:-1])
    else:
        bands = truth
    _, classes = np.unique(bands, return_inverse=True)
    return classes, np.round(np.bincount(classes, truth) / np.bincount(classes), 9)
