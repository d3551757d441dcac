"""Which sentences say what a term is. The sentences are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.page import Block, Kind, Page
from readladder.indexer.concepts.scanning import scan
from readladder.ranker.explanations.definitions import SURE, Passage, chances
from readladder.text.definitions.exposition import asked_about
from readladder.text.definitions.statements import stands_alone, statements
from readladder.text.words import name_key


def chance_of(text, language="en"):
    """Each term's quotation and its chance, on a page that only mentions it."""
    page = Page("", "", (Block(Kind.PARAGRAPH, text),))
    found = [each for each in scan(page, language).found if each.end]
    judged = ((each, *chances([Passage(each, 0, 1.5, 0.5, False, False)])) for each in found)
    return {each.key: (text[each.start : each.end], chance) for each, chance in judged}


def defined(text, language="en", least=0.35):
    """As for a textbook's own terms. Others need to be `SURE`."""
    found = chance_of(text, language).items()
    return {key: quotation for key, (quotation, chance) in found if chance >= least}


@pytest.mark.parametrize(
    ("term", "sentence"),
    [
        ("gill", "A gill is an organ that takes oxygen from water."),
        ("gill", "Gills are feathery organs that take oxygen from water."),
        ("gill", "The organs with which fish breathe are called gills."),
        ("gill", "Oxygen enters through the gill, a feathery organ that filters the water."),
        ("microbe", "A microorganism, or microbe, is a living thing that is too small to see."),
        ("kernel", r"The kernel of a map \(f. g\) is the set of all that it sends to zero."),
        ("rate of change", "The rate of change refers to how fast an amount grows."),
        ("gill", "Gill: The organ with which a fish takes in oxygen."),
        ("gill", "A gill is an organ that takes oxygen from water (Figure 3.2)."),
        ("gill", "Gills and fins are thin organs that stand out from a fish."),
        ("gill", "Fish breathe with a red comb. It takes in oxygen. It is called a gill."),
        ("gill", "Fish breathe with a comb of red threads. We call that a gill."),
        ("subring", "A subring S of a ring R is a subset that is itself a ring."),
        ("flu", "Flu is a common illness that a virus brings in winter."),
        ("magnet", "A magnet is an object that makes a magnetic field."),
        ("queue", "A queue is a list in which each item joins the rear of the queue."),
        ("pH", "pH is a measure of how sour a liquid is."),
        ("C++", "C++ is a language that adds classes to an older one."),
        ("even", "A whole number is even if two divides it."),
        ("evaporation", "Water in a puddle warms up and turns to gas. This is called evaporation."),
    ],
)
def test_a_definition_is_quoted_whole(term, sentence):
    assert defined(f"We begin here. {sentence} More follows.")[name_key(term, "en")] == sentence


@pytest.mark.parametrize(
    "text",
    [
        "Water is an important part of all that lives.",
        "Water is not a gas at the warmth of a room.",
        "What is the water that falls from clouds called?",
        "This is called water by most people.",
        "Water is the liquid that is shown in Figure 2.",
        "Water, illustrated in, is a liquid that fills the seas.",
        "Water is defined as the liquid for which we have.",
        "Hard water is a liquid that holds much lime.",
        "Rain falls on the water, the fields of the farm and the town.",
        "The water is a function of x, which is 3 here.",
        "We call the depth of the water in a harbour its draught.",
        "The water is a liquid that we add to the flask.",
        "In this test, water is the acid that reacts with the base.",
        "The colder the water, the more of the gas that it holds.",
        "Water that holds much lime and little salt is called water.",
        "Pour in a liquid such as water, a syrup that is thin, or even oil.",
        "Click the water, a sprite that moves across the stage.",
        "Salt, sand, air, and water are the things that a beach is made of.",
        "Water is a good enough solvent if it is warm.",
        "The depth of a pool or water is the distance to its bed.",
        "The stuff W is called water.",
        "In water, the fish that live there find their food.",
    ],
)
def test_a_remark_a_question_or_a_sentence_with_a_hole_defines_nothing(text):
    assert "water" not in defined(text, least=SURE)


def test_a_term_that_is_already_in_use_is_less_likely_to_be_defined():
    sentence = "The cathode is the carbon rod in the middle of the cell."
    new, used = (next(statements(sentence, "en", "A cathode. " * n)) for n in (0, 4))
    assert new.term == used.term == "cathode"
    assert used.odds < new.odds


@pytest.mark.parametrize(
    "sentence",
    [
        "Ett primtal är ett tal som bara kan delas med ett och sig självt.",
        "Med primtal menas tal som inte går att dela.",
        "Ett heltal som inte går att dela i mindre delar kallas för primtal.",
    ],
)
def test_swedish_has_its_own_cues(sentence):
    assert defined(sentence, "sv")[name_key("primtal", "sv")] == sentence


def test_a_question_gives_the_term_that_it_asks_about():
    for query in "What is a gill?", "what’s the gill", "define gill", "What does gill mean?":
        assert "gill" in asked_about(query, "en")
    assert "gäl" in asked_about("Vad är en gäl?", "sv")
    assert asked_about("how do gills work", "en") == []


_PIECES = [
    "A ",
    "cell",
    " is ",
    "called ",
    "a ",
    ", ",
    ". ",
    "This ",
    "\\(",
    "\\)",
    "(",
    "of ",
    " ",
]


@given(st.text() | st.lists(st.sampled_from(_PIECES)).map("".join), st.sampled_from(["en", "sv"]))
def test_any_text_gives_stretches_of_itself(text, language):
    assert all(0 <= s.start < s.end <= len(text) for s in statements(text, language))
    assert stands_alone(text, language) in (True, False)
