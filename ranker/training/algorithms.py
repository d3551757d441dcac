"""The four algorithms of section 4.3 and a fifth, made from scikit-learn's parts.

Each takes standardised rows, whether each is hard, and their groups. It gives a function from new
rows to the probability that they are hard. Without groups, only the side of one half is meant,
which saves a support vector machine the three extra fits of its calibration.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from readladder.core.arrays import Array
from readladder.ranker.training.folds import out_of_fold, split

_FLAT = 1e-3

Predictor = Callable[[Array], Array]
Algorithm = Callable[[Array, Array, Array | None], Predictor]


def decision_tree(rows: Array, hard: Array, groups: Array | None) -> Predictor:
    """For J48: splits by information gain, with Laplace smoothing in the leaves."""
    tree = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, min_impurity_decrease=8 / len(rows), random_state=0
    ).fit(rows, hard)
    leaves, nodes = tree.apply(rows), tree.tree_.node_count
    shares = (np.bincount(leaves, hard, nodes) + 1) / (np.bincount(leaves, minlength=nodes) + 2)
    return lambda new: shares[tree.apply(new)]


def model_tree(rows: Array, hard: Array, groups: Array | None) -> Predictor:
    """For ClassificationViaRegression: a tree whose leaves each correct one linear regression."""
    overall = Ridge(alpha=10).fit(rows, hard)
    errors = hard - overall.predict(rows)
    tree = DecisionTreeRegressor(max_depth=2, min_samples_leaf=30, random_state=0).fit(rows, hard)
    leaves = tree.apply(rows)
    corrections = {
        leaf: Ridge(alpha=100).fit(rows[leaves == leaf], errors[leaves == leaf])
        for leaf in np.unique(leaves)
    }

    def predict(new: Array) -> Array:
        reached = tree.apply(new)
        corrected = sum((reached == leaf) * fit.predict(new) for leaf, fit in corrections.items())
        return np.asarray(np.clip(overall.predict(new) + corrected, 0, 1))

    return predict


def naive_bayes(rows: Array, hard: Array, groups: Array | None) -> Predictor:
    if not rows.any():  # No feature varies, and a Gaussian needs some width.
        return lambda new: np.full(len(new), hard.mean())
    model = GaussianNB(var_smoothing=0.01).fit(rows, hard)
    return lambda new: model.predict_proba(new)[:, 1]


def svm(rows: Array, hard: Array, groups: Array | None) -> Predictor:
    """For SMO, whose kernel is linear."""

    def machine(train: Array) -> Predictor:
        weights, bias = hyperplane(rows[train], hard[train], cost=0.03)
        return lambda new: new @ weights + bias

    return _calibrated(machine, rows, hard, groups)


def kernel_svm(rows: Array, hard: Array, groups: Array | None) -> Predictor:
    """The tuning that section 7.2 asks for: a Gaussian kernel, as wide as the data."""
    kernel = partial(rbf_kernel, gamma=1 / (rows.var(axis=0).sum() or 1))

    def machine(train: Array) -> Predictor:
        # One matrix product gives the kernel several times as fast as libsvm's own loop.
        fitted = SVC(kernel="precomputed").fit(kernel(rows[train]), hard[train])
        support = rows[train][fitted.support_]
        return lambda new: kernel(new, support) @ fitted.dual_coef_[0] + fitted.intercept_[0]

    return _calibrated(machine, rows, hard, groups)


def _calibrated(
    machine: Callable[[Array], Predictor], rows: Array, hard: Array, groups: Array | None
) -> Predictor:
    """Margins as probabilities, by a curve fitted to the margins of rows that were held out."""
    slope, offset = 1.0, 0.0
    if groups is not None:
        folds = split(hard, groups, 3)
        unseen = out_of_fold(folds, lambda train, test: machine(train)(rows[test]))
        slope, offset = platt(unseen, hard)
    margins = machine(np.ones(len(rows), bool))
    return lambda new: expit(slope * margins(new) + offset)


def hyperplane(rows: Array, hard: Array, cost: float) -> tuple[Array, float]:
    """The weights and bias of a linear SVM. Each class counts the same, whatever its size."""
    machine = LinearSVC(C=cost, dual=False, class_weight="balanced", tol=1e-3).fit(rows, hard)
    return machine.coef_[0], float(machine.intercept_[0])


def platt(margins: Array, hard: Array) -> tuple[float, float]:
    """The slope and offset of Platt's curve, with both classes equally likely beforehand.

    Its targets stop short of 0 and 1, so that classes that don't overlap give no step function.
    """
    size = np.where(hard, hard.sum(), (~hard).sum())
    trust, weight = (size + 1) / (size + 2), len(hard) / size
    curve = LogisticRegression(C=1e4).fit(
        np.tile(margins, 2)[:, None],
        np.concatenate([hard, ~hard]),
        sample_weight=np.concatenate([weight * trust, weight * (1 - trust)]),
    )
    slope, offset = float(curve.coef_[0, 0]), float(curve.intercept_[0])
    # A falling curve is noise, and would turn the order of the margins round.
    return (slope, offset) if slope > _FLAT else (_FLAT, -_FLAT * float(margins.mean()))


THESIS_ALGORITHMS: dict[str, Algorithm] = {
    "Tree": decision_tree,
    "CvR": model_tree,
    "NB": naive_bayes,
    "SVM": svm,
}
ALGORITHMS = THESIS_ALGORITHMS | {"Kernel": kernel_svm}
