import pytest

from readladder.core.scale import STEPS
from readladder.ranker.answers.find_level import ROUNDS, best_fit, passages_at
from tests.support.builds import build_of, page


@pytest.mark.parametrize("reader", STEPS)
def test_a_steady_reader_is_placed_exactly(reader):
    verdicts = []
    for _ in range(ROUNDS):
        step = best_fit(verdicts)
        verdicts.append((step, "easy" if step < reader else "hard" if step > reader else "right"))
    assert best_fit(verdicts) == reader


def test_one_stray_answer_is_outvoted():
    assert best_fit([(4, "right"), (4, "hard"), (3, "easy"), (4, "right")]) == 4


def test_a_passage_names_concepts_and_suits_a_class(tmp_path):
    more = " Many of them live for only a day or two, and a few can last for years in the soil." * 2
    texts = {
        "fit": "A germ can enter a cell and make it ill.",
        "teacher": "A germ in a cell is hard for students to imagine.",
        "delicate": "A germ can pass from cell to cell during sex.",
        "licence": "Copies of the book may be made for any course.",
    }
    pages = [page(name, text + more) for name, text in texts.items()]
    build = build_of(tmp_path, pages, concepts=["germ", "cell"])
    assert [each.page.id for each in passages_at(build, 4)] == ["fit"]
