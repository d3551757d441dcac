import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.ranker.levels.table import GroupPin, Pins
from readladder.ranker.metrics.ranking import mean_error
from tests.support.graphs import books, textbooks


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


def test_pins_in_one_source_move_that_source_and_no_other():
    corpus = books([5.5, 4.5, 2])
    before = corpus.levels().level
    after = corpus.levels(Pins(dict.fromkeys(range(6), 7))).level
    assert after[6:60].mean() > before[6:60].mean() + 0.8
    assert after[60:].tolist() == before[60:].tolist()


def test_pins_in_several_sources_recalibrate_the_rest_too():
    corpus = books([3, 4, 5, 6, 4.5], bias=-1.2)
    after = corpus.levels(Pins({page: corpus.truth[page] for page in range(0, 240, 30)})).level
    assert after[240:].mean() == pytest.approx(4.5, abs=0.4)


@given(st.floats(1, 7))
def test_a_group_is_at_its_level_on_average_in_order_and_moves_nothing_else(level):
    corpus = books([4, 2, 6])
    before = corpus.levels().level
    after = corpus.levels(Pins(groups=[GroupPin(range(60), level)])).level
    assert after[:60].mean() == pytest.approx(level, abs=0.05)
    assert (np.diff(after[before[:60].argsort()]) >= 0).all()
    assert len(set(after[:60])) > 55
    assert after[60:].tolist() == before[60:].tolist()


def test_a_group_gives_way_to_a_page_pin_and_rates_its_unrated_pages():
    corpus = books([4, 2])
    corpus.start[1] = np.nan
    groups = GroupPin(range(60), 6), GroupPin([], 3), GroupPin([70], 7)
    after = corpus.levels(Pins({0: 1}, groups=groups))
    assert after.level[[0, 1, 70]].tolist() == [1, 6, 7]
    assert after.level[2:60].mean() == pytest.approx(6, abs=0.01)


def test_concepts_follow_their_pages_into_a_group():
    corpus = textbooks()
    after = corpus.levels(Pins(groups=[GroupPin(range(600), 5.5)]))
    assert np.nanmean(after.of_concepts - corpus.levels().of_concepts) > 0.8
