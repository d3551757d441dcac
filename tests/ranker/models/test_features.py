"""Each expected value is worked out from the thesis's definition, beside the text or the parse."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.errors import BadInput
from readladder.core.settings import ClassifierSettings
from readladder.ranker.models import formulas
from readladder.ranker.models.features import lexical, syntax
from readladder.ranker.models.features.extractor import (
    MODELS,
    THESIS_MODELS,
    Extractor,
    model_named,
)
from readladder.text.english.tagset import TAGSET as ENGLISH
from readladder.text.swedish.tagset import TAGSET as SWEDISH
from readladder.text.tagset import ParsedWord
from tests.support.texts import prose


def parse(text):
    """Tokens as word/TAG/relation/head, where the first token is number 0."""
    tokens = (each.split("/") for each in text.split())
    return tuple(ParsedWord(word, tag, relation, int(head)) for word, tag, relation, head in tokens)


def not_zero(features):
    return {name: value for name, value in features.items() if value != 0}


def approx(expected):
    return pytest.approx(expected, nan_ok=True)


# 9 words, 7 of them different, in 2 sentences; 39 letters, 14 syllables, 2 words over 6 letters.
TEXT = prose("The elephant saw the mouse. The animals ran away.")


def test_classic_formulas():
    assert formulas.letters_per_word(TEXT) == approx(39 / 9)
    assert formulas.syllables_per_word(TEXT) == approx(14 / 9)
    assert formulas.lix(TEXT) == approx(9 / 2 + 100 * 2 / 9)
    assert formulas.ovix(TEXT) == approx(math.log(9) / math.log(2 - math.log(7) / math.log(9)))
    assert formulas.sentence_ovix(TEXT) == approx(7 / 9)
    assert formulas.flesch(TEXT) == approx(206.835 - 1.015 * 9 / 2 - 84.6 * 14 / 9)
    assert formulas.flesch_kincaid(TEXT) == approx(0.39 * 9 / 2 + 11.8 * 14 / 9 - 15.59)
    assert formulas.coleman_liau(TEXT) == approx(0.0588 * 3900 / 9 - 0.296 * 200 / 9 - 15.8)


def test_a_long_word_has_more_than_six_letters():
    assert formulas.lix(prose("Skolan skolans.", "sv")) == 2 + 50


def test_ovix_is_missing_where_every_word_differs():
    assert math.isnan(formulas.ovix(prose("De gick inte på bluffen.", "sv")))


def test_figure_4_2_with_the_thesis_own_labels():
    figure = parse("de/PN/SS/1 gick/VB/ROOT/1 inte/AB/NA/1 på/PP/OA/1 bluffen/NN/PA/3 ./MAD/IP/1")
    relations = frozenset({"ROOT", "SS", "NA", "OA", "PA", "UA", "AT", "ET"})
    labels = replace(SWEDISH, relations=relations, prepositional=frozenset({"PA"}))
    assert not_zero(syntax.syntactic([figure], labels)) == approx(
        {
            "dependency distance": (1 + 1 + 2 + 1) / 4,
            "dependency length per sentence": 5,
            "right dependencies": 1 / 4,
            "sentence depth": 2,
            **{f"relation {name}": 0.2 for name in ("ROOT", "SS", "NA", "OA", "PA")},
            "prepositional complements per sentence": 1,
            "verbal roots": 1,
            "verb arity": 3,
            "verbs of arity 3": 1,
            "subordinate clauses after the main": math.nan,
            "tokens per clause": 5,
        }
    )


def test_figure_4_2_in_universal_dependencies():
    figure = parse(
        "de/PN/nsubj/1 gick/VB/ROOT/1 inte/AB/advmod/1 på/PP/case/4 bluffen/NN/obl/1 ./MAD/punct/1"
    )
    found = syntax.syntactic([figure], SWEDISH)
    assert found["dependency length per sentence"] == 1 + 1 + 1 + 3
    assert found["right dependencies"] == 2 / 4
    assert (found["verb arity"], found["prepositional complements per sentence"]) == (3, 1)
    assert syntax.nominal_ratio([figure], SWEDISH) == approx(2 / 3)
    assert not_zero(syntax.morpho_syntactic([figure], SWEDISH)) == approx(
        {f"tag {tag}": 1 / 6 for tag in ("PN", "VB", "AB", "PP", "NN", "MAD")}
        | {"lexical density": 3 / 6}
    )


def test_clauses_and_modifiers_over_two_english_sentences():
    first = parse(
        "when/WRB/advmod/2 it/PRP/nsubj/2 rained/VBD/advcl/9 ,/,/punct/9 old/JJ/amod/5 "
        "men/NNS/nsubj/9 in/IN/prep/5 wet/JJ/amod/8 hats/NNS/pobj/6 said/VBD/ROOT/9 "
        "we/PRP/nsubj/11 won/VBD/ccomp/9 ././punct/9"
    )
    second = parse("good/JJ/amod/1 news/NN/ROOT/1 !/./punct/1")
    found = syntax.syntactic([first, second], ENGLISH)
    length = (2 + 1 + 6 + 1 + 4 + 1 + 1 + 2 + 1 + 2) + 1  # with the comma taken out
    expected = {
        "dependency distance": length / 11,
        "dependency length per sentence": length / 2,
        "right dependencies": 8 / 11,
        "sentence depth": (4 + 1) / 2,  # said, men, in, hats, wet
        "relation amod": 3 / 13,
        "pre-modifiers per sentence": 3 / 2,
        "post-modifiers per sentence": 1 / 2,
        "prepositional complements per sentence": 1 / 2,
        "verbal roots": 1 / 2,
        "verb arity": (2 + 3 + 1) / 3,
        "verbs of arity 0": 0,
        "verbs of arity 1": 1 / 3,
        "subordinate clauses": 2 / 4,
        "subordinate clauses after the main": 1 / 2,
        "tokens per clause": 13 / 4,
    }
    assert {name: found[name] for name in expected} == approx(expected)
    assert syntax.nominal_ratio([first, second], ENGLISH) == approx((3 + 1) / (2 + 1 + 3))


def test_a_copula_makes_a_verbal_root_and_a_conjunct_needs_a_subject_to_be_a_clause():
    tree = parse(
        "hon/PN/nsubj/2 är/VB/cop/2 glad/JJ/ROOT/2 och/KN/cc/4 pigg/JJ/conj/2 men/KN/cc/7 "
        "han/PN/nsubj/7 sover/VB/conj/2"
    )
    found = syntax.syntactic([tree], SWEDISH)
    assert (found["verbal roots"], found["tokens per clause"]) == (1, 8 / 2)


def test_grammar_without_the_words_for_it_is_missing():
    assert math.isnan(syntax.nominal_ratio([parse("katt/NN/ROOT/0")], SWEDISH))
    assert math.isnan(syntax.syntactic([parse("katt/NN/ROOT/0")], SWEDISH)["verb arity"])
    assert all(map(math.isnan, syntax.syntactic([parse("./MAD/ROOT/0")], SWEDISH).values()))


def test_lexical_shares_with_the_categories_of_figure_4_1():
    listed = {"gå": "CD", "se": "CH", "under": "S"}
    sentences = [["gå", "gå", "under", "bro"], ["se", "gå"]]
    assert lexical.lexical(sentences, lambda lemma: listed.get(lemma, "")) == approx(
        {
            "category C": 4 / 6,
            "category D": 3 / 6,
            "category H": 1 / 6,
            "unique listed words": 4 / 6,
        }
    )


def test_bands_of_frequency_stand_in_for_a_list():
    words = ("house", "kitchen", "rabbit", "isomorphism")
    assert [lexical.band(word, "en") for word in words] == ["C", "D", "H", ""]


def test_cohesion_is_the_mean_cosine_of_neighbours():
    # (planet, orbit), (planet, glow) and (bread): the cosines are 1/2 and 0.
    assert lexical.cohesion(prose("The planets orbit. A planet glows. It is bread.")) == approx(
        0.25
    )
    assert math.isnan(lexical.cohesion(prose("The planets orbit.")))


def test_a_rare_name_is_not_a_hard_word():
    named, plain = prose("We met Zbigniew at home."), prose("We met at home.")
    assert lexical.frequency(named) == lexical.frequency(plain)


def test_the_ten_models_grow_as_in_section_6_2():
    sets = {name: set(each) for name, each in THESIS_MODELS.items()}
    assert len(sets) == 10
    assert sets["Combination"] == sets["LIX"] | sets["OVIX"] | sets["NominalRatio"]
    assert sets["Shallow"] < sets["Lexical"] < sets["Morpho-Syntactic"] < sets["Syntactic"]
    assert sets["Super"] == sets["Syntactic"] | sets["Combination"] | {"cohesion"}
    assert sets["NoDep"] == sets["Super"] - {"syntactic"}
    sizes = [
        len(Extractor.of([m], "sv", ClassifierSettings()).names) for m in ("Shallow", "Lexical")
    ]
    assert sizes == [3, 7]


def test_models_are_found_however_they_are_spelt():
    assert model_named("nominal ratio") == "NominalRatio"
    assert model_named("MORPHO_SYNTACTIC") == "Morpho-Syntactic"
    with pytest.raises(BadInput, match=", ".join(MODELS)):
        model_named("best")


@given(st.text(max_size=60))
def test_any_text_gives_numbers_or_missing_values(text):
    sets = ("lix", "ovix", "shallow", "lexical", "cohesion", "lengths", "frequency", "style")
    extractor = Extractor("en", sets, None, None, 1000, False)
    rows = extractor.rows([prose(text)])
    assert rows.shape == (1, len(extractor.names))
    assert not np.isinf(rows).any()
