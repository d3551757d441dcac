"""Logistic regressions whose weights ship as data. `scripts/refit` writes them."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

Weights = Mapping[str, float]  # for each signal, and the "bias"


@cache
def regressions(file: Path) -> Mapping[str, Weights]:
    found: Mapping[str, Weights] = json.loads(file.read_bytes())
    return found


def probability(weights: Weights, signals: Mapping[str, float]) -> float:
    odds = sum(weight * signals.get(name, name == "bias") for name, weight in weights.items())
    return 0.5 + 0.5 * math.tanh(odds / 2)
