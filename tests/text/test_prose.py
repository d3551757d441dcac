import random
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wordfreq import get_frequency_dict

from readladder.core.page import Block, Kind, Page
from readladder.ranker.models.features.running_text import whole_sentences
from readladder.text.identification import is_foreign
from readladder.text.prose import SAMPLE_CHARACTERS, prose_of, why_unrated
from readladder.text.sentences import sentences
from readladder.text.words import syllables
from tests.support.texts import EASY, HARD, prose


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "The dose is 2.5 mg, e.g. for each adult."),
        ("en", "Cats sleep.|Dogs bark.|Birds sing."),
        ("en", "Dr. Smith met John F. Kennedy.|See Fig. 3 and No. 5.|He said no.|Then he left."),
        ("en", "E. coli needs vitamin A.|It lives in the U.S.|The U.S. Army does too."),
        ("en", '"Stop!" she said.|"Why?"|Nobody knew.'),
        ("en", "It grew.[1]|Then it fell.[2][3]|Nobody knows why.[citation needed]|It is gone."),
        ("en", "Add the acid.|pH falls.|mRNA breaks down."),
        ("en", "See p. 4 for more.|It grew.[1]: 45–46|Take a prime p.|Then go."),
        ("en", r"Let \(x = 1. Y\) be given.|\(y\) is then \(2.\)|That is all."),
        ("en", "cats sleep.|dogs bark."),
        ("sv", "Vi har bl.a. Anna och t.ex. Erik här.|De kom den 3 jan. 2020.|Åsa kom sist."),
        ("sv", "– Vad gör du? sa han.|– Inget."),
    ],
)
def test_sentences_end_at_the_bars(language, marked):
    assert sentences(marked.replace("|", " "), language) == marked.split("|")


@given(st.text(alphabet=st.sampled_from('aAö1 .!?"[]\\()'), max_size=80))
def test_splitting_loses_nothing(text):
    assert "".join("".join(sentences(text, "en")).split()) == "".join(text.split())


def test_bullets_without_full_stops_are_not_one_sentence():
    text = "Things to bring\n- a warm coat\n- some food\n- a map of the hills"
    assert prose(text).sentences == ("a warm coat", "some food", "a map of the hills")


def test_only_running_text_is_prose():
    page = Page("", "A title", tuple(Block(kind, f"A {kind}.") for kind in Kind))
    assert prose_of(page, "en").sentences == ("A paragraph.", "A item.", "A formula.")


def test_numbers_addresses_and_formulas_are_not_words():
    found = prose(r"It's 42 well-known results: \(\sin x\), see https://a.example/b.")
    assert found.formulas == 1
    assert found.words[:2] == ("It's", "well-known")
    assert found.words[-1] == "see"


def test_an_aside_with_a_year_is_no_citation():
    found = prose("She left (for Paris in 1921) and wrote (Ito and Berg, 2004).")
    assert " ".join(found.words) == "She left for Paris in and wrote"


def test_soft_hyphens_and_loose_accents_do_not_split_words():
    page = Page("", "", (Block(Kind.PARAGRAPH, "Fo\u0308r\u00adskolan a\u0308r bra."),))
    assert prose_of(page, "sv").words == ("Förskolan", "är", "bra")


@pytest.mark.parametrize("joint", [" ", "\n\n"])
def test_a_long_page_is_sampled_from_end_to_end(joint):
    found = prose(joint.join(["Cats sleep a lot."] * 10_000 + ["Dogs bark at men."] * 10_000))
    assert sum(map(len, found.sentences)) < 1.1 * SAMPLE_CHARACTERS
    assert found.words.count("Cats") == pytest.approx(found.words.count("Dogs"), rel=0.2)


def test_a_page_without_spaces_is_sampled_too():
    assert sum(map(len, prose("x" * 500_000).words)) < 1.1 * SAMPLE_CHARACTERS


def test_classifiers_skip_fragments_unless_there_is_little_else():
    assert whole_sentences(prose("Cats sleep all day.[1]\n- a photo")).words[-1] == "day"
    assert len(whole_sentences(prose("Look.\n- a warm coat\n- some food")).sentences) == 3


@pytest.mark.parametrize(
    ("language", "hyphenated"),
    [
        (
            "en",
            "make moved ta-ble box-es want-ed ra-di-o na-tion be-ing sci-ence the pro-ba-bi-li-ty",
        ),
        ("sv", "och läs-bar-het i-dé e-ko-no-mi te-a-ter"),
    ],
)
def test_syllables(language, hyphenated):
    counted = {word: syllables(word.replace("-", ""), language) for word in hyphenated.split()}
    assert counted == {word: word.count("-") + 1 for word in hyphenated.split()}


@pytest.mark.parametrize("text", ["", " ", "404", "Not found. Go back.", "a b c d e f " * 10])
def test_too_little_prose_is_unrated(text):
    assert "too little prose" in why_unrated(prose(text), "en")


OTHERS = {
    "de": "Eine Primzahl ist eine Zahl, die nur durch sich selbst und durch eins teilbar ist. "
    "Mit dem Sieb werden alle Primzahlen bis zu einer Grenze gefunden.",
    "fr": "Un nombre premier est un entier qui admet exactement deux diviseurs. Les nombres "
    "premiers sont utiles dans la cryptographie et pour le calcul des fractions.",
    "es": "Un número primo es un número que tiene solo dos divisores. Los números primos se usan "
    "en la criptografía y para el cálculo con las fracciones.",
    "da": "Et primtal er et tal, som ikke kan deles af andre tal end en og sig selv. Der er mange "
    "af dem, og de bliver brugt til at beskytte vores data.",
    "nl": "Het was in de winter of in de lente dat we in het bos waren. Hij had het koud en is in "
    "huis gaan zitten, want het was er warm en we hadden thee.",
    "ru": "Простое число делится только на единицу и на себя. " * 3,
    "zh": "质数是只能被一和它本身整除的数。" * 8,
    "tl": "Ang diabetes ay isang sakit kung saan mataas ang blood sugar ng isang tao. Kailangan "
    "ng pasyente na uminom ng gamot at mag-exercise araw-araw para sa kanyang kalusugan.",
    "la": "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor "
    "incididunt ut labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud.",
    "en": " ".join(EASY["en"]),
    "sv": " ".join(HARD["sv"]),
}


@pytest.mark.parametrize("written", OTHERS)
@pytest.mark.parametrize(("language", "name"), [("en", "English"), ("sv", "Swedish")])
def test_a_text_is_rated_in_its_own_language_only(written, language, name):
    reason = why_unrated(prose(OTHERS[written], language), language)
    assert reason == (None if written == language else f"the text is not in {name}")


@pytest.mark.parametrize("language", ["fi", "pl", "pt", "nb", "id"])
def test_words_drawn_from_another_language_are_foreign(language):
    frequencies = get_frequency_dict(language, "small")
    weights = list(accumulate(frequencies.values()))
    words = random.Random(0).choices(list(frequencies), cum_weights=weights, k=200)
    assert is_foreign(words, "en")
    assert is_foreign(words, "sv")


@pytest.mark.parametrize(
    "text",
    [
        "Common antiepileptic drugs include carbamazepine, oxcarbazepine, eslicarbazepine, "
        "lamotrigine, levetiracetam, brivaracetam, topiramate, zonisamide, lacosamide, "
        "perampanel, rufinamide, vigabatrin, tiagabine, felbamate, ethosuximide, clobazam, "
        "stiripentol and cenobamate. Monitor hyponatraemia closely.",
        "Muscles of the forearm: flexor carpi radialis, palmaris longus, flexor carpi ulnaris, "
        "pronator teres, flexor digitorum superficialis, flexor pollicis longus, pronator "
        "quadratus, brachioradialis, extensor digiti minimi, anconeus, supinator.",
        "Let αβ = γδ and λ ≤ Σ. Then sin θ cos φ = Δx Δy, where du dv = dx. Solve for u, v, w. "
        + r"Compute \(\det \le \ne \del\). Simplify \(\frac{du}{dv}\). Evaluate ∫ ln x dx. " * 3,
        "Victor Hugo wrote Les Misérables and Notre-Dame de Paris, and La Légende des siècles is "
        "the best known of his books of poems. He is buried in the Panthéon.",
    ],
)
def test_terms_formulas_and_titles_leave_a_page_english(text):
    assert why_unrated(prose(text), "en") is None
