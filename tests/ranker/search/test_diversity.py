from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readladder.ranker.search.diversity import ABOUT_AS_WELL, SCREEN, diversified
from tests.support.builds import build_of, ids, page, search

rankings = st.lists(st.tuples(st.integers(5, 20), st.sampled_from([0, 0, 0, 1, 2])), max_size=40)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    pages = [page(f"big-{n}", f"angle angle {n}", source="big") for n in range(1100)]
    pages[150:] = [page(each.id, "angle" + " x" * 9, source="big") for each in pages[150:]]
    pages += [page(f"small-{n}", f"angle angle {n} x", source=f"small-{n % 2}") for n in range(4)]
    pages += [page("weak", "angle" + " x" * 90, source="weak")]
    levels = {each.id: 3 + number % 3 / 2 for number, each in enumerate(pages)}
    return build_of(tmp_path_factory.mktemp("build"), pages, levels)


def test_one_source_gives_way_to_those_that_match_about_as_well(build):
    sources = [hit.source.partition("-")[0] for hit in search(build, "angle").hits]
    assert sources == ["big"] * 4 + ["small"] * 4 + ["big"] * 2


@pytest.mark.parametrize("level", [None, 3])
def test_pages_of_any_size_are_slices_of_one_order(build, level):
    whole = ids(build, "angle", level, limit=2000)
    assert len(set(whole)) == len(whole) == 1105
    for offset, limit in [
        (0, 0),
        (0, 3),
        (0, 10),
        (0, 1000),
        (7, 7),
        (60, 10),
        (995, 10),
        (1100, 9),
    ]:
        assert ids(build, "angle", level, limit=limit, offset=offset) == whole[offset:][:limit]


def literally(scores, sources, per_source):
    waiting, screen = list(range(len(scores))), []
    while waiting and len(screen) < SCREEN:
        shown = Counter(sources[hit] for hit in screen)
        rivals = [
            hit
            for hit in waiting
            if shown[sources[hit]] < per_source
            and scores[hit] >= ABOUT_AS_WELL * scores[waiting[0]]
        ]
        screen.append((rivals or waiting)[0])
        waiting.remove(screen[-1])
    return screen + waiting


@settings(max_examples=300)
@given(rankings, st.integers(1, 10), st.integers(SCREEN, 40))
def test_the_order_follows_the_rule_and_a_settled_one_is_final(ranking, per_source, depth):
    ranking.sort(key=lambda hit: -hit[0])
    scores, sources = [score for score, _ in ranking], np.array([own for _, own in ranking], int)
    hits, expected = list(range(len(ranking))), literally(scores, sources, per_source)
    assert diversified(hits, scores, sources, per_source)[0] == expected
    ordered, settled = diversified(hits[:depth], scores[:depth], sources, per_source)
    assert not settled or ordered == expected[:depth]
