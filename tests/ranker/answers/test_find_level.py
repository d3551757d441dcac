import pytest

from readladder.core.scale import STEPS
from readladder.ranker.answers.find_level import ROUNDS, best_fit


@pytest.mark.parametrize("reader", STEPS)
def test_a_steady_reader_is_placed_exactly(reader):
    verdicts = []
    for _ in range(ROUNDS):
        step = best_fit(verdicts)
        verdicts.append((step, "easy" if step < reader else "hard" if step > reader else "right"))
    assert best_fit(verdicts) == reader


def test_one_stray_answer_is_outvoted():
    assert best_fit([(4, "right"), (4, "hard"), (3, "easy"), (4, "right")]) == 4
