import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.ranker.search.query import parse
from readladder.text.words import words
from tests.support.builds import queries


def parts(text):
    query = parse(text, "en")
    named = (
        query._replace(words=" ".join(filter(None, query.words)))
        ._replace(text="", stressed=frozenset(), raw="", wanted="")
        ._asdict()
    )
    return {name: part for name, part in named.items() if part}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NOT OR ring", {"words": "not or ring"}),
        ("a*b title:x~2", {"words": "a b title x 2"}),
        ('"', {}),
        ('"open ended', {"words": "open ended"}),
        ('"Rate of" change', {"words": "rate of change", "phrases": (("rate", "of"),)}),
        ("“curly quotes”", {"words": "curly quotes", "phrases": (("curly", "quotes"),)}),
        ('ring -jewel -"a b"', {"words": "ring", "excluded": (("jewel",), ("a", "b"))}),
        ("x-ray -5 -b/2 -y = 1", {"words": "x ray 5 b 2 y 1"}),
        ("vitamin -D -b12", {"words": "vitamin", "excluded": (("d",), ("b12",))}),
        ("ring SITE:Example.org", {"words": "ring", "sites": ("example.org",)}),
        ("site:https://www.example.org/a?b", {"sites": ("example.org",)}),
        ("site:*.edu -site:.mit.edu", {"sites": ("edu",), "excluded_sites": ("mit.edu",)}),
        ("website:foo site:", {"words": "website foo site"}),
    ],
)
def test_operators_and_what_only_looks_like_one(text, expected):
    assert parts(text) == expected


@given(queries)
def test_any_string_parses_and_its_phrases_are_among_its_words(text):
    query = parse(text, "en")
    assert all(phrase and all(phrase) for phrase in query.phrases + query.excluded)
    assert {word for phrase in query.phrases for word in phrase} <= set(query.words)
    assert all(query.sites + query.excluded_sites)


@given(queries)
def test_blanking_filters_leaves_the_rest_in_place(text):
    blanked = parse(text, "en").wanted
    assert all(new in (old, " ") for old, new in zip(text, blanked, strict=True))


@given(st.text(st.characters(exclude_characters='"“”„«»:-')))
def test_a_string_without_operators_is_just_words(text):
    assert parse(text, "sv")[:5] == (words(text, "sv"), (), (), (), ())
