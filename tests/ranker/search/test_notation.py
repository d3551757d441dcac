"""Numbers, signs, formulas, file names and negations."""

from dataclasses import replace

import pytest

import readladder
from readladder.core.page import Block, Kind
from tests.support.builds import build_of, ids, marked, page, search, with_sections

WAYS = [
    ("1,000,000", "1000000", "1 000 000", "a million"),
    ("¾", "3/4", "three quarters", r"\(\frac{3}{4}\)"),
    ("25%", "25 percent", "25 per cent", "25 %"),
    ("Henry VIII", "Henry 8", "Henry eight"),
    ("3.14", "3,14"),
    ("H2SO4", "H₂SO₄", r"\(\mathrm{H_2SO_4}\)"),
    ("y = mx + c", r"\(y=mx+c\)"),
]
OTHER = "Henry counted 3 hens, 4 ducks, 14 geese and 25 sheep in a quarter of a day."


@pytest.mark.parametrize("ways", WAYS, ids=lambda ways: ways[0])
def test_a_number_is_found_however_the_page_and_the_query_write_it(tmp_path, ways):
    for at, written in enumerate(ways):
        pages = [page("it", f"We wrote {written} down."), page("other", OTHER)]
        build = build_of(tmp_path / str(at), pages)
        # Words find digits, and digits words, but two odd notations need not find each other.
        for typed in ways[:1] if at else (each for each in ways if "\\" not in each):
            result = search(build, typed)
            assert (result.hits[0].id, result.suggestion) == ("it", None), (written, typed)
            assert marked(result.hits[0]), (written, typed)


def test_a_file_is_found_by_its_name_and_by_its_new_one(tmp_path):
    def named(name, previous=None):
        pages = [page("it", "Count the bubbles.", "Task 1", path=f"unit/{name}.md")]
        return build_of(tmp_path / name, pages, previous=previous)

    assert ids(named("Year_8 photosynthesis"), "year 8 photosynthesis") == ["it"]
    renamed = named("pondweed", tmp_path / "Year_8 photosynthesis")
    assert (ids(renamed, "pondweed"), ids(renamed, "photosynthesis")) == (["it"], [])


def test_a_negation_does_not_put_the_opposite_first(tmp_path):
    pages = [
        page("with", "Seeds need light to sprout. Light wakes the seeds.", "Seeds and light"),
        page("without", "Some kinds don't need any light. Their seeds sprout deep in the soil."),
    ]
    build = build_of(tmp_path, pages)
    assert ids(build, "seeds that need light")[0] == "with"
    assert ids(build, "seeds that do not need light")[0] == "without"


def test_an_exclusion_leaves_out_a_books_sections_but_a_short_page_whole(tmp_path):
    chapters = [("Fields", "Slavery spread with cotton."), ("Law", "Slavery was ended by law.")]
    filler = [(f"Part {n}", "The years went by. " * 100) for n in range(8)]
    pages = [
        with_sections(page("book", "A history."), *chapters, *filler),
        with_sections(page("leaflet", "A short history."), *chapters),
    ]
    hits = search(build_of(tmp_path, pages), "slavery -cotton").hits
    assert [(hit.id, hit.section) for hit in hits] == [("book", "Law")]


def test_a_question_gets_the_explanation_and_a_worksheet_is_found_when_asked_for(tmp_path):
    quiz = "What happens if a packet gets lost?\na) The lost packet is sent again\nb) It explodes"
    told = "When a packet gets lost on its way, the sender waits a little and then sends it again."
    pages = [page("quiz", quiz, "Packets worksheet"), page("told", told, "Packets")]
    pages[1] = replace(pages[1], blocks=(*pages[1].blocks, Block(Kind.HEADING, "Routers")))
    build = build_of(tmp_path, pages)
    assert ids(build, "What happens if a packet gets lost?")[0] == "told"
    assert ids(build, "packets worksheet")[0] == "quiz"
    assert ids(build, "routers") == []  # A bare heading is no hit.


@pytest.mark.parametrize(
    ("case", "queries"),
    [
        ("file-name", {"photosynthesis": "Task 1", "year 8 homework": "Task 1"}),
        ("formula", {"y = mx + c": "lines.md", "H2SO4": "water.md"}),
        (
            "fraction-and-percent-signs",
            {"¾": "Sharing a pizza", "3/4": "Sharing a pizza", "25 percent": "Sale prices"},
        ),
        (
            "negation",
            {
                "animals with no backbone": "Invertebrates",
                "materials that do not conduct electricity": "Insulators",
                "subtracting with no regrouping": "Subtraction without regrouping",
            },
        ),
    ],
)
def test_the_reported_cases_with_the_sentence_model(data, meaning, case, queries):
    folder = data.parent / "cases" / f"query-{case}"
    readladder.add("it", [*folder.glob("*.*")])
    for query, named in queries.items():
        first = readladder.open("it").search(query).hits[0]
        assert named in (first.title, first.id.rpartition("/")[2]), query
