"""Fits the trees that tell an author's terms from other phrases."""

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier

from benchmarks.books import key_of
from readladder.core.fitted import Trees
from readladder.indexer.concepts.keyphrases.extraction import phrases_of

_TREES, _DEPTH, _RATE = 150, 4, 0.08
_PARTS = (3, 12)  # pages; a teacher's folder is smaller than a book


def examples(book, scans):
    """The phrases of the whole book, and then of runs of its pages, each with their labels."""
    starts = range(5, len(scans), 30)
    for part in slice(None), *(slice(at, at + size) for size in _PARTS for at in starts):
        phrases = phrases_of(book.pages[part], scans[part], "en")
        yield phrases, [key_of(each.name) in book.marked for each in phrases.found]


def fit(labelled):
    names = list(labelled[0][0].signals)
    rows = np.vstack([np.column_stack([*each.signals.values()]) for each, _ in labelled])
    model = GradientBoostingClassifier(
        n_estimators=_TREES, max_depth=_DEPTH, learning_rate=_RATE, subsample=0.5,
        max_features=0.25, min_samples_leaf=30, init="zero", random_state=0,
    ).fit(rows, np.concatenate([labels for _, labels in labelled]))  # fmt: skip
    return Trees(
        names, *map(list, zip(*(_full(x.tree_) for (x,) in model.estimators_), strict=True))
    )


def _full(tree):
    """A tree's splits, thresholds and leaves, with an early leaf repeated down to the last row."""
    nodes, splits, thresholds = [0], [], []
    for _ in range(_DEPTH):
        splits += [max(int(tree.feature[node]), 0) for node in nodes]
        thresholds += [round(float(tree.threshold[node]), 4) for node in nodes]
        sides = tree.children_left, tree.children_right
        nodes = [max(side[node], node) for node in nodes for side in sides]
    return splits, thresholds, [round(float(_RATE * tree.value[node, 0, 0]), 3) for node in nodes]
