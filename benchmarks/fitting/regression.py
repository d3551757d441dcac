"""One way to fit a logistic regression on named signals."""

import json
from collections import Counter
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from readladder.core.fitted import regressions

_C = 0.05  # the inverse of the penalty, on signals of unit variance


class Example(NamedTuple):
    signals: dict
    label: bool
    group: tuple  # Each label of each group weighs about the same, however many it has,
    weight: float = 1  # times this.


def fitted(examples):
    """The weight of each signal, and the bias. Both labels weigh the same."""
    names = list(examples[0].signals)
    rows = np.array([[each.signals[name] for name in names] for each in examples])
    labels, sizes = np.array([x.label for x in examples]), Counter(x[1:3] for x in examples)
    weights = np.array([each.weight / (sizes[each[1:3]] + 20) for each in examples])
    for label in True, False:
        weights[labels == label] *= len(labels) / 2 / weights[labels == label].sum()
    scaler = StandardScaler().fit(rows)
    model = LogisticRegression(C=_C, max_iter=1000).fit(scaler.transform(rows), labels, weights)
    slopes = model.coef_[0] / scaler.scale_
    found = [*slopes, model.intercept_[0] - slopes @ scaler.mean_]
    return {name: round(float(x), 3) for name, x in zip([*names, "bias"], found, strict=True)}


def save(file, weights):
    file.write_text(json.dumps(weights, indent=1) + "\n")
    regressions.cache_clear()
    print(f"{file.name}: fitted")
