"""Fitting the level model that languages share.

Corpora in several languages say which of two texts is harder, each on its own scale, and that gives
the weights. The English textbooks, which are on our scale, then give the bias and the spread.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from readladder.core.arrays import Array
from readladder.core.files import write_atomically
from readladder.core.page import Page
from readladder.ranker.models.general import FEATURES, GeneralModel, feature_rows
from readladder.ranker.training.english_corpora import GradedPage
from readladder.ranker.training.english_model import STRETCH
from readladder.ranker.training.labelled import read_labelled

ORDERED = (
    "de/lexica", "de/deplain-web", "fr/litterature-jeunesse", "it/s-itaist", "pt/school-stages",
    "ru/plainrussian",
)  # fmt: skip
_ENGLISH_WEIGHT = 3  # beside 1 for each other language
_PAIRS = 6000  # drawn from a corpus that has no twins
_C = 10  # the inverse of the penalty, on features of unit variance and weights that sum to 1


class Corpus(NamedTuple):
    language: str
    rows: Array
    labels: Array
    twins: Sequence[str]  # each text's pair; all empty if any two texts can be compared

    @classmethod
    def of(cls, language: str, texts: Sequence[tuple[Page, float, str]]) -> "Corpus":
        pages, labels, twins = zip(*texts, strict=True)
        rows = feature_rows(pages, language)
        rated = ~np.isnan(rows).any(axis=1)
        return cls(language, rows[rated], np.array(labels)[rated], [*np.array(twins)[rated]])

    def gaps(self) -> Array:
        """For pairs of texts, the harder one's features less the easier one's."""
        if any(self.twins):
            members = defaultdict(list)
            for at, pair in enumerate(self.twins):
                members[pair].append(at)
            pairs = np.array([x for each in members.values() for x in permutations(each, 2)])
        else:
            pairs = np.random.default_rng(0).integers(len(self.rows), size=(_PAIRS, 2))
        easier, harder = pairs[self.labels[pairs[:, 0]] < self.labels[pairs[:, 1]]].T
        return np.asarray(self.rows[harder] - self.rows[easier])


def english_corpora(examples: Sequence[GradedPage]) -> Iterator[Corpus]:
    for name in dict.fromkeys(each.corpus for each in examples):
        yield Corpus.of("en", [(x.page, x.level, x.pair) for x in examples if x.corpus == name])


def other_corpora(data: Path) -> Iterator[Corpus]:
    for name in ORDERED:
        texts = read_labelled(data / "languages" / f"{name}.jsonl")
        yield Corpus.of(name[:2], [(page, x, row.get("pair", "")) for page, x, row in texts])


def fit(corpora: Sequence[Corpus], language: str = "") -> GeneralModel:
    on_scale = [each for each in corpora if each.language == "en" and not any(each.twins)]
    rows = np.concatenate([each.rows for each in on_scale])
    levels = np.concatenate([each.labels for each in on_scale])
    direction = _direction(corpora, rows.std(axis=0))
    shares = 1 / np.bincount(steps := levels.astype(int))[steps]  # Each level counts alike.
    means = np.average(rows, axis=0, weights=shares)
    variance, covariance = np.cov([rows @ direction, levels], aweights=shares)[0]
    weights, base = STRETCH * direction * covariance / variance, np.average(levels, weights=shares)
    rounded = (tuple(each.round(4).tolist()) for each in (weights, means))
    return GeneralModel(language, round(float(base), 4), *rounded)


def save(model: GeneralModel, file: Path) -> None:
    weights, means = (dict(zip(FEATURES, x, strict=True)) for x in (model.weights, model.means))
    parts = {"weights": weights | {"bias": model.base}, "means": means}
    write_atomically(file, json.dumps(parts, indent=1) + "\n")


def _direction(corpora: Sequence[Corpus], spreads: Array) -> Array:
    """A logistic regression on pairs. A language's corpora share its weight."""
    gaps = [(each.language, own) for each in corpora if len(own := each.gaps())]
    sizes = Counter(language for language, _ in gaps)
    weights = np.concatenate(
        [
            np.full(len(own), (_ENGLISH_WEIGHT if code == "en" else 1) / sizes[code] / len(own))
            for code, own in gaps
        ]
    )
    rows = np.concatenate([own for _, own in gaps]) / spreads
    signs = np.resize([1, -1], len(rows))
    model = LogisticRegression(C=_C, fit_intercept=False)
    model.fit(rows * signs[:, None], signs, weights / weights.sum())
    return np.asarray(model.coef_[0] / spreads)
