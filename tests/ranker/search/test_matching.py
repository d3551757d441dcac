"""Which pages a query finds, and in what order, with no level."""

import math
import pickle
from dataclasses import asdict, replace

import pytest
from hypothesis import given

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, OverLimit
from tests.support.builds import build_of, ids, marked, page, queries, request, search

PAGES = [
    page("vitamin-a", "Vitamin A is a nutrient for the eyes.", "Vitamin A"),
    page("vitamin-d", "Vitamin D is a vitamin, a hormone and a nutrient.", "Vitamin D"),
    page("type-1", "Type 1 diabetes starts young, in 2 of 5 cases.", "Type 1 diabetes"),
    page("type-2", "Type 2 diabetes is the type in 1 of 10 adults.", "Type 2 diabetes"),
    page("slope", "The slope is a rate of change.", url="https://maths.example.org/slope"),
    page("bank", "The bank's rate change is news of note.", url="https://example.com/bank"),
    page("split", "It is hard to rate. Of change we say little.", url="https://notexample.org/"),
    page("ring", "A ring is a set with sums. It is not a field, or not always."),
    page("godel", "Gödel proved it for matrices."),
    page("lay", "A heart attack hurts."),
    page("clinical", "Myocardial infarction damages muscle."),
    page("renal", "Renal infarction is rare, and myocardial tissue is spared."),
]
CONCEPTS = [Concept("heart attack", ("myocardial infarction",)), "ring"]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return build_of(tmp_path_factory.mktemp("build"), PAGES, concepts=CONCEPTS)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("vitamin A", "vitamin-a"),
        ("vitamin d", "vitamin-d"),
        ("type 1 diabetes", "type-1"),
        ("type 2 diabetes", "type-2"),
        ("NOT OR ring", "ring"),
        ("rate of change", "slope"),
        ("GODEL", "godel"),
        ("matrix", "godel"),
        ("ring xyzzy", "ring"),
    ],
)
def test_the_right_page_comes_first(build, query, best):
    assert ids(build, query)[0] == best


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"rate of change"', {"slope"}),
        ('"rates of changes"', {"slope"}),
        ('"rate change"', {"bank"}),
        ('"change of rate"', set()),
        ('"diabetes type"', set()),  # the title does not run on into the text
        ("rate -bank", {"slope", "split"}),
        ('rate -"rate of change"', {"bank", "split"}),
        ("rate site:example.org", {"slope"}),
        ("rate -site:example.org", {"bank", "split"}),
        ("site:com site:maths.example.org", {"slope", "bank"}),
        ("what is a ring", {"ring"}),
        ("xyzzy", set()),
        ("", set()),
        ('"', set()),
    ],
)
def test_exactly_these_pages_match(build, query, expected):
    result = search(build, query)
    assert {hit.id for hit in result.hits} == expected
    assert result.total == sum(result.histogram) == len(expected)


@given(queries)
def test_no_query_is_an_error(build, query):
    result = asdict(search(build, query, 3, limit=20))
    assert len(result["hits"]) == result["total"]


def test_aliases_find_each_other_and_are_marked(build):
    assert set(ids(build, "heart attacks")) == {"lay", "clinical"}
    assert "lay" in ids(build, "myocardial infarction")
    assert ids(build, '"heart attack"') == ["lay"]
    result = search(build, "heart attack -hurts")
    assert marked(result.hits[0]) == ["Myocardial", "infarction"]
    assert result.concept.concept == "heart attack"


def test_a_title_counts_more_than_a_heading_and_a_heading_more_than_text(tmp_path):
    pages = [
        page("text", "angle one", "two", "three"),
        page("heading", "one two", "three", "angle"),
        page("title", "one two", "angle", "three"),
    ]
    assert ids(build_of(tmp_path, pages), "angle") == ["title", "heading", "text"]


def test_a_word_in_its_own_form_beats_its_relatives(tmp_path):
    pages = [page("kin", "multiples multiple of"), page("own", "multiplication of two")]
    assert ids(build_of(tmp_path, pages), "multiplication") == ["own", "kin"]


def test_a_named_concept_counts_more_than_other_neighbours(tmp_path):
    pages = [page("plain", "large prime or number"), page("named", "large or prime number")]
    for concept, best in [("prime number", "named"), ("large prime", "plain")]:
        build = build_of(tmp_path / best, pages, concepts=[concept])
        assert ids(build, "large prime number")[0] == best


def test_a_long_question_finds_pages_that_hold_a_part_of_it(tmp_path):
    texts = {"all": "why do leaves turn red in autumn", "part": "autumn leaves", "none": "in june"}
    pages = [page(name, text) for name, text in texts.items()]
    build = build_of(tmp_path, [*pages, page("other", "in winter")])
    assert ids(build, "why do leaves turn red in autumn") == ["all", "part"]


def test_a_score_is_lucenes_bm25(tmp_path):
    pages = [page("a", "fox fox hen"), page("b", "hen"), page("c", "owl owl")]
    build = build_of(tmp_path, pages)
    norm = 1.2 * (0.25 + 0.75 * 3 / 2)
    rare, common = math.log(1 + 2.5 / 1.5), math.log(1 + 1.5 / 2.5)
    expected = rare * 2 / (2 + norm) + common / (1 + norm) + 0.5 * (rare + common) / 2 / (1 + norm)
    assert build.searcher.search(request(build, "fox hen")).relevance.max() == pytest.approx(
        expected
    )


def test_swedish_pages_are_found_by_stem_and_by_their_own_letters(tmp_path):
    pages = [page("sheep", "Fåren betar på ängarna."), page("father", "Far har en idé.")]
    build = build_of(tmp_path, pages, language="sv")
    found = [ids(build, query) for query in ("FÅR", "far", "äng", "ide")]
    assert found == [["sheep"], ["father"], ["sheep"], ["father"]]
    assert marked(search(build, "äng").hits[0]) == ["ängarna"]


def test_an_empty_domain_has_no_hits(tmp_path):
    assert asdict(search(build_of(tmp_path, []), "anything -else", 3))["hits"] == ()


def test_a_result_is_an_ordinary_value(build):
    result = search(build, "vitamin", 3)
    assert pickle.loads(pickle.dumps(result)) == result == search(build, "vitamin", 3)
    assert replace(result.hits[0], title="New").snippet == result.hits[0].snippet


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"level": 9}, BadInput, "no level 9"),
        ({"level": math.nan}, BadInput, "no level nan"),
        ({"mode": "about"}, BadInput, "no mode 'about'"),
        ({"limit": -1}, BadInput, "negative"),
        ({"offset": 9995}, OverLimit, "10,000 hits"),
        ({"query": "a" * 2001}, OverLimit, "2,000 characters"),
    ],
)
def test_mistakes_are_named(build, options, error, message):
    with pytest.raises(error, match=message):
        search(build, **{"query": "ring", **options})


def test_quotes_and_exclusions_go_by_the_word_and_not_its_stem(tmp_path):
    pages = [
        page("film", "Animations show a charge in the fibre."),
        page("zoo", "An animal has a charge. The 1st β blocker was new."),
    ]
    build = build_of(tmp_path, pages)
    assert ids(build, '"animation"') == ids(build, "charge -animal") == ["film"]
    assert ids(build, '"animal show"') == []
    assert ids(build, '"the fibers"') == ["film"]
    assert ids(build, '"first beta blocker"') == ids(build, "charge -animation") == ["zoo"]


def test_a_rare_word_in_passing_does_not_hide_the_pages_on_the_other_word(tmp_path):
    filler = "Water and air are all around us. " * 8
    pages = [page(f"rust-{n}", f"Rust eats iron. Rust is red. {filler}", "Rust") for n in range(3)]
    pages += [page(f"other-{n}", filler) for n in range(30)]
    build = build_of(tmp_path, [*pages, page("preface", f"For the kids. {filler}")])
    assert set(ids(build, "rust for kids")) == {"rust-0", "rust-1", "rust-2", "preface"}


def test_the_words_that_ask_for_a_definition_are_not_looked_for(tmp_path):
    pages = [page("mole", "A mole counts atoms."), page("acid", "The definition of an acid.")]
    assert ids(build_of(tmp_path, pages, concepts=["mole"]), "mole definition") == ["mole"]


def test_a_concept_is_offered_alone_where_an_unknown_word_leaves_doubt(tmp_path):
    pages = [page(f"ring-{n}", "A ring has sums.") for n in range(5)]
    build = build_of(tmp_path, pages, concepts=["ring"])
    result = search(build, "a cheatsheet for Rings")
    assert (result.coverage, result.without_unknown) == ("doubtful", "Rings")
    assert search(build, "sums cheatsheet").without_unknown is None
    assert search(build, "ring").without_unknown is None


def test_either_spelling_names_a_concept(tmp_path):
    pages = [page("farm", "Fertilizers feed plants."), page("wood", "Timber is sawn.")]
    build = build_of(tmp_path, pages, concepts=["fertiliser", "timbre"])
    assert search(build, "fertilizer").concept.pages == 1
    assert search(build, "timber").concept is None
