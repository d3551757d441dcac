from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from readladder.core.scale import bounded, steps, unbounded
from readladder.core.settings import METHODS
from readladder.ranker.levels.anchored import agreement, edges_of
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.metrics.ranking import mean_error, pairwise_accuracy
from tests.support.graphs import Corpus, textbooks


def weight(corpus):
    return Calibration.unpacked(corpus.levels().calibration).weight


def test_concepts_correct_the_language_where_they_track_difficulty():
    corpus = textbooks()
    levels = corpus.levels()
    before = pairwise_accuracy(corpus.truth, corpus.start)
    assert pairwise_accuracy(corpus.truth, levels.level) > before + 0.02
    assert mean_error(corpus.truth, levels.level) < 0.8 * mean_error(corpus.truth, corpus.start)
    assert levels.language_level == pytest.approx(corpus.start, abs=1e-5)


def test_the_graph_has_no_say_where_topics_appear_at_every_level():
    corpus = textbooks()
    shuffled = replace(corpus, start=np.random.default_rng(1).permutation(corpus.start))
    assert shuffled.levels().level == pytest.approx(shuffled.start, abs=1e-5)


def test_the_weight_falls_away_on_a_small_corpus():
    tiny, small, large = (weight(textbooks(pages)) for pages in (8, 40, 600))
    assert tiny == 0
    assert small < 0.15 < 0.4 < large


def test_the_language_method_leaves_the_graph_out():
    corpus = textbooks()
    assert corpus.levels(method="language").level == pytest.approx(corpus.start, abs=1e-5)


@pytest.mark.parametrize(("low", "high"), [(1.5, 3), (5.5, 7)])
def test_a_corpus_of_one_kind_is_not_stretched(low, high):
    corpus = textbooks(low=low, high=high)
    levels = corpus.levels().level
    assert levels.mean() == pytest.approx(corpus.start.mean(), abs=0.1)
    assert levels.std() <= corpus.start.std() + 0.01


def test_agreement_equals_a_literal_leave_one_out():
    corpus = textbooks(60)
    own, pairs = corpus.start, []
    for page, row in enumerate(corpus.counts):
        others = [np.setdiff1d(np.flatnonzero(column), [page]) for column in corpus.counts.T[row]]
        if means := [own[pages].mean() for pages in others if len(pages)]:
            pairs.append((own[page], np.mean(means)))
    found = agreement(edges_of(sparse.csr_array(corpus.counts)), own)
    assert found == pytest.approx((np.corrcoef(np.transpose(pairs))[0, 1], len(pairs)))


@given(st.integers(0, 1000))
def test_the_order_of_pages_and_concepts_changes_nothing(seed):
    corpus, random = textbooks(150, seed=seed), np.random.default_rng(seed)
    pages, concepts = (random.permutation(size) for size in corpus.counts.shape)
    before = corpus.levels()
    after = Corpus(corpus.start[pages], corpus.counts[pages][:, concepts]).levels()
    np.testing.assert_allclose(after.level, before.level[pages], atol=1e-6)
    np.testing.assert_allclose(after.of_concepts, before.of_concepts[concepts], atol=1e-6)


@pytest.mark.parametrize("method", ["default", "language", "flesch", "ic", "ics"])
def test_unrated_pages_lone_pages_and_lone_concepts(method):
    assert method in METHODS
    counts = [[1, 1, 0, 0], [0, 0, 0, 0], [1, 0, 1, 0], [1, 1, 0, 0]]
    levels = Corpus([2, 3, np.nan, 5], counts).levels(method=method)
    assert np.isnan(levels.level).tolist() == [False, False, True, False]
    assert np.isnan(levels.concept_level).tolist() == [False, True, True, False]
    assert np.isnan(levels.of_concepts).tolist() == [False, False, True, True]


@pytest.mark.parametrize("shape", [(0, 0), (0, 2), (3, 0), (1, 1), (30, 2)])
@pytest.mark.parametrize("start", [4.0, np.nan])
def test_empty_and_uniform_corpora(shape, start):
    levels = Corpus(np.full(shape[0], start), np.ones(shape)).levels()
    np.testing.assert_allclose(levels.level, np.full(shape[0], start))


def test_far_out_scores_keep_their_order_inside_the_scale():
    scores = np.linspace(-4, 12, 2000)
    levels = bounded(scores).astype(np.float32)
    assert (np.diff(levels) > 0).all()
    assert 1 < levels[0] < 1.1 < 6.9 < levels[-1] < 7
    assert unbounded(bounded(scores)) == pytest.approx(scores)


def concept_levels(*columns):
    """Of a corpus of 100 pages each at levels 2, 4 and 6. A column maps pages to counts."""
    counts = np.zeros((300, len(columns)))
    for number, column in enumerate(columns):
        counts[list(column), number] = list(column.values())
    return Corpus(np.repeat([2, 4, 6], 100), counts).levels(None, "language").of_concepts


def on(pages, count=2):
    return dict.fromkeys(pages, count)


def test_a_concept_is_where_it_is_first_met_not_where_it_is_most_used():
    early, late = concept_levels(on([0, 1, 2, *range(200, 230)]), on(range(200, 233)))
    assert early < 3
    assert late == pytest.approx(6, abs=0.3)


def test_rarity_does_not_make_an_easy_concept_hard():
    common = (on(range(first, first + 100), count=1) for first in (100, 200))
    rare_easy, _, common_hard = concept_levels(on([0]), *common)
    assert rare_easy < 2.5
    assert common_hard > 3.5


def test_a_concept_taken_for_granted_comes_before_one_that_is_explained():
    easy = on(range(30), count=8)
    passing, explained = concept_levels(on([0, 1, *range(100, 130)], count=1), easy)
    assert passing < explained


@pytest.mark.parametrize("low", [2.5, 5.5])
def test_common_concepts_stay_within_the_corpus_and_do_not_pile_up(low):
    corpus = textbooks(low=low, high=7)
    levels = corpus.levels()
    found = levels.of_concepts[~np.isnan(levels.of_concepts)]
    assert set(steps(found)) <= set(steps(levels.level))
    assert np.unique(found, return_counts=True)[1].max() < 0.2 * len(found)


def test_a_concept_is_no_harder_than_a_page_that_explains_it():
    [level] = concept_levels({0: 12, **on(range(200, 300), count=30)})
    assert steps(level) == 2


def test_one_mention_among_hundreds_does_not_make_a_concept_easy():
    [level] = concept_levels({0: 1, **on(range(200, 300), count=5)})
    assert steps(level) == 6
