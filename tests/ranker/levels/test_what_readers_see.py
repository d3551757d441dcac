"""Levels and the slider through the Python interface. Texts without a corpus are model-written."""

import re
import textwrap
from statistics import median

import pytest

import readladder
from benchmarks.corpus import read_rows
from readladder.core.settings import ClassifierSettings
from readladder.ranker.answers.rating import rate_text
from readladder.ranker.search.engine import same_topic
from readladder.text.sentences import sentences
from tests.support.passages import PHYSICS, SOCIETY
from tests.support.texts import EASY

EXERCISE = (
    "Draw a free-body diagram of the block on the incline. Write the equations of motion. Find the "
    "acceleration and the tension in the string. Calculate the work done by friction. Use "
    "conservation of energy to check your answer."
)


def rated(text, language="en"):
    return rate_text(text, language, None, ClassifierSettings())


def transcript(text):
    return re.sub(r"[^\w\s']", "", text.lower())


def domain_of(texts, **options):
    rows = [{"id": title, "title": title, "text": text} for title, text in texts.items()]
    readladder.add("own", rows, **options)
    return readladder.open("own")


@pytest.mark.parametrize("text", [PHYSICS[1], PHYSICS[3], SOCIETY[1], SOCIETY[3], SOCIETY[5]])
@pytest.mark.parametrize("joint", ["\n", "\n\n"])
def test_sentences_one_to_a_line_need_neither_capitals_nor_stops(text, joint):
    lines = [each.rstrip(".!") for each in sentences(text, "en")]
    for typed in joint.join(lines), joint.join(lines).lower():
        assert rated(typed).level == pytest.approx(rated(text).level, abs=0.6)


@pytest.mark.parametrize("text", [PHYSICS[1], SOCIETY[1], PHYSICS[3], PHYSICS[5], SOCIETY[7]])
@pytest.mark.parametrize("width", [42, 10_000])
def test_a_transcript_is_rated_by_its_words_and_has_no_long_sentences(text, width):
    found = rated(textwrap.fill(transcript(text), width))
    assert found.level == pytest.approx(rated(text).level, abs=0.6)
    assert not found.hardest_sentences
    assert not any("sentences" in factor.feature for factor in found.factors)


def test_a_swedish_transcript_stays_easy():
    assert rated(transcript(" ".join(EASY["sv"])), "sv").level < 3


def test_instructions_are_as_hard_as_their_words():
    easy = "Draw a big cat. Cut it out. Put the cat on a card. Give it a hat. Show your friend."
    assert (
        rated(easy + " Sing a song to the cat, and put it to bed.").level
        < 1.5
        < 3
        < rated(EXERCISE).level
    )


def test_the_scraps_around_a_lost_formula_are_not_quoted_as_a_long_sentence():
    scraps = (
        "Substituting the first of these expressions into the second one, we find that\n\n"
        "which we can simplify, after cancelling the common factor on either side, to\n\n"
        "where the constant depends only on the mass of the body."
    )
    whole = (
        "The same reasoning holds for any body that is free to turn about a fixed axis, as long as "
        "no other force acts on it."
    )
    domain = domain_of({"holes": scraps, "whole": f"{scraps}\n\n{whole}"})
    assert [domain.why(name).long_sentence for name in ("holes", "whole")] == [None, whole]


@pytest.mark.parametrize(
    ("subject", "words", "title", "expected"),
    [
        ("math", "trapez", "Numerical Integration: The Trapezoidal Rule", r"^$|Integra|Riemann"),
        ("physics", "dilation", "Time Dilation", "Time Dilation|Relativity"),
    ],
)
def test_easier_follows_the_topic_and_not_a_shared_word(
    data, meaning, subject, words, title, expected
):
    rows = enumerate(read_rows(data / "unlabelled" / f"{subject}.jsonl"))
    readladder.add("own", [row for at, row in rows if words in row["text"].lower() or not at % 40])
    domain = readladder.open("own")
    (page,) = (each for each in domain.pages() if each.title == title)
    found = same_topic(domain.build, page.key, harder=False)
    assert re.search(expected, found.title if found else "")


def test_a_worksheet_is_not_third_for_an_expert_by_its_title(cli):
    rows = [{"id": "sheet", "title": "Fractions", "text": "Half is a fraction.", "level": 1}]
    for number, topic in enumerate(["Continued", "Partial", "Egyptian", "Fields of"]):
        text = f"{topic} fractions arise here. " + PHYSICS[7][60 * number :]
        rows.append({"id": topic, "title": f"{topic} fractions", "text": text, "level": 7})
    readladder.add("own", rows, row_levels=True)
    result = readladder.open("own").search("fractions", 7, limit=4)
    assert (len(result.hits), result.titled.id) == (4, "sheet")
    assert (
        "“Fractions” is at level 1"
        in cli("search", "own", "fractions", "--level=7", "--limit=4").out
    )


def test_a_leaflet_among_research_abstracts_stays_a_leaflet(data):
    readladder.add("health", data / "field" / "health.jsonl")
    health = readladder.open("health")
    first = health.search("chest pain left arm", 2).hits
    (attack,) = (hit for hit in first if hit.title == "Heart attack")
    assert attack.level < 3.5
    assert attack.level < attack.language_level + 0.5
    assert not any("rib" in hit.title.lower() for hit in first[: first.index(attack)])
    assert attack.id in [hit.id for hit in health.search("heart attack", 3, mode="max").hits]


def test_twins_in_one_domain_are_as_far_apart_as_their_language(data):
    rows = [*read_rows(data / "graded" / "encyclopedia-pairs.jsonl")]
    rows = [row for row in rows if row["pair"] < "F"]
    rows += [*read_rows(data / "pairs" / "elife-digests.jsonl")][:120]
    readladder.add("twins", [{key: row[key] for key in ("id", "title", "text")} for row in rows])
    pages = {page.id: page for page in readladder.open("twins").pages()}
    sides = [{row["pair"]: pages[row["id"]] for row in rows if row["level"] == n} for n in (0, 1)]
    pairs = [(plain, sides[1][pair]) for pair, plain in sides[0].items()]
    lost = [b.language_level - a.language_level - (b.level - a.level) for a, b in pairs]
    assert median(lost) < 0.01
    assert sum(each > 0.25 for each in lost) < 0.05 * len(lost)
