"""Fitting the English model."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np
from sklearn.linear_model import Ridge

from readladder.core.arrays import Array
from readladder.ranker.models.english.features import COLUMNS
from readladder.ranker.models.english.model import EnglishModel, Term, feature_rows, mark
from readladder.ranker.training.english_corpora import CORPUS_WEIGHTS, GradedPage

PENALTY = 0.15  # ridge, on features of unit variance and weights that sum to 1
# Regression draws every estimate to the middle, the more so as a page's label is only its book's.
STRETCH, PIVOT = 1.12, 3
# Set from halved pages, not fitted: the harder books have the longer pages.
SIZE_WEIGHT = -0.2
_OUTLIERS = 0.1  # percent, at each end of a feature's range


def fit(examples: Sequence[GradedPage], without: tuple[str, ...] = ()) -> EnglishModel:
    """A model of these examples, which knows no graded terms of the subjects in `without`."""
    return fit_rows(feature_rows([each.page for each in examples], without), examples, without)


def fit_rows(rows: Array, examples: Sequence[GradedPage], without: tuple[str, ...]) -> EnglishModel:
    """The same, where the examples' `feature_rows` are known."""
    rated = ~np.isnan(rows[:, 0])
    rows, examples = rows[rated], list(compress(examples, rated))
    levels, shares = np.array([each.level for each in examples]), _shares(examples)
    lows, highs = np.percentile(rows, [_OUTLIERS, 100 - _OUTLIERS], axis=0)
    rows = np.clip(rows, lows, highs)
    means = shares @ rows
    spreads = np.sqrt(shares @ (rows - means) ** 2) + 1e-9
    scaled = ((rows - means) / spreads)[:, :-1]
    ridge = Ridge(PENALTY).fit(scaled, levels, sample_weight=shares).coef_
    weights = [*(STRETCH * ridge / spreads[:-1]), SIZE_WEIGHT]
    table = np.column_stack([weights, means, lows, highs]).round(5).tolist()
    return EnglishModel(
        base=round(PIVOT + STRETCH * float(shares @ levels - PIVOT), 5),
        terms={name: Term(*row) for name, row in zip(COLUMNS, table, strict=True)},
        seen=" ".join(sorted({mark(each.page) for each in examples})),
        without=without,
    )


def _shares(examples: Sequence[GradedPage]) -> Array:
    """A corpus has its fixed share, split evenly among its levels, however many pages each has."""
    pages = Counter((each.corpus, each.level) for each in examples)
    levels = Counter(corpus for corpus, _ in pages)
    shares = np.array(
        [CORPUS_WEIGHTS[e.corpus] / levels[e.corpus] / pages[e.corpus, e.level] for e in examples]
    )
    return np.asarray(shares / shares.sum())
