import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from readladder.core.concept import Concept
from readladder.core.method_names import ITERATIONS, SELECTIONS, WARM_STARTS
from readladder.ranker.levels.iteration import ic
from readladder.ranker.levels.published import SelectionOptions, iterated
from readladder.ranker.metrics.ranking import spearman
from tests.support import literal_iteration


def corpus(seed, pages=40, concepts=20):
    counts, flesch = literal_iteration.random_corpus(seed, pages, concepts)
    return counts, 6.5 - flesch / 20, [Concept(f"concept {n}") for n in range(concepts)]


@pytest.mark.parametrize("method", [*ITERATIONS, *WARM_STARTS])
def test_the_order_of_the_concept_list_changes_no_level(method):
    counts, levels, concepts = corpus(2)
    choice = SelectionOptions(0.4, np.arange(40) % 10)
    pages, of_concepts = iterated(method, counts, levels, concepts, choice)
    flipped = iterated(method, counts[:, ::-1], levels, concepts[::-1], choice)
    np.testing.assert_allclose(flipped[0], pages)
    np.testing.assert_allclose(flipped[1][::-1], of_concepts)
    assert not np.isnan(pages).any()


@pytest.mark.parametrize("method", SELECTIONS)
def test_a_selection_matters_until_it_takes_everything(method):
    given, ranks = corpus(2), np.arange(40) % 10 + 1
    whole, _ = iterated("ic", *given)
    np.testing.assert_array_equal(iterated(method, *given, SelectionOptions(1, ranks))[0], whole)
    assert not np.allclose(iterated(method, *given, SelectionOptions(0.4, ranks))[0], whole)


@given(st.integers(0, 10_000))
def test_levels_keep_the_order_of_the_scores_and_the_range_of_flesch(seed):
    counts, levels, concepts = corpus(seed)
    found, _ = iterated("ic", counts, levels, concepts)
    assert spearman(-ic(counts, -10 * levels).pages, found) > 0.999
    assert np.median(found) == pytest.approx(np.median(levels), abs=0.3)


@pytest.mark.parametrize("method", [*ITERATIONS, *WARM_STARTS])
@pytest.mark.parametrize("levels", [[], [np.nan, np.nan], [3.0, 3.0, 3.0]])
def test_a_corpus_with_no_order_keeps_its_levels(method, levels):
    counts, choice = (
        sparse.csr_array(np.ones((len(levels), 1))),
        SelectionOptions(0.6, np.ones(len(levels))),
    )
    found, _ = iterated(method, counts, np.array(levels), [Concept("sum")], choice)
    np.testing.assert_allclose(found, levels)
