import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.text.words import GAP, LONGEST_WORD, fold, form, forms, stem, tokens, words
from tests.support.builds import terms

languages = st.sampled_from(["en", "sv"])
texts = st.text() | st.text("aAéÅß.'’ -_1;\\()\xad\u0301\0ﬁİ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vitamin A, type 1", ["vitamin", "a", "type", "1"]),
        ("2.5 mg of E. coli", ["2.5", "mg", "of", "e", "coli"]),
        ("Cats sleep. Dogs bark", ["cats", "sleep", GAP, "dogs", "bark"]),
        (r"area \(\frac{a}{b}\) times", ["area", GAP, "times"]),
        ("right-angled snake_case", ["right", "angled", "snake", "case"]),
        ("Gödel’s Erdős Gauß ﬁeld", ["godel's", "erdos", "gauss", "field"]),
        ("photo\xadsynthesis", ["photosynthesis"]),
    ],
)
def test_words(text, expected):
    assert words(text, "en") == expected


def test_swedish_keeps_its_own_letters_and_folds_other_accents():
    assert words("Får FÄRG öl idé müsli", "sv") == ["får", "färg", "öl", "ide", "musli"]
    assert words(unicodedata.normalize("NFD", "Får"), "sv") == ["får"]


@pytest.mark.parametrize(
    "inflected", ["bil bilen bilar bilarna", "ekvation ekvationen ekvationer", "primtal primtalet"]
)
def test_swedish_inflections_share_a_stem(inflected):
    assert len(set(terms(inflected, "sv"))) == 1


@pytest.mark.parametrize(
    "pair",
    [
        "matrix matrices", "submatrix submatrices", "presheaf presheaves", "virus viruses",
        "polyhedron polyhedra", "inequality inequalities", "hypothesis hypotheses", "dose doses",
        "larva larvae", "calorie calories", "box boxes", "lens lenses", "euler euler's",
        "analysis analyses", "substring substrings", "fibre fibers",
    ],
)  # fmt: skip
def test_a_noun_and_its_inflection_have_one_form(pair):
    assert len(set(forms(pair, "en"))) == 1


@pytest.mark.parametrize("pair", ["multiple multiplication", "aid aids", "specimen speciman"])
def test_different_words_keep_different_forms(pair):
    assert len(set(forms(pair, "en"))) == 2


@given(texts, languages)
def test_tokens_are_the_words_with_their_places(text, language):
    found = list(tokens(text, language))
    assert [token.word for token in found] == words(text, language)
    assert all(fold(text[start:end], language) == word for word, start, end in found if word)
    places = [place for _, *span in found for place in span]
    assert places == sorted(places)


@given(texts, languages)
def test_every_word_is_bounded_and_has_a_stem_and_a_form(text, language):
    for word in filter(None, words(text * 40, language)):
        assert len(word) <= LONGEST_WORD
        assert " " not in word
        assert stem(word, language)
        assert form(word, language)


@given(st.text("abcåäöéüñç ."), languages)
def test_case_and_the_way_accents_are_stored_make_no_difference(text, language):
    expected = list(filter(None, words(text, language)))
    for variant in (text.upper(), unicodedata.normalize("NFD", text)):
        assert list(filter(None, words(variant, language))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("anaemia¹² is", ["anaemia", "is"]),
        ("7 × 10⁹ or 2⅓", ["7", "10", "or", "2", "1/3"]),
        (
            "1,500 or 1,5% on 3/4/20, 3/4",
            ["1500", "or", "1", "5", "%", "on", "3", "4", "20", "3/4"],
        ),
        ("CO₂ and H₂O", ["co2", "and", "h2o"]),
        ("C++, C# and C", ["c++", "c#", "and", "c"]),
        ("a+b, item#3, x++y", ["a", "b", "item", "3", "x", "y"]),
    ],
)
def test_where_a_word_ends(text, expected):
    assert words(text, "en") == expected
