"""Definitions, best pages, and easier pages. The pages are model-written."""

import pytest

from readladder.core.page import Block, Cell, Kind, Page, page_key
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.answers.definitions import glossary
from readladder.ranker.answers.find_level import place
from readladder.ranker.answers.hard_concepts import hard_concepts
from readladder.ranker.search.engine import same_topic
from tests.support.builds import build_of, page, search, with_sections

CHILD = "A prime is a number that you can't split into equal rows."
EXPERT = "An element whose ideal has no zero divisor in its quotient is called a prime."
RINGS = "An ideal lies in a ring. Each ring has an ideal, and a ring map has a kernel. "
PAGES = {
    page("child", f"{CHILD} Seven is a prime. Find a prime.", "Primes"): 1,
    page("drill", "Find each prime under 50.\nIs 91 a prime? " * 9, "Prime exercises"): 3,
    with_sections(
        page("school", "We count things.", "Whole numbers"),
        ("Primes", "A prime is a number with just two factors. Each prime is odd but 2."),
    ): 3,
    page("expert", f"{EXPERT} Each prime gives a prime ideal.", "Primes"): 6,
    page("nearly", "Each prime gives a prime ideal, and a prime is rare.", "Primes"): 5.6,
    page("passing", "Rivers flood the plain in spring, the prime season. " + "Mud. " * 30): 2,
    page("maps", f"The kernel of a map is defined as the ideal that it sends to zero. {RINGS}"): 5,
    page("nuts", "A kernel is the soft part of a nut. Each nut has a shell, and a kernel."): 1,
    page("fields", RINGS * 3, "Fields of fractions"): 7,
    page("unrated", "A sheaf is a rule that glues local data.", "Primes"): None,
}
CONCEPTS = {"prime": 2, "kernel": 6, "ideal": 6, "ring": 6, "nut": 1, "shell": 1, "sheaf": 7}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    levels = {each.id: level for each, level in PAGES.items()} | CONCEPTS
    return build_of(tmp_path_factory.mktemp("build"), list(PAGES), levels, list(CONCEPTS))


def test_each_step_has_its_own_definition_or_none(build):
    found = concept_detail(build, "primes").definitions
    assert [each and each.page.id for each in found] == [
        "child", None, "school", None, None, "expert", None,
    ]  # fmt: skip
    assert (found[0].sentence, found[5].sentence) == (CHILD, EXPERT)
    assert not any(concept_detail(build, "sheaf").definitions)


def test_the_best_page_is_the_section_that_introduces_it_and_no_exercise_or_mention(build):
    best = concept_detail(build, "prime").best_pages
    assert [each and each.id for each in best[:3]] == ["child", None, "school"]
    assert (best[2].section, best[2].section_number) == ("Primes", 1)


@pytest.mark.parametrize(
    ("level", "source"), [(None, "child"), (2, "child"), (4, "school"), (7, "expert")]
)
def test_what_is_shows_the_definition_nearest_the_level(build, level, source):
    result = search(build, "What is a prime?", level)
    assert (result.concept.concept, result.definition.page.id) == ("prime", source)


def test_the_definition_comes_from_a_page_that_the_mode_and_the_filters_allow(build):
    assert search(build, "prime", 5, mode="max").definition.page.id == "school"
    assert search(build, "prime", 2, mode="only").definition is None
    assert search(build, "prime -rows", 1).definition.page.id == "school"
    assert search(build, "prime site:example.org").definition is None


def test_a_glossary_leaves_out_what_is_far_above_its_level(build):
    assert [(e.concept, e.page.id) for e in glossary(build, 6)] == [
        ("kernel", "maps"), ("prime", "expert"),
    ]  # fmt: skip
    assert CHILD in [entry.sentence for entry in glossary(build, 1)]
    assert all(entry.page.level <= 2 for entry in glossary(build, 1))


def test_a_marked_concept_is_explained_in_the_pages_own_sense(build):
    found = hard_concepts(build, build.page_number(page_key("fields")), 1)
    (kernel,) = (each for each in found if each.concept.concept == "kernel")
    assert kernel.easier.id == kernel.definition.page.id == "maps"


def test_easier_and_harder_are_a_step_away_on_the_topic_or_nothing(build):
    def beside(name, harder):
        found = same_topic(build, page_key(name), harder)
        return found and found.id

    assert beside("expert", False) in ("child", "school", "drill")
    assert beside("child", True) in ("school", "drill", "expert", "nearly")
    assert [beside("child", False), beside("nearly", True), beside("unrated", True)] == [None] * 3
    assert [beside("passing", False), beside("passing", True)] == [None] * 2


def test_find_my_level_shows_whole_prose_offers_another_and_sets_a_level_with_pages(tmp_path):
    prose = "The river runs down to the sea, and the boats go with it. " * 4
    pages = [page(f"whole {n}", f"{prose}They are {'very ' * n}slow.") for n in range(6)]
    pages += [page("hole", f"{prose}The way is illustrated in, which shows it.")]
    pages += [page("task", f"Describe the river. {prose}".strip())]
    build = build_of(tmp_path, pages, {each.id: 3 for each in pages})
    shown = [place(build, ["skip"] * skips).passage for skips in range(7)]
    assert sorted(each.page.id for each in shown[:6]) == [each.id for each in pages[:6]]
    assert shown[6] is None
    assert {place(build, [answer] * 4).level for answer in ("easy", "hard")} == {3}


def test_a_definition_runs_on_through_a_displayed_formula(tmp_path):
    blocks = (
        Block(Kind.PARAGRAPH, "We begin. The density of a body is defined as the ratio"),
        Block(Kind.FORMULA, r"\(\rho = m / V,\)"),
        Block(Kind.PARAGRAPH, "where the mass is divided by the volume. Lead sinks."),
    )
    dense = Page("dense", "Density", blocks)
    found = concept_detail(build_of(tmp_path, [dense], concepts=["density"]), "density")
    assert dense.text == f"We begin. {found.definitions[3].sentence} Lead sinks."


def test_a_prerequisite_is_named_where_the_concept_is_explained(tmp_path):
    trial = "Half of them took a placebo. The placebo was a sugar pill. " * 2
    says = "An infarct is a patch of heart that dies. An infarct hurts. "
    pages = [page(f"trial {n}", f"{says}\n{trial}", "Infarct") for n in range(3)]
    pages += [page(name, f"The {name} is known. " * 5, name) for name in ("heart", "placebo")]
    pages += [page(f"other {n}", "Rest helps.") for n in range(9)]
    levels = {"heart": 2, "placebo": 2, "infarct": 4}
    detail = concept_detail(build_of(tmp_path, pages, levels, list(levels)), "infarct")
    assert {each.concept for each in detail.related} == {"heart", "placebo"}
    assert [each.concept for each in detail.learn_first] == ["heart"]


@pytest.mark.parametrize(
    ("heading", "lead"),
    [("Exercises", ""), ("Common myths", ""), ("Whales", "True or false?\n"), ("Whales", "Myth: ")],
)
def test_what_a_quiz_or_a_myth_says_is_no_definition(tmp_path, heading, lead):
    truth = "A whale is a mammal that lives in the sea."
    false = page("false", f"{lead}A whale is a fish that lays eggs in the sand.", heading=heading)
    build = build_of(tmp_path, [false, page("true", truth)], {"false": 1}, ["whale"])
    assert [entry.sentence for entry in glossary(build)] == [truth]


def test_a_swedish_concept_is_defined_and_asked_for_in_any_form(tmp_path):
    says = [
        "Fotosyntesen är den process där växter gör socker.",
        "Trianglar är figurer som har tre hörn och tre raka sidor.",
    ]
    pages = [page(str(number), text) for number, text in enumerate(says)]
    build = build_of(tmp_path, pages, concepts=["fotosyntes", "triangel"], language="sv")
    assert [entry.sentence for entry in glossary(build)] == says
    assert search(build, "vad är fotosyntesen").definition.sentence == says[0]
    assert concept_detail(build, "triangeln").concept == "triangel"


MEANING = "diffusion of water across a membrane"
ROW = [Block(Kind.CELL, text, cell=Cell(0, 1, at)) for at, text in enumerate(["Osmosis", MEANING])]


@pytest.mark.parametrize(
    ("heading", "blocks", "quoted"),
    [
        ("Key terms", [Block(Kind.ITEM, f"osmosis: {MEANING}", 1)], [f"osmosis: {MEANING}"]),
        (
            "Glossary",
            [Block(Kind.ITEM, "osmosis", 1), Block(Kind.PARAGRAPH, MEANING, 1)],
            [MEANING],
        ),
        ("Roots", [Block(Kind.CELL, "Meaning", cell=Cell(0, 0, 1)), *ROW], [MEANING]),
        ("Roots", [Block(Kind.CELL, "Result", cell=Cell(0, 0, 1)), *ROW], []),
        ("Key terms", [Block(Kind.PARAGRAPH, "Match each word to its meaning."), *ROW], []),
    ],
)
def test_a_pages_own_glossary_defines_its_terms_but_introduces_none(
    tmp_path, heading, blocks, quoted
):
    plants = Page("plants", "Plants", (Block(Kind.HEADING, heading), *blocks))
    build = build_of(tmp_path, [plants], concepts=["osmosis"])
    assert [entry.sentence for entry in glossary(build)] == quoted
    assert not any(concept_detail(build, "osmosis").best_pages)


def test_what_is_opens_a_page_at_its_definition(tmp_path):
    opening = page("gills", "A gill is an organ that takes oxygen from water. Fish have them.")
    gills = with_sections(opening, ("Gills", "Count each gill, gill by gill."))
    build = build_of(tmp_path, [gills], concepts=["gill"])
    opened = [search(build, query).hits[0].section for query in ("gill", "What is a gill?")]
    assert opened == ["Gills", None]
