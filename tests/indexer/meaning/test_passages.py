import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from readladder.indexer.meaning.cache import quantised
from readladder.indexer.meaning.encoder import unit
from readladder.indexer.meaning.model import Model
from readladder.indexer.meaning.passages import LONGEST, passages_of
from readladder.indexer.meaning.vectors import write_vectors
from tests.support.builds import page, with_sections

runs = st.tuples(st.sampled_from(["word ", "It ends. ", "x", "\n"]), st.integers(0, 500))


@given(st.lists(runs, max_size=6))
def test_passages_are_short_and_hold_all_of_the_text(pieces):
    text = "".join(piece * times for piece, times in pieces)
    passages = [each for _, each in passages_of(page("it", text), "en")]
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert max(map(len, passages)) <= 1.3 * LONGEST


def test_a_passage_ends_where_a_sentence_does():
    text = (
        "The culture was first seen in the spring of that year by Dr. Ito and her students.[1] "
        * 45
    )
    passages = [each for _, each in passages_of(page("it", text.strip()), "en")]
    assert len(passages) > 2
    assert all(each.endswith("students.[1]") for each in passages)


def test_a_passage_begins_with_its_title_and_heading():
    found = passages_of(with_sections(page("it", "One.", "Bees"), ("Honey", r"Two \(x\).")), "en")
    assert found == [(0, "Bees. One."), (1, "Bees. Honey. Two .")]


def test_signs_find_the_nearest_of_thousands_among_those_allowed(tmp_path):
    chance = np.random.default_rng(4)
    rows = unit(chance.normal(size=(6000, 100)))
    sections = np.arange(3000)
    model = Model("", "", "", "")
    vectors = write_vectors(tmp_path, model, quantised(rows), sections, sections)
    for section in range(0, 3000, 100):
        sought = unit(rows[section] + rows[3000 + section] + chance.normal(size=100) / 20)
        near = vectors.nearest(sought, 20)
        assert near[vectors.similarity(sought, near).section.argmax()] == section
        assert all(vectors.nearest(sought, 20, sections % 2 == 1) % 2)
