"""The other ways to write a word, and the words that no page has."""

import pytest

from readladder.text.words import stem
from tests.support.builds import build_of, ids, marked, page, search

TEXTS = {
    "scan": "An X-ray shows the crack.",
    "virus": "COVID-19 spreads in crowds.",
    "b12": "Vitamin B12 is in eggs.",
    "flour": "Vitamin B is put in flour, which bakes well for 12 minutes.",
    "rest": "Rest helps your wellbeing.",
    "milk": "Breastfeeding feeds a baby.",
    "dose": "Take 500mg with water.",
    "pale": "Anaemia drains the colour from a face, and so may diarrhoea.",
    "law": "The Thirteenth Amendment came before the twenty-first.",
    "king": "A king of the 9th century kept a diary.",
    "drug": "A β-blocker slows the pulse rate by some ratio.",
    "rays": "Gamma rays pass through skin.",
    "cpp": "C++ has classes.",
    "c": "C has pointers. C is small. C is old.",
    "cs": "C# makes games.",
    "chest": "Symptoms of asthma and symptoms of pneumonia.",
    "cough": "Symptoms of a cold, which is no serious cancer.",
    "who": "The WHO counts symptoms at a check-up, or got them.",
}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return build_of(tmp_path_factory.mktemp("build"), [page(*each) for each in TEXTS.items()])


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("xray", "scan"), ("covid19", "virus"), ("vitamin B-12", "b12"), ("well-being", "rest"),
        ("breast feeding", "milk"), ("500 mg", "dose"), ("anemia", "pale"), ("color", "pale"),
        ("diarrhea", "pale"), ("13th amendment", "law"), ("21st", "law"), ("ninth", "king"),
        ("beta blockers", "drug"), ("γ", "rays"), ("C++", "cpp"), ("c#", "cs"), ("C", "c"),
        ("WHO symptoms", "who"), ("checkup", "who"), ("what is the pulse of a", "drug"),
    ],
)  # fmt: skip
def test_another_spelling_finds_the_page_first_and_is_marked(build, query, best):
    result = search(build, query)
    assert (result.hits[0].id, result.unknown_words, result.suggestion) == (best, (), None)
    assert marked(result.hits[0])


@pytest.mark.parametrize(
    "pair",
    [
        "paediatric pediatric", "oesophagus esophagus", "foetus fetus", "faeces feces",
        "tumours tumor", "behavioural behavior", "immunisation immunization", "analysed analyze",
        "criticise criticize", "centres center", "litre liter", "catalogue catalog",
        "defence defense", "sulphur sulfur", "moulds mold", "travelled traveled",
        "apnoea apnea", "manoeuvre maneuver", "revise revision", "precise precision",
        "practise practice",
    ],
)  # fmt: skip
def test_british_and_american_share_a_stem(pair):
    assert len({stem(word, "en") for word in pair.split()}) == 1


@pytest.mark.parametrize(
    "pair", ["four for", "poet pet", "tour tor", "shoes she", "flour flor", "μg mug", "acre acer"]
)
def test_other_words_stay_apart(pair):
    assert len({stem(word, "en") for word in pair.split()}) == 2


def test_a_word_that_no_page_has_is_named_and_the_rest_is_not_passed_off(build):
    result = search(build, "Monkeypox symptoms -zebra")
    assert (result.unknown_words, result.coverage) == (("Monkeypox",), "doubtful")


def test_one_everyday_word_in_common_does_not_answer_a_question_on_another_subject(tmp_path):
    texts = ["Asthma narrows the airways. " * 400] * 20
    texts += [f"Asthma is {word}." for word in ("best", "new", "world", "game")]
    build = build_of(tmp_path, [page(str(n), text) for n, text in enumerate(texts)])
    assert ids(build, "the best new game in the world") == []
    assert ids(build, "what is best for asthma")[0] == "20"
    assert ids(build, "game") == ["23"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("asma", "asthma"), ("diarea", "diarrhoea"), ("newmonia", "pneumonia"), ("dancer", None),
        ("soriasis", None),  # It has the consonants of "serious", and little else.
        ("gout", None), ("ratoi", "ratio"), ("symtoms", "symptoms"),
    ],
)  # fmt: skip
def test_slips_are_mended_by_sound_but_real_words_are_left(build, typed, meant):
    assert search(build, typed).suggestion == meant


NOUNS = (
    "tak taket, öga ögonen, vatten vattnet, nyckel nyckeln, finger fingrarna, rum rummet, "
    "knä knät, museum museet, tand tänderna, skolbok skolböcker, lever levern, magnet magneten"
)


def test_swedish_nouns_find_their_forms_both_ways_and_their_compounds(tmp_path):
    pairs = [pair.split() for pair in NOUNS.split(", ")]
    for written in (0, 1):
        pages = [page(pair[0], f"Läs om {pair[written]}.") for pair in pairs]
        pages += [page("bus", "En förare."), page("word", "Tack för barndiabetes och blodtryck.")]
        build = build_of(tmp_path / str(written), pages, language="sv")
        assert [ids(build, pair[1 - written]) for pair in pairs] == [pair[:1] for pair in pairs]
    found = [ids(build, query) for query in ("förare", "för", "diabetes", "blod", "blod tryck")]
    assert found == [["bus"], ["word"], ["word"], ["word"], ["word"]]


def test_a_swedish_plural_in_or_finds_the_definite_singular(tmp_path):
    assert ids(build_of(tmp_path, [page("it", "Vi går till skolan.")], language="sv"), "skolor")


def test_an_everyday_word_that_no_page_has_is_neither_named_nor_mended(tmp_path):
    pages = [page("it", "The delta blues came from the south.", "Delta blues")]
    pages += [page(str(n), f"A violin has {n} strings.") for n in range(9)]
    result = search(build_of(tmp_path, pages), "where did the delta blues come from")
    assert (result.coverage, result.unknown_words, result.suggestion) == ("good", (), None)
