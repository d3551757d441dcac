import pytest

from readladder.core.concept import Concept
from readladder.ranker.search.engine import complete
from tests.support.builds import build_of, page, search

TEXTS = [
    "A polynomial of a prime number: the theorem. Angle, angle and ankle.",
    "Prime numbers, a primitive root and twin primes. H1N1 came in 2009.",
    "A prime number again, and a heart attack, and Gödel numbering.",
]
CONCEPTS = ["primitive root", "prime number", "prime numbers", "twin prime", "primary ideal"]
CONCEPTS += [Concept("myocardial infarction", ("heart attack",)), "Gödel numbering"]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    pages = [page(str(number), text) for number, text in enumerate(TEXTS)]
    return build_of(tmp_path_factory.mktemp("build"), pages, concepts=CONCEPTS)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("polinomail", "polynomial"),
        ('"Prime numbr" -theorm', '"Prime number" -theorm'),
        ('"Prime numbr" site:angel.org', None),  # It would find nothing.
        ("anhle 2008", "angle 2008"),  # the commoner of two that are as near
        ("polynomials", None),
        ("h2n1 2008", None),
        ("twn", "twin"),
        ("tumbers", "numbers"),
        ("tumbors", None),  # a slip in the first letter, and another
        ("xylophone", None),
    ],
)
def test_spelling_comes_from_the_domains_own_words(build, query, expected):
    assert search(build, query).suggestion == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("pri", ["prime number", "primitive root", "twin prime"]),
        ("  PRIME   n", ["prime number"]),
        ("heart", ["myocardial infarction"]),
        ("gode", ["Gödel numbering"]),
        ("rime", []),
        (" ", []),
    ],
)
def test_completion_offers_concepts_that_have_pages(build, typed, expected):
    assert [each.concept for each in complete(build, typed)] == expected
    assert [each.concept for each in complete(build, typed, 1)] == expected[:1]
