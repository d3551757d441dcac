"""The arrays give what a plain, slow scorer gives, for any small corpus and any query."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readladder.core.concept import Concept
from readladder.core.settings import SearchSettings
from readladder.ranker.search.ranking import MODES, request_for
from tests.support.builds import build_of, page
from tests.support.literal_search import Literal

WORDS = ["a", "a", "of", "of", "prime", "Primes", "number", "multiple", "multiplication", "ring"]
WORDS += ["zero", "nought", "whole", "integer", "1"]
CONCEPTS = [Concept("zero", ("nought",)), Concept("whole number", ("integer",)), "prime ring"]


def runs(pieces, most):
    return st.lists(pieces, min_size=1, max_size=most).map(" ".join)


words = st.sampled_from([*WORDS, "absent"])
texts = runs(st.sampled_from([*WORDS, ";"]), 10)
levels = st.sampled_from([None, 1, 2.5, 3.49, 4, 7])
corpora = st.lists(st.tuples(texts, texts, texts, levels), min_size=1, max_size=25)
operators = st.one_of(
    runs(words, 3).map('"{}"'.format),
    runs(words, 3).map('-"{}"'.format),
    st.sampled_from(["site:0.example", "-site:1.example"]),
)
queries = runs(words, 2) | runs(words, 12) | runs(words | operators, 4)
searches = st.tuples(queries, levels, st.sampled_from(MODES), st.sampled_from([1, 3, 100]))


@given(corpora, st.lists(searches, min_size=20, max_size=20), st.sampled_from([1, 8]))
@settings(max_examples=40)
def test_hits_scores_and_counts(corpus, asked, copies):
    rows = {str(number): row for number, row in enumerate(corpus * copies)}
    pages = [
        page(name, text, title, heading, url=f"https://{int(name) % 3}.example/")
        for name, (text, title, heading, _) in rows.items()
    ]
    # Small chunks and segments, so that a small corpus has their seams too.
    with (
        TemporaryDirectory() as folder,
        patch("readladder.indexer.index.embedded.layout._CHUNK", 200),
    ):
        rated = {name: row[-1] for name, row in rows.items()}
        build = build_of(Path(folder), pages, rated, CONCEPTS, segment_words=400)
        literal = Literal(build.catalog, build.levels.level)
        for query, level, mode, depth in asked:
            request = request_for(build, query, SearchSettings(), level, mode, depth)
            found, (scores, counts) = build.searcher.search(request), literal.search(request)
            assert found.counts == counts
            best = sorted(scores.values(), reverse=True)[:depth]
            assert found.scores == pytest.approx(best, rel=1e-5)
            assert found.scores == pytest.approx([scores[hit] for hit in found.pages], rel=1e-5)
            ranked = list(zip([-score for score in found.scores], found.pages, strict=True))
            assert ranked == sorted(set(ranked))
