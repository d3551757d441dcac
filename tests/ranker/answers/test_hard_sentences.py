from hypothesis import given
from hypothesis import strategies as st

from readladder.ranker.answers.hard_sentences import hard_places, sentence_loads
from tests.support.passages import PHYSICS
from tests.support.texts import prose


def marked(text):
    return [text[start:end] for start, end in hard_places(sentence_loads(prose(text)), text)]


def test_a_hard_sentence_is_found_as_it_was_typed():
    hard = "“Électromagnetic  permeability varies con\xadsiderably\nwith $x^2$ and temperature.”"
    assert marked(f"{PHYSICS[1]}\n\n- {hard} It is fun.")[-1] == hard


def test_nothing_is_marked_where_nothing_stands_out():
    assert marked("The cat sat on the bed. The dog sat on the bed. The boy sat on the bed.") == []


@given(st.lists(st.text(max_size=20) | st.sampled_from(["\n", ". ", "$", " Quasiparticles "])))
def test_marks_are_in_order_and_never_overlap(noise):
    text = PHYSICS[1] + "".join(noise)
    ends = [end for place in hard_places(sentence_loads(prose(text)), text) for end in place]
    assert ends == sorted(ends)
    assert all(0 <= end <= len(text) for end in ends)
