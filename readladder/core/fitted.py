"""Regressions and boosted trees whose weights ship as data. `scripts/refit` writes them."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array

Weights = Mapping[str, float]  # for each signal, and the "bias"


@cache
def regressions(file: Path) -> Mapping[str, Weights]:
    found: Mapping[str, Weights] = json.loads(file.read_bytes())
    return found


def probability(weights: Weights, signals: Mapping[str, float]) -> float:
    odds = sum(weight * signals.get(name, name == "bias") for name, weight in weights.items())
    return 0.5 + 0.5 * math.tanh(odds / 2)


@dataclass(frozen=True)
class Trees:
    """Gradient-boosted trees, all full and of one depth, with their nodes in a heap's order."""

    signals: list[str]
    splits: list[list[int]]  # for each inner node, the signal that it asks about
    thresholds: list[list[float]]  # A greater value leads to the right.
    leaves: list[list[float]]

    def odds(self, signals: Mapping[str, Array]) -> Array:
        """For each row of the signals, the logarithm of its odds."""
        columns = np.array([signals[name] for name in self.signals], np.float32)
        rows, total = np.arange(columns.shape[1]), np.zeros(columns.shape[1])
        for tree in zip(self.splits, self.thresholds, self.leaves, strict=True):
            splits, thresholds, leaves = map(np.array, tree)
            node = np.zeros(len(rows), int)
            for _ in range(len(splits).bit_length()):
                node = 2 * node + 1 + (columns[splits[node], rows] > thresholds[node])
            total += leaves[node - len(splits)]
        return total


@cache
def trees(file: Path) -> Trees:
    return Trees(**json.loads(file.read_bytes()))
