"""Paths through a course whose pages are all at one level. The pages are model-written."""

import json

import pytest

from readladder.ranker.answers.concept_detail import concept_detail
from tests.support.builds import build_of, page
from tests.support.commands import add

TERMS = ["quark", "hadron", "nucleon", "isotope", "molecule", "polymer", "organelle", "neuron"]


def lessons(names):
    """Each defines its term by the one before, and uses all the earlier ones."""
    for number, (name, term) in enumerate(zip(names, TERMS, strict=True)):
        part = TERMS[number - 1] if number else "speck"
        text = f"A {term} is a structure that is made of a {part} and its kin. We study the {term}."
        others = "".join(f"\nRecall the {each}." for each in TERMS[:number])
        yield page(name, text + others, term.title(), source="Book")


def path(build, name, level=None):
    return [(each.concept, each.page.id) for each in concept_detail(build, name, level).path]


def test_a_path_follows_the_numbers_of_a_books_files_with_a_section_at_each_step(tmp_path):
    names = [f"lesson {number}" for number in range(5, 13)]
    fillers = [page(f"other {number}", "Rest helps.") for number in range(9)]
    build = build_of(tmp_path, [*lessons(names), *fillers], concepts=TERMS)
    found = path(build, "organelle")
    assert len(found) > 2
    assert found == [*zip(TERMS, names, strict=True)][6 - len(found) : 6]
    assert path(build, "quark") == []


def courses(build):
    numbers, places = build.explanations.arrays["order"]
    return [build.catalog[at].title for at in places.argsort() if numbers[at] >= 0]


def test_names_in_no_order_of_teaching_are_no_course(tmp_path):
    assert courses(build_of(tmp_path, [*lessons("dgahbfce")], concepts=TERMS)) == []


def test_a_files_rows_are_a_course_where_they_teach_in_their_order(home, tmp_path):
    rows = [{"id": x.id, "title": x.title, "text": x.text} for x in lessons("dgahbfce")]
    (tmp_path / "book.jsonl").write_text("\n".join(map(json.dumps, rows)))
    add(home, "book", [tmp_path / "book.jsonl"])
    assert courses(home.build("book")) == [each.title() for each in TERMS]


def test_a_table_of_contents_gives_the_order_of_a_folder(home, tmp_path):
    (folder := tmp_path / "book" / "parts").mkdir(parents=True)
    contents = "# Matter\n\nThis book goes from the smallest things up to those that think.\n\n"
    for each in lessons("dgahbfce"):
        (folder / f"{each.id} a.md").write_text(f"# {each.title}\n\n{each.text}")
        contents += f"- [{each.title}](parts/{each.id}%20a.html)\n"
    (folder.parent / "SUMMARY.md").write_text(contents)
    add(home, "book", [folder.parent])
    assert courses(home.build("book")) == [each.title() for each in TERMS]


@pytest.mark.parametrize(("level", "first"), [(1, "quark"), (4, "nucleon")])
def test_a_path_starts_near_the_readers_level(tmp_path, level, first):
    fillers = [page(f"other {number}", "Rest helps.") for number in range(9)]
    levels = dict(zip(TERMS, [1, 2, 3, 4, 5, 6, 7, 7], strict=True))
    build = build_of(tmp_path, [*lessons("abcdefgh"), *fillers], levels, TERMS)
    assert path(build, "molecule", level)[0][0] == first
