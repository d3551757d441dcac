from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.ranker.alike import Alike
from readladder.ranker.levels.ranges import level_range
from readladder.ranker.levels.sections import section_levels
from readladder.ranker.levels.smoothing import smoothed
from readladder.ranker.levels.table import Pins
from readladder.ranker.metrics.ranking import mean_error
from tests.support.graphs import books, textbooks

RANDOM = np.random.default_rng(0)


def paired(count, likeness):
    """Pages 0 and 1 are each other's most alike, and so are 2 and 3, and so on."""
    pages = np.arange(count)
    return Alike(pages, pages ^ 1, *np.full((3, count), likeness))


def test_books_steady_their_pages_and_keep_their_order():
    corpus = books([2, 3, 5, 6])
    levels = corpus.levels().level
    assert mean_error(corpus.truth, levels) < 0.4 * mean_error(corpus.truth, corpus.start)
    assert (levels[:60].argsort() == corpus.start[:60].argsort()).all()
    assert corpus.levels(method="language").level == pytest.approx(corpus.start, abs=1e-5)


@pytest.mark.parametrize("sources", [RANDOM.integers(0, 8, 240), [0] * 240, range(240), [-1] * 240])
def test_sources_that_tell_nothing_change_nothing(sources):
    corpus = replace(books([3.5, 4, 4, 4.5]), sources=np.array(sources))
    assert corpus.levels().level == pytest.approx(corpus.start, abs=0.05)


def test_a_mixed_site_among_books_keeps_its_spread():
    corpus = books([3, 5.5, 2, 4, 6])
    corpus.sources[:120] = 0
    assert corpus.levels().level[:120] == pytest.approx(corpus.start[:120], abs=0.05)


def test_one_easy_page_in_a_hard_book_stays_easy():
    corpus = books([6, 3], pages=200)
    corpus.start[0] = 1.5
    assert corpus.levels().level[0] < 1.6


@pytest.mark.parametrize("pins", [Pins(), Pins(concepts={0: 2})])
def test_neither_the_graph_nor_a_shared_folder_closes_the_gap_between_twins(pins):
    corpus = replace(textbooks(), sources=np.repeat([0, 1, 2], 200))
    corpus.sources[corpus.truth.argsort()] = corpus.sources.copy()
    corpus.counts[1], corpus.sources[1] = corpus.counts[0], corpus.sources[0]
    corpus.start[:2] = 3, 4.2

    def gap(likeness):
        return np.diff(replace(corpus, alike=paired(2, likeness)).levels(pins).level[:2]).item()

    assert gap(0.3) < 0.6
    assert gap(0.8) == pytest.approx(1.2, abs=0.01)


def test_twins_from_two_books_are_still_steadied_by_them():
    corpus = books([2.5, 5.5])
    order = np.arange(120).reshape(2, 60).T.ravel()
    start, truth, sources = corpus.start[order], corpus.truth[order], corpus.sources[order]
    levels = replace(corpus, start=start, sources=sources, alike=paired(120, 0.8)).levels().level
    assert mean_error(truth, levels) < 0.8 * mean_error(truth, start)
    assert (np.diff(levels)[::2] >= np.diff(start)[::2] - 1e-5).all()


@given(st.lists(st.tuples(st.floats(-2, 10) | st.just(np.nan), st.integers(-1, 3)), max_size=60))
def test_smoothing_rates_no_unrated_page_and_stays_within_the_corpus(pages):
    scores, sources = np.array(pages).reshape(-1, 2).T
    drawn, steadiness = smoothed(scores, sources.astype(int))
    rated = ~np.isnan(scores)
    assert (np.isnan(drawn) == ~rated).all()
    assert (abs(drawn[rated] - 4) <= abs(scores[rated] - 4).max(initial=0) + 1e-9).all()
    assert ((steadiness >= 0) & (steadiness < 1)).all()


def test_sections_move_with_their_page_even_to_the_end_of_the_scale():
    offsets, bounds = np.tile([-1, 0, 1], 3), np.array([0, 3, 6, 9])
    middle, top, unrated = section_levels(np.array([4, 7, np.nan]), offsets, bounds).reshape(3, 3)
    assert middle.tolist() == [3, 4, 5]
    assert top[0] < top[1] == top[2] == 7
    assert np.isnan(unrated).all()


def test_a_range_is_wider_for_a_short_text_and_narrower_in_a_book():
    widths = [
        np.ptp(level_range(4, *each)) for each in ((30,), (900,), (900, 0.8), (900, 0.8, True))
    ]
    assert widths == sorted(set(widths), reverse=True)
    assert (level_range(1.1, 30)[0], level_range(6.9, 30)[1]) == (1, 7)
