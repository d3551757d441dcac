"""Fitting the English model."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import Ridge

from ranker.levels.corpora import Example
from ranker.levels.english import EnglishModel
from ranker.levels.features import features_of
from ranker.prose import prose_of


def fit(examples: Sequence[Example]) -> EnglishModel:
    rows = np.array([features_of(prose_of(each.page, "en")) for each in examples])
    means, spreads = rows.mean(axis=0), rows.std(axis=0)
    ridge = Ridge(100).fit((rows - means) / spreads, [each.level for each in examples])
    return EnglishModel(ridge.intercept_, means.tolist(), (1.3 * ridge.coef_ / spreads).tolist())
