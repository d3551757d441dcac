import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from readladder.core.scale import steps
from readladder.ranker.levels.concept_levels import Courses, concept_levels

LEVELS = np.linspace(1, 7, 1400)


def levels_of(*columns, levels=LEVELS):
    counts = csr_array(np.array(columns, np.int32).T)
    return concept_levels(counts, levels, np.full(len(columns), 3.0))


def on(pages, times=1):
    column = np.zeros(len(LEVELS), int)
    column[pages] = times
    return column


def test_one_passing_mention_on_an_easy_page_does_not_make_a_concept_easy():
    taught = on(slice(900, 1100), 4)
    stray, plain = levels_of(taught + on([200]), taught)
    assert LEVELS[200] + 2 < stray < plain < LEVELS[1000]


def test_of_two_that_start_together_the_one_that_more_pages_take_for_granted_comes_first():
    rare, familiar = levels_of(on(slice(400, 440)), on(slice(401, 1400)))
    assert familiar < rare


@given(st.integers(0, 2**32 - 1), st.integers(1, 60))
def test_a_level_lies_within_the_steps_of_the_rated_pages_whatever_their_order(seed, pages):
    dice = np.random.default_rng(seed)
    levels = np.where(dice.random(pages) < 0.1, np.nan, dice.uniform(1, 7, pages))
    columns = dice.integers(1, 9, (8, pages)) * (dice.random((8, pages)) < 0.2)
    found = levels_of(*columns, levels=levels)
    for column, level in zip(columns, found, strict=True):
        at = steps(levels[(column > 0) & ~np.isnan(levels)])
        assert at.min() <= steps(level[None])[0] <= at.max() if len(at) else np.isnan(level)
    order = dice.permutation(pages)
    assert np.allclose(levels_of(*columns[:, order], levels=levels[order]), found, equal_nan=True)


def test_of_two_alike_the_one_that_the_books_come_to_first_is_lower():
    counts = csr_array(np.array([on(slice(400, 440)), on(slice(401, 441))], np.int32).T)
    courses = Courses(np.zeros((2, len(LEVELS)), int), np.array([0.4, -0.4]), np.array([400, 401]))
    late, early = concept_levels(counts, LEVELS, np.full(2, 3.0), courses)
    assert early < late


def test_a_short_courses_order_outweighs_noise_in_its_levels_but_not_real_differences():
    counts, order = csr_array(3 * np.eye(6, dtype=np.int32)), np.array([[0] * 6, range(6)])
    courses, common = Courses(order, np.zeros(6), np.arange(6) + 0.5), np.full(6, 3.0)
    noisy = concept_levels(counts, np.array([2.1, 3.0, 1.3, 2.8, 1.4, 2.2]), common, courses)
    assert (np.diff(noisy) > 0).all()
    uneven = np.array([6, 1, 6, 2, 5, 1.0])
    assert (steps(concept_levels(counts, uneven, common, courses)) == uneven).all()
