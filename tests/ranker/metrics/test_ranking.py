import math
import tracemalloc
from itertools import permutations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import sparse, stats

from readladder.ranker.evaluation.baselines import CLASSIFIERS, classes_of, cross_validated
from readladder.ranker.metrics.ranking import (
    bootstrap,
    mean_error,
    pairwise_accuracy,
    qualified_pairs,
    spearman,
)
from readladder.ranker.training.folds import split

tenths = st.integers(10, 70)
scores = st.integers(0, 6).map(float)


@given(st.lists(st.tuples(tenths, scores | st.just(math.nan)), max_size=70))
def test_pairwise_accuracy_is_what_listing_every_pair_gives(pages):
    points = [
        1 if high > low else 0 if high < low else 0.5
        for (easy, low), (hard, high) in permutations(pages, 2)
        if hard - easy >= 5
    ]
    truth, found = [label / 10 for label, _ in pages], [score for _, score in pages]
    assert qualified_pairs(truth) == len(points)
    expected = sum(points) / len(points) if points else math.nan
    assert pairwise_accuracy(truth, found) == pytest.approx(expected, nan_ok=True)


def test_pairs_are_never_held_in_memory():
    truth = np.random.default_rng(0).uniform(1, 7, 30_000)
    tracemalloc.start()
    accuracy = pairwise_accuracy(truth, truth)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert accuracy == 1
    assert peak < qualified_pairs(truth) / 20


@given(st.lists(st.tuples(tenths, scores), min_size=3, max_size=40))
def test_spearman_agrees_with_scipy(pages):
    truth, found = zip(*pages, strict=True)
    assume(len(set(truth)) > 1 and len(set(found)) > 1)
    assert spearman(truth, found) == pytest.approx(stats.spearmanr(truth, found).statistic)


def test_leaving_pages_unrated_does_not_raise_a_perfect_score_for_the_rest():
    truth, found = [1, 2, 3, 4], [1, 2, math.nan, math.nan]
    assert pairwise_accuracy(truth, found) == pytest.approx(3.5 / 6)
    assert 0 < spearman(truth, found) < 0.5
    assert mean_error(truth, [1.5, 3.5, math.nan, math.nan]) == 1
    assert math.isnan(mean_error([1], [math.nan]))


def test_an_interval_holds_the_figure_and_widens_when_pages_come_in_books():
    random = np.random.default_rng(0)
    book = np.repeat(np.arange(12), 30)
    truth = book % 6 + 1.0
    found = truth + random.normal(0, 1.5, 12)[book] + random.normal(0, 0.3, len(book))
    low, high = bootstrap(pairwise_accuracy, truth, found)
    wide_low, wide_high = bootstrap(pairwise_accuracy, truth, found, book)
    assert wide_low < low < pairwise_accuracy(truth, found) < high < wide_high


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_a_classifier_learns_what_concepts_tell_but_never_from_the_book_that_it_rates(name):
    book = np.repeat(np.arange(20), 5)
    truth = np.where(book % 2, 6.0, 2.0)
    by_level, by_book = sparse.csr_array(np.eye(2)[book % 2]), sparse.csr_array(np.eye(20)[book])
    assert list(cross_validated(name, by_level, truth, book)) == list(truth)
    assert pairwise_accuracy(truth, cross_validated(name, by_book, truth, book)) == 0.5


def test_five_folds_each_span_the_labels():
    truth = np.repeat([1.0, 4, 7], 5)
    fold_of = split(truth, np.arange(15), 5)
    assert [sorted(truth[fold_of == fold]) for fold in range(5)] == [[1, 4, 7]] * 5


def test_continuous_labels_become_seven_classes():
    classes, labels = classes_of(np.linspace(-3, 3, 70))
    assert list(np.bincount(classes)) == [10] * 7
    assert labels[3] == pytest.approx(0)
