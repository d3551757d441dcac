"""What the reader's level does to a search."""

import pytest

from tests.support.builds import build_of, ids, page, search

LEVELS = {"1": 1.2, "3": 3.0, "4": 4.4, "5": 4.6, "7": 6.9, "unrated": None}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    pages = [page(name, "A prime has no divisor but one and itself.", "Prime") for name in LEVELS]
    levels = {**LEVELS, "divisor": 5, "prime": 2}
    return build_of(tmp_path_factory.mktemp("build"), pages, levels, ["divisor", "prime"])


@pytest.mark.parametrize(("level", "best"), [(1, "1"), (3, "3"), (4.4, "4"), (7, "7")])
def test_near_puts_the_closest_first_and_keeps_every_match(build, level, best):
    found = ids(build, "prime", level)
    assert found[0] == best
    assert set(found) == set(LEVELS)


@pytest.mark.parametrize(
    ("mode", "expected"), [("max", ["4", "3", "1"]), ("only", ["4"])], ids=["max", "only"]
)
def test_max_and_only_narrow_the_hits_and_the_total_but_not_the_histogram(build, mode, expected):
    result = search(build, "prime", 4, mode=mode)
    assert [hit.id for hit in result.hits] == expected
    assert result.total == len(expected)
    assert (result.histogram, result.unrated) == ((1, 0, 1, 1, 1, 0, 1), 1)
    assert result.nearest_level is None


def test_an_unrated_page_is_found_and_has_no_level(build):
    assert [hit.id for hit in search(build, "prime", 3).hits if hit.level is None] == ["unrated"]


def test_a_hit_names_its_concepts_above_the_level(build):
    named = [search(build, "prime", level).hits[0].hard_concepts for level in (None, 1, 3, 6)]
    assert named == [(), ("divisor", "prime"), ("divisor",), ()]


def test_too_hard_costs_more_than_too_easy(tmp_path):
    for easy, hard in ["ab", "ba"]:
        pages = [page(easy, "angle"), page(hard, "angle")]
        assert ids(build_of(tmp_path / easy, pages, {easy: 3, hard: 5}), "angle", 4)[0] == easy


def test_a_page_off_the_topic_does_not_win_by_its_level(tmp_path):
    chatter = " The crowd met in the square to hear a number of speeches." * 5
    pages = [
        page("topic", "A prime number has two divisors. Prime numbers never end.", "Prime number"),
        page("aside", "The prime minister spoke." + chatter),
        *(page(f"other-{n}", f"What is a number? It is {n}." + chatter) for n in range(20)),
    ]
    build = build_of(tmp_path, pages, {each.id: 1 for each in pages} | {"topic": 7})
    for query in ("prime number", "what is a prime number"):
        assert ids(build, query, 1) == ["topic", "aside"]


def test_only_with_no_page_at_the_level_points_to_the_nearest(tmp_path):
    pages = [page(str(n), f"Sheaves, part {n}.") for n in range(30)]
    build = build_of(tmp_path, pages, {str(n): 5 + n % 3 for n in range(30)})
    result = search(build, "sheaf", 2, mode="only")
    assert (result.hits, result.total, result.nearest_level) == ((), 0, 5)
    assert result.histogram == (0, 0, 0, 0, 10, 10, 10)


def test_the_one_easy_page_of_a_hard_topic_is_found_behind_hundreds(tmp_path):
    pages = [page(str(n), "A group is a group of sorts.") for n in range(300)]
    pages.append(page("easy", "A group is a set of moves."))
    build = build_of(tmp_path, pages, {each.id: 7 for each in pages} | {"easy": 2})
    assert ids(build, "group", limit=301)[-1] == "easy"
    assert ids(build, "group", 2)[0] == "easy"
