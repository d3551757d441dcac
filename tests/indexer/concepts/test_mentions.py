"""The concept counter."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.concept import Concept
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.concepts.mentions import mentions_in
from tests.support.builds import build_of, page

NAMES = ["prime", "prime number", "prime number theorem", "matrix", "vitamin A", "multiple"]
CONCEPTS = [*map(Concept, NAMES), Concept("heart attack", ("myocardial infarction",))]


def counted(text, concepts=CONCEPTS, language="en"):
    [row] = mentions_in([page("it", text)], concepts, language).counts.toarray()
    return {concept.name: count for concept, count in zip(concepts, row, strict=True) if count}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The prime number theorem", {"prime number theorem": 1}),
        ("PRIME NUMBERS, a prime-number and primes", {"prime number": 2, "prime": 1}),
        ("It is prime. Number two\nis prime\nnumber three", {"prime": 2}),
        (r"prime \(p\) number \(\text{matrix}\)", {"prime": 1, "matrix": 1}),
        ("Matrices and a matrix's rank", {"matrix": 2}),
        ("vitamin D and vitamin A", {"vitamin A": 1}),
        ("multiplication and a primer", {}),
        ("Heart attacks, or myocardial infarction", {"heart attack": 2}),
    ],
)
def test_whole_names_are_counted_and_the_longest_wins(text, expected):
    assert counted(text) == expected


def test_swedish_inflections_count():
    concepts = [Concept("ekvation"), Concept("får")]
    assert counted("Ekvationerna och en ekvation, sa far.", concepts, "sv") == {"ekvation": 2}


def test_titles_and_headings_are_counted_apart_too():
    found = mentions_in([page("it", "matrix", "Matrix", "matrix, matrix")], CONCEPTS, "en")
    assert [each.sum() for each in (found.counts, found.in_title, found.in_heading)] == [4, 1, 1]


def test_names_that_fold_alike_share_their_count_and_one_is_distinct():
    concepts = [Concept("Primes"), Concept("prime"), Concept("?!")]
    assert counted("a prime", concepts) == {"Primes": 1, "prime": 1}
    assert mentions_in([], concepts, "en").distinct.tolist() == [False, True, True]


def test_an_index_gives_the_counts_that_the_pages_do(tmp_path):
    pages = [page(str(n), "prime numbers; " * n, "Matrices" * (n % 2)) for n in range(9)]
    build = build_of(tmp_path, pages, concepts=CONCEPTS, segment_words=10)
    assert build.graph.page_counts.tolist() == [0, 8, 0, 4, 0, 0, 0]


def test_spans_lie_on_the_names_in_a_text():
    text = r"\(x\) Prime numbers and matrices"
    spans = ConceptMatcher.of(CONCEPTS, "en").spans(text)
    assert [(text[start:end], NAMES[number]) for start, end, number in spans] == [
        ("Prime numbers", "prime number"),
        ("matrices", "matrix"),
    ]


names = st.lists(st.sampled_from("abc"), min_size=1, max_size=3).map(tuple)


@given(st.lists(names, unique=True, max_size=8), st.lists(st.sampled_from("abc;"), max_size=30))
def test_the_trie_counts_as_a_plain_loop_does(listed, text):
    winners = []
    for length in (3, 2, 1):
        taken = {at for start, name in winners for at in range(start, start + len(name))}
        for start in range(len(text) - length + 1):
            name = tuple(text[start : start + length])
            if name in listed and taken.isdisjoint(range(start, start + length)):
                winners.append((start, name))
    found = [" ".join(name) for _, name in winners]
    concepts = [Concept(" ".join(name)) for name in listed]
    assert counted(" ".join(text), concepts) == {name: found.count(name) for name in found}


@given(st.lists(names, unique=True, max_size=8), st.lists(st.sampled_from("abc;"), max_size=30))
def test_a_text_from_outside_has_the_concepts_that_a_build_counts(listed, words):
    concepts, text = [Concept(" ".join(name)) for name in listed], " ".join(words)
    found = [concepts[number].name for *_, number in ConceptMatcher.of(concepts, "en").spans(text)]
    assert counted(text, concepts) == {name: found.count(name) for name in found}
