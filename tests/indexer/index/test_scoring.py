"""The arrays give what a plain, slow scorer gives, for any small corpus and any query."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from readladder.core.concept import Concept
from tests.support.builds import build_of, page, request, with_sections
from tests.support.literal_search import Literal

WORDS = ["a", "a", "of", "of", "prime", "Primes", "number", "multiple", "multiplication", "ring"]
WORDS += ["zero", "nought", "whole", "integer", "1", "primering"]
CONCEPTS = [
    Concept("zero", ("nought",)),
    Concept("whole number", ("integer", "a prime number")),
    "prime ring",
]


def runs(pieces, most):
    return st.lists(pieces, min_size=1, max_size=most).map(" ".join)


words = st.sampled_from([*WORDS, "absent"])
texts = runs(st.sampled_from([*WORDS, ";"]), 10)
corpora = st.lists(
    st.tuples(texts, texts, texts, st.lists(texts, max_size=2)), min_size=1, max_size=25
)
queries = runs(words, 2) | runs(words, 12)
searches = st.tuples(queries, st.sampled_from([0, 0.3]))


@given(corpora, st.lists(searches, min_size=20, max_size=20), st.sampled_from([1, 8]))
@settings(max_examples=40)
def test_matches_and_their_scores(corpus, asked, copies):
    pages = [
        with_sections(page(str(number), text, title, heading), *((each, each) for each in more))
        for number, (text, title, heading, more) in enumerate(corpus * copies)
    ]
    # Small chunks and segments, so that a small corpus has their seams too.
    with (
        TemporaryDirectory() as folder,
        patch("readladder.indexer.index.embedded.layout._CHUNK", 200),
    ):
        build = build_of(Path(folder), pages, None, CONCEPTS, segment_words=400)
        literal = Literal(build.catalog)
        for query, floor in asked:
            literal.check(
                build.searcher, request(build, query)._replace(floor=floor, needed=500), 1e-5
            )
