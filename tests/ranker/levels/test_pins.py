import numpy as np
import pytest

from readladder.ranker.levels.table import Pins
from readladder.ranker.metrics.ranking import mean_error
from tests.support.graphs import textbooks


def test_ten_pins_recalibrate_a_domain_that_was_rated_too_low():
    corpus = textbooks(low=3, bias=-1.5)
    before = corpus.levels()
    after = corpus.levels(Pins({page: corpus.truth[page] for page in range(10)}))
    assert after.level[:10] == pytest.approx(corpus.truth[:10])
    assert after.pinned.sum() == 10
    assert mean_error(corpus.truth, before.level) > 1.3
    assert mean_error(corpus.truth, after.level) < 0.5
    assert np.nanmean(after.of_concepts - before.of_concepts) > 0.5


def test_concept_pins_recalibrate_too():
    corpus = textbooks(high=5)
    before = corpus.levels()
    pins = {concept: before.of_concepts[concept] + 1 for concept in range(60, 110, 10)}
    assert np.mean(corpus.levels(Pins({}, pins)).level - before.level) > 0.6


def test_two_pins_move_only_their_own_pages():
    corpus = textbooks()
    after = corpus.levels(Pins({0: 7, 1: 1})).level
    assert after.tolist() == [7, 1, *corpus.levels().level[2:]]


def test_pins_that_agree_change_nothing_even_at_the_ends():
    corpus = textbooks(low=0, high=8)
    before = corpus.levels().level
    pins = {page: float(before[page]) for page in before.argsort()[[0, 5, 300, -5, -1]]}
    assert corpus.levels(Pins(pins)).level == pytest.approx(before, abs=1e-3)


def test_one_wild_pin_does_not_drag_the_domain():
    corpus = textbooks()
    before = corpus.levels().level
    pins = {page: float(before[page]) for page in range(6)} | {before.argmin(): 7}
    assert np.abs(corpus.levels(Pins(pins)).level - before).mean() < 0.25


def test_contrary_pins_never_reverse_the_order():
    corpus = textbooks()
    before = corpus.levels().level
    after = corpus.levels(Pins({page: 8 - before[page] for page in range(50)})).level
    assert (np.diff(after[50:][before[50:].argsort()]) >= 0).all()


def test_a_pinned_concept_moves_the_pages_that_use_it():
    corpus = textbooks()
    after = corpus.levels(Pins({}, {30: 7}))
    rise, users = after.level - corpus.levels().level, corpus.counts[:, 30]
    assert after.of_concepts[30] == 7
    assert (rise[users] > 0).all()
    assert not rise[~users].any()


def test_an_unrated_page_can_be_pinned():
    corpus = textbooks()
    corpus.start[:3] = np.nan
    after = corpus.levels(Pins({0: 2, 1: 2, 2: 2})).level
    assert after.tolist() == [2, 2, 2, *corpus.levels().level[3:]]
