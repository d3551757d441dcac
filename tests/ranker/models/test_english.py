import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.ranker.levels.measuring import measure
from readladder.ranker.models.english import graded_terms
from readladder.ranker.models.english.features import FEATURES
from readladder.ranker.models.english.model import EnglishModel, feature_rows, shipped
from tests.support.passages import PHYSICS, SOCIETY, page

PROOF = (
    "Suppose that {0} is continuous on a compact set, and let {1} be given. Then there exists "
    "{2} such that the image of every ball of that radius lies within {1} of its centre. It "
    "follows that {3} is finite, which proves the claim."
)
IN_TEX = "$f$", r"$\varepsilon$", r"$\delta$", r"$\int f$"
IN_UNICODE = "f", "ε", "δ", "∫ f"


def level(text):
    return measure([page(text)], shipped()).item()


def feature(name, text, without=()):
    return feature_rows([page(text)], without)[0, list(FEATURES).index(name)]


@pytest.mark.parametrize("ladder", [PHYSICS, SOCIETY])
def test_subjects_with_no_labelled_pages_land_near_their_levels(ladder):
    levels = [level(text) for text in ladder.values()]
    assert levels == sorted(levels)
    assert levels == pytest.approx(list(ladder), abs=1.2)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "404",
        "Page not found. Go back to the start.",
        "x y z " * 50,
        "Der Hund ist nicht mit dem Ball auf der Wiese, und die Katze wird auch nicht kommen. " * 4,
    ],
)
def test_too_little_english_is_unrated_and_has_no_factors(text):
    assert np.isnan(level(text))
    assert shipped().factors(page(text)) == ()


def test_a_million_characters_between_two_ordinary_pages():
    huge = (PHYSICS[5] + " ") * 2100
    assert len(huge) > 1_000_000
    levels = measure([page(PHYSICS[1]), page(huge), page(PHYSICS[7])], shipped())
    assert levels == pytest.approx([level(PHYSICS[n]) for n in (1, 5, 7)], abs=0.1)


@pytest.mark.parametrize("text", [*PHYSICS.values(), PROOF.format(*IN_TEX)])
def test_repeating_a_page_changes_nothing(text):
    assert level("\n\n".join([text] * 5)) == pytest.approx(level(text), abs=1e-4)


def test_formulas_count_alike_in_tex_and_in_unicode():
    assert level(PROOF.format(*IN_TEX)) == pytest.approx(level(PROOF.format(*IN_UNICODE)), abs=0.1)


def test_formulas_never_make_a_hard_page_easy():
    working = r" $$\sum_{k=1}^n \text{the size of part } k, a, b = 1 + 2 + 3.$$ "
    assert level(PHYSICS[5].replace(". ", "." + working)) >= level(PHYSICS[5])


def test_arithmetic_is_not_advanced_notation():
    sums = PHYSICS[1] + r" Then work out $3 \times 4 = 12$ and $\frac{1}{2} + \frac{1}{2}$ too."
    assert feature("symbols", sums) == feature("variables", sums) == 0


def test_short_words_can_be_hard_terms():
    frame = "Now we look at the {} again, and we see what it has to do with the {}. " * 2
    hard = frame.format("sheaf", "functor", "stalks", "free modules")
    assert level(hard) > level(frame.format("giraffe", "pumpkin", "crayons", "piggy banks")) + 2


def test_terms_are_found_in_any_case_and_number():
    frame = "We now turn to the {} and to what can be said about them in the rest of this part now."
    plain = feature("term level", frame.format("local ring"))
    assert feature("term level", frame.format("Local Rings")) == pytest.approx(plain, abs=0.3)
    assert feature("term level", frame.format("local ring"), without=("math",)) < plain - 1


def test_every_subject_grades_words_and_pairs_at_all_seven_levels():
    for subject in graded_terms.subjects():
        alone = graded_terms.graded(
            tuple(each for each in graded_terms.subjects() if each != subject)
        )
        assert set(alone.words.values()) == set(range(1, 8))
        assert {len(phrase) for phrase in alone.phrases} == {2}


def test_factors_name_what_moves_a_page_most():
    hard, easy = (shipped().factors(page(PHYSICS[n])) for n in (7, 1))
    assert (hard[0].feature, hard[0].effect > 1) == ("advanced vocabulary", True)
    assert all(factor.effect < 0 for factor in easy)
    assert {"elementary vocabulary", "short sentences"} <= {factor.feature for factor in easy}
    assert [abs(f.effect) for f in hard] == sorted((abs(f.effect) for f in hard), reverse=True)


def test_the_fingerprint_follows_the_weights_and_the_terms(tmp_path):
    model = shipped()
    model.save(tmp_path / "model.json")
    assert EnglishModel.open(tmp_path / "model.json") == pickle.loads(pickle.dumps(model)) == model
    others = model, replace(model, base=1.0), replace(model, without=("math",))
    assert len({each.fingerprint for each in others}) == 3


@given(st.lists(st.text(max_size=30) | st.sampled_from(["$", r"\(", r"\)", r"\mathbb", "İ", "-"])))
def test_any_text_is_unrated_or_inside_the_scale(noise):
    found = level(PHYSICS[3] + " " + " ".join(noise))
    assert np.isnan(found) or 1 < found < 7
