"""A page is found by its best section, and by its title."""

from dataclasses import replace

import numpy as np
import pytest

from readladder.core.errors import NotFound
from readladder.core.page import Block, Kind, Page
from readladder.ranker.search.engine import complete
from tests.support.builds import build_of, ids, page, search, with_sections

FILLER = "The ship sailed on and the crew kept watch. " * 20


def test_a_book_is_found_once_at_the_chapter_that_answers(tmp_path):
    chapters = [(f"Chapter {number}", FILLER) for number in range(60)]
    chapters[40] = ("The storm", f"A typhoon broke the mast. The typhoon passed. {FILLER}")
    chapters[50] = ("Home", f"{FILLER} They spoke of the typhoon. Then came mutiny.")
    book = with_sections(page("book", "This licence lets you copy.", "Voyage"), *chapters)
    book = replace(book, blocks=tuple(b._replace(anchor=b.text[-5:]) for b in book.blocks))
    build = build_of(tmp_path, [book, page("note", f"One typhoon. {FILLER}")])
    result = search(build, "typhoon")
    hit = result.hits[0]
    assert ([each.id for each in result.hits], result.total) == (["book", "note"], 2)
    assert (hit.section, hit.section_number, hit.anchor) == ("The storm", 41, "storm")
    assert hit.snippet.startswith("A typhoon broke")
    assert search(build, "voyage mutiny").hits[0].section == "Home"
    assert ids(build, "typhoon -licence") == ["book", "note"]
    assert ids(build, '"broke the mast" "came mutiny"') == ["book"]
    assert build.catalog[build.catalog.number(book.key)] == book


def test_an_easy_opening_serves_an_easy_reader(tmp_path):
    text = "A volcano throws out lava."
    hard = with_sections(page("hard", text, heading="Start"), ("Rheology", text))
    build = build_of(tmp_path, [hard, page("middle", text, heading="One")], {"hard": 6})
    levels = np.where(np.diff(build.catalog.section_bounds) == 2, 6, 4)[build.catalog.page_of]
    levels[build.catalog.section_bounds[build.catalog.number(hard.key)]] = 2
    build = replace(build, levels=replace(build.levels, of_sections=levels.astype(np.float32)))
    best = [search(build, "volcano", level).hits[0] for level in (2, 6)]
    assert [(hit.section, hit.section_level, hit.level) for hit in best] == [
        ("Start", 2, 6),
        ("Rheology", 6, 6),
    ]
    assert [hit.stands_out for hit in best] == [True, False]
    assert ids(build, "volcano", 4, mode="max") == ["middle"]


@pytest.mark.parametrize("query", ["Ada Lovelace", "who was ada lovelace?"])
def test_a_page_whose_title_is_the_query_is_offered_where_the_level_ranks_it_out_of_sight(
    tmp_path, query
):
    pages = [page(str(n), "Ada Lovelace wrote it.", f"Ada Lovelace, note {n}") for n in range(90)]
    pages.append(page("own", FILLER, "Ada Lovelace"))
    build = build_of(tmp_path, pages, {each.id: 1 for each in pages} | {"own": 7})
    far = search(build, query, 1)
    assert ({hit.level for hit in far.hits}, far.titled.id) == ({1}, "own")
    assert ids(build, query, 7)[0] == "own"
    for options in {"level": 7}, {"level": 1, "mode": "max"}, {"level": 1, "offset": 10}:
        assert search(build, query, **options).titled is None


def test_a_source_narrows_the_hits_and_the_histogram(tmp_path):
    pages = [page(name, "An angle.", source=f"Book {name}") for name in "ab"]
    build = build_of(tmp_path, [*pages, Page("c", "Angle", (Block(Kind.PARAGRAPH, "Angle."),))])
    result = search(build, "angle", source="book  A")
    assert ([hit.id for hit in result.hits], sum(result.histogram)) == (["a"], 1)
    with pytest.raises(NotFound, match="choose from Book a, Book b"):
        search(build, "angle", source="Book")


def test_completion_offers_titles_and_phrases_and_those_near_the_level_first(tmp_path):
    pages = [page(f"hard{n}", f"A heart attack in diabetic neuropathy, {n}.") for n in range(5)]
    pages.append(page("easy", "Sugar.", "Diabetes in children"))
    levels = {each.id: 6 for each in pages} | {"easy": 2}
    build = build_of(tmp_path, pages, levels, ["diabetic neuropathy"])

    def offered(typed, level=None):
        return [(each.concept, each.kind) for each in complete(build, typed, level=level)]

    title, concept = ("Diabetes in children", "title"), ("diabetic neuropathy", "concept")
    assert offered("heart att") == [("heart attack", "phrase")]
    assert (offered("diab", 2), offered("diab", 6)) == ([title, concept], [concept, title])
    assert offered("child") == [title]


def test_a_page_that_is_asked_for_by_its_title_opens_at_its_start(tmp_path):
    duck = with_sections(page("duck", f"It swims. {FILLER}", "Duck"), ("Name", "Duck means duck."))
    build = build_of(tmp_path, [duck])
    assert search(build, "ducks").hits[0].section_number == 0
    assert search(build, "duck name").hits[0].section == "Name"
