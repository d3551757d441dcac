from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from readladder.ranker.levels import selection
from readladder.ranker.levels.iteration import (
    comparable,
    construct_graph,
    degrees_of,
    ic,
    ic_among,
    ics,
    initialize,
    iterate,
    join,
    rank_change,
    settle,
)
from tests.support import literal_iteration

seeds = st.integers(0, 10_000)


def assert_same(found, expected, rounds):
    assert found.rounds == rounds
    pages = {node: score for node, score in expected.items() if node[0] == "page"}
    ours = {node: getattr(found, f"{node[0]}s")[node[1]] for node in expected}
    if len(set(pages.values())) < 2:
        assert len({ours[node] for node in pages}) < 2
        return
    # One shift and one positive scale must take the paper's scores to ours.
    low, high = min(pages, key=pages.get), max(pages, key=pages.get)
    assert ours[high] > ours[low]
    for node, score in expected.items():
        place = (score - expected[low]) / (expected[high] - expected[low])
        assert ours[node] == pytest.approx(ours[low] + place * (ours[high] - ours[low]), abs=1e-6)


@given(seeds)
def test_ic_is_the_papers_algorithm(seed):
    counts, flesch = literal_iteration.random_corpus(seed)
    graph = literal_iteration.construct_graph(counts)
    assert_same(
        ic(counts, flesch),
        *literal_iteration.settle(graph, literal_iteration.initialize(graph, flesch)),
    )


@given(seeds)
def test_ics_is_the_papers_algorithm_on_the_top_60_percent_by_tf_idf(seed):
    counts, flesch = literal_iteration.random_corpus(seed)
    kept = np.isin(np.arange(counts.shape[1]), list(literal_iteration.top_by_tf_idf(counts, 0.6)))
    graph = literal_iteration.construct_graph(sparse.csr_array(counts.toarray() * kept))
    assert_same(
        ics(counts, flesch),
        *literal_iteration.settle(graph, literal_iteration.initialize(graph, flesch)),
    )


@given(seeds)
def test_a_warm_start_gives_new_nodes_the_mean_of_their_neighbours_and_goes_on(seed):
    counts, flesch = literal_iteration.random_corpus(seed, pages=14, concepts=8)
    table = counts.toarray()
    table[:, 0] = table[0, :] = 1  # every new node meets an old one
    counts = sparse.csr_array(table)
    old = ic(counts[:10, :6], flesch[:10])

    graph = literal_iteration.construct_graph(counts)
    scores = {("page", n): Fraction(score) for n, score in enumerate(old.pages)}
    scores |= {("concept", n): Fraction(score) for n, score in enumerate(old.concepts)}
    for kind in ("concept", "page"):
        new = [node for node in graph if node[0] == kind and node not in scores]
        scores |= {node: literal_iteration.mean_of_neighbours(graph, scores, node) for node in new}
    assert_same(ic(counts, flesch, start=old), *literal_iteration.settle(graph, scores))


def test_new_pages_that_meet_nothing_old_still_join():
    old = ic(sparse.csr_array([[1, 0], [1, 1], [0, 1]]), np.array([90.0, 60, 30]))
    counts = sparse.csr_array([[1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1]])
    flesch = np.array([90.0, 60, 30, 75])
    joined = join(construct_graph(counts, flesch), flesch, old)
    assert old.pages[0] > joined.pages[3] == joined.concepts[2] > old.pages[1]
    assert not np.isnan(ics(counts, flesch, start=old).pages).any()


@pytest.mark.parametrize("method", [ic, ics])
@given(seeds)
def test_the_order_of_the_input_changes_nothing(method, seed):
    counts, flesch = literal_iteration.random_corpus(seed)
    pages, concepts = map(np.random.default_rng(seed).permutation, counts.shape)
    plain, shuffled = method(counts, flesch), method(counts[pages][:, concepts], flesch[pages])
    np.testing.assert_allclose(shuffled.pages, plain.pages[pages], rtol=0, atol=2e-9)
    np.testing.assert_allclose(shuffled.concepts, plain.concepts[concepts], rtol=0, atol=2e-9)


def test_a_page_with_no_concept_keeps_its_rank_by_flesch_and_a_concept_with_no_page_has_none():
    counts = sparse.csr_array([[1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0]])
    scores = ic(counts, np.array([90.0, 60, 30, 40]))
    assert list(np.argsort(scores.pages)) == [2, 3, 1, 0]
    assert np.isnan(scores.concepts[2])


def test_an_unrated_page_stays_unrated_and_moves_no_other():
    counts, flesch = literal_iteration.random_corpus(1, pages=12, concepts=5)
    flesch[-1] = np.nan
    scores = ic(counts, flesch)
    assert np.isnan(scores.pages[-1])
    np.testing.assert_array_equal(scores.pages[:-1], ic(counts[:-1], flesch[:-1]).pages)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (3, 3)])
def test_with_no_edges_flesch_is_all_there_is(shape):
    flesch = np.arange(float(shape[0]))
    for method in (ic, ics):
        np.testing.assert_array_equal(method(sparse.csr_array(shape), flesch).pages, flesch)


def test_scores_stay_apart_long_after_the_papers_own_would_have_run_together():
    counts, flesch = literal_iteration.random_corpus(5, pages=60, concepts=30)
    graph = construct_graph(counts, flesch)
    scores = initialize(graph, flesch)
    for _ in range(1100):
        scores = iterate(graph, degrees_of(graph), scores)
    assert len(set(comparable(scores.pages))) == 60


def test_the_change_in_ranks_is_their_root_mean_square():
    assert rank_change(np.array([1.0, 2, 3, 4]), np.array([3.0, 2, 1, 4])) == np.sqrt(8 / 4)


def test_a_page_that_was_selected_out_takes_the_mean_of_its_concepts_and_moves_no_other():
    counts, flesch = sparse.csr_array([[1, 0], [1, 1], [0, 1], [3, 1]]), np.array([90.0, 70, 30, 5])
    scores = ic_among(counts, flesch, pages=np.array([True, True, True, False]))
    alone = settle(construct_graph(counts[:3], flesch[:3]), flesch[:3])
    np.testing.assert_allclose(scores.pages, [*alone.pages, alone.concepts.mean()])


@pytest.mark.parametrize("share", selection.SHARES)
def test_each_selection_takes_its_share(share):
    counts, _ = literal_iteration.random_corpus(3, pages=40, concepts=10)
    by_tf_idf = selection.concepts_by_tf_idf(counts, share)
    assert set(np.flatnonzero(by_tf_idf)) == literal_iteration.top_by_tf_idf(counts, share)
    assert selection.concepts_at_random(counts, "abcdefghij", share, seed=0).sum() == round(
        10 * share
    )
    assert selection.pages_at_random(40, share, seed=0).sum() == round(40 * share)
    ranks = np.array([0, *range(1, 11), *range(1, 11)])
    assert set(ranks[selection.pages_by_rank(ranks, share)]) == set(range(1, round(10 * share) + 1))
