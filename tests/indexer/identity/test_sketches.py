import json
import random
from itertools import islice

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.page import Block, Kind, Page
from readladder.indexer.identity.sketches import near_originals, sketch


def text(seed, words=400):
    return " ".join(f"w{n}" for n in random.Random(seed).choices(range(5000), k=words))


def stand_ins(texts, preference=None, titles=None):
    titled = zip(titles or ["Title"] * len(texts), texts, strict=True)
    pages = [Page("", title, (Block(Kind.PARAGRAPH, t),)) for title, t in titled]
    sketches = np.array([*map(sketch, pages)])
    return near_originals(sketches, np.array(preference or range(len(pages)))).tolist()


def test_copies_and_near_copies_give_way_to_the_preferred_page():
    original = text(1)
    copies = [original.upper(), f"Printed from a mirror. {original}", original.replace(" ", ", ")]
    assert stand_ins([original, text(2), *copies], [3, 0, 2, 1, 4]) == [3, 1, 3, 3, 3]


def test_an_excerpt_and_pages_that_share_a_template_are_no_copies():
    template = text(0, 300)
    pages = [text(1), text(1, 200), *(f"{template} {text(n, 100)}" for n in range(2, 200))]
    assert stand_ins(pages) == list(range(200))


def test_one_template_filled_in_for_two_subjects_is_two_pages():
    texts = [
        f"{text(1, 100)} vitamin {name} {text(2, 100)} vitamin {name} {text(3, 100)}"
        for name in "ADA"
    ]
    texts[2] += " Printed from a mirror."
    assert stand_ins(texts, titles=["Vitamin A", "Vitamin D", "Vitamin A - Mirror"]) == [0, 1, 0]


def test_short_pages_are_copies_only_if_equal():
    pages = ["", "", "x + y", "x - y", "Vitamin A helps.", "Vitamin D helps.", "Vitamin A helps."]
    assert stand_ins(pages) == [0, 0, 2, 3, 4, 5, 4]


def test_a_chain_of_small_edits_does_not_join_its_ends():
    words = text(1, 1000).split()
    found = stand_ins([" ".join(words[n : n + 400]) for n in range(0, 600, 10)])
    assert all(0 <= place - stand_in <= 8 for place, stand_in in enumerate(found))
    assert len(set(found)) < 30


@given(st.permutations(range(12)))
def test_the_order_of_pages_does_not_matter(order):
    texts = [text(n % 3, 400 + 12 * n) for n in range(12)]
    expected = stand_ins(texts)
    found = stand_ins([texts[n] for n in order], order)
    assert [order[place] for place in found] == [expected[n] for n in order]


def test_a_plain_language_rewrite_is_no_copy(data):
    for name in ("domains/medicine-pairs.jsonl", "english/onestop.jsonl"):
        with (data / name).open(encoding="utf-8") as file:
            rows = [json.loads(line) for line in islice(file, 2000)]
        found = stand_ins([row["text"] for row in rows])
        assert not [
            row["id"]
            for row, n in zip(rows, found, strict=True)
            if row["level"] != rows[n]["level"]
        ]
