"""Correlation-based feature selection (Hall, 1999), which is Weka's default."""

import numpy as np

from readladder.core.arrays import Array
from readladder.ranker.models.linear import Scaling


def selected(rows: Array, hard: Array) -> list[int]:
    """Columns that go with the class but not with each other, added while their merit grows."""
    table = np.column_stack([Scaling.of(rows)(rows), hard])
    table -= table.mean(axis=0)
    table /= np.maximum(np.linalg.norm(table, axis=0), 1e-9)
    correlations = np.abs(table.T @ table)
    with_class, between = correlations[-1, :-1], correlations[:-1, :-1]
    kept: list[int] = []
    best = 0.0
    while True:
        overlap = between[np.ix_(kept, kept)].sum() + 2 * between[kept].sum(axis=0) + 1
        merits = (with_class[kept].sum() + with_class) / np.sqrt(overlap)
        merits[kept] = 0
        if merits.max() <= best:
            return kept
        best = merits.max()
        kept.append(int(merits.argmax()))
