"""Fitting the English model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from sklearn.linear_model import Ridge

from readladder.core.arrays import Array
from readladder.ranker.models.english.features import COLUMNS, LENGTH, SIZE
from readladder.ranker.models.english.model import EnglishModel, Term, feature_rows, with_lengths
from readladder.ranker.models.fingerprints import fingerprint
from readladder.ranker.training.english_corpora import CORPUS_WEIGHTS, GradedPage

PENALTY = 0.2  # ridge, on features of unit variance and weights that sum to 1
# A label is a book's, so each page is fitted as if it were this much nearer to its book's mean.
TO_BOOK = 0.8
PAIRS_WEIGHT = 1.5  # of the differences within pairs, against 1 for all pages on the scale
STRETCH, PIVOT = 1.3, 3.5  # Regression draws every estimate to the middle, and this undoes it.
# Set from halved pages, not fitted: the harder books have the longer pages.
SIZE_WEIGHT = -0.2
_OUTLIERS = 0.1  # percent, at each end of a feature's range


def fit(examples: Sequence[GradedPage], without: tuple[str, ...] = ()) -> EnglishModel:
    """A model of these examples, which knows no graded terms of the subjects in `without`."""
    model = fit_rows(feature_rows([each.page for each in examples], without), examples, without)
    return replace(model, seen=" ".join(sorted({fingerprint(each.page) for each in examples})))


def fit_rows(rows: Array, examples: Sequence[GradedPage], without: tuple[str, ...]) -> EnglishModel:
    """The same, where the examples' `feature_rows` are known. It keeps no marks of their pages."""
    rated = ~np.isnan(rows[:, 0])
    rows, examples = rows[rated], list(compress(examples, rated))
    lows, highs = np.nanpercentile(rows, [_OUTLIERS, 100 - _OUTLIERS], axis=0)
    rows = np.clip(rows, lows, highs)
    centre = np.nanmean(rows, axis=0)
    to_length = _foretelling_length(rows - centre)
    rows = centre + with_lengths(rows - centre, to_length)
    spreads = rows.std(axis=0) + 1e-9

    table = np.column_stack([rows, [each.level for each in examples]])
    paired = np.array([bool(each.pair) for each in examples])
    shares = np.zeros(len(examples))
    shares[~paired] = _shares(list(compress(examples, ~paired)))
    means = shares @ table
    shares[paired] = PAIRS_WEIGHT / max(paired.sum(), 1)
    groups = [each.pair or f"{each.corpus} {each.page.source} {each.level}" for each in examples]
    within = table - _group_means(table, groups)
    centred = np.where(paired[:, None], within, table - TO_BOOK * within - means)

    ridge = Ridge(PENALTY, fit_intercept=False)
    ridge.fit(centred[:, :-2] / spreads[:-1], centred[:, -1], sample_weight=shares)
    weights = [*(STRETCH * ridge.coef_ / spreads[:-1]), SIZE_WEIGHT]
    terms = np.column_stack([weights, means[:-1], lows, highs, to_length]).round(5).tolist()
    return EnglishModel(
        base=round(PIVOT + STRETCH * float(means[-1] - PIVOT), 5),
        terms={name: Term(*row) for name, row in zip(COLUMNS, terms, strict=True)},
        seen="",
        without=without,
    )


def _foretelling_length(centred: Array) -> Array:
    """Each feature's weight in a least-squares estimate of the sentence length."""
    others = ~np.isin(COLUMNS, (LENGTH, SIZE))
    known = centred[~np.isnan(centred).any(axis=1)]
    weights = np.zeros(len(COLUMNS))
    weights[others] = np.linalg.lstsq(known[:, others], known[:, COLUMNS.index(LENGTH)])[0]
    return weights


def _group_means(table: Array, groups: Sequence[str]) -> Array:
    """For each row, the mean of the rows of its group."""
    _, group_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.column_stack([np.bincount(group_of, column) / sizes for column in table.T])[group_of]


def _shares(examples: Sequence[GradedPage]) -> Array:
    """A corpus has its fixed share, split evenly among its levels, however many pages each has."""
    pages = Counter((each.corpus, each.level) for each in examples)
    levels = Counter(corpus for corpus, _ in pages)
    shares = np.array(
        [CORPUS_WEIGHTS[e.corpus] / levels[e.corpus] / pages[e.corpus, e.level] for e in examples]
    )
    return np.asarray(shares / shares.sum())
