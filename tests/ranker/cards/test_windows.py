"""What a quoted window keeps, so that its sentences stay true."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readladder.core.page import Block, Cell, Kind
from readladder.ranker.cards.windows import LONGEST, windows_of

PADDING = "Keep the skin around it clean and dry, and look at it again in the morning"


def item(text, depth=1):
    return Block(Kind.ITEM, text, depth)


def paragraph(text):
    return Block(Kind.PARAGRAPH, text)


def holding(words, blocks):
    [text] = [each.text for each in windows_of(blocks, "en") if words in each.text]
    return text


@pytest.mark.parametrize("lead", [Block(Kind.HEADING, "Don't"), paragraph("Don't:")])
def test_an_item_far_down_a_list_keeps_what_stands_above_the_list(lead):
    items = [*(item(f"{PADDING} {n}") for n in range(12)), item("burst a blister yourself")]
    text = holding("burst", [lead, *items])
    assert text.startswith(f"{lead.text}\n…\n")
    assert text.endswith("• burst a blister yourself")


def test_an_inner_item_keeps_the_outer_one():
    inner = [*(item(f"{PADDING} {n}", 2) for n in range(12)), item("aspirin", 2)]
    text = holding("aspirin", [paragraph("Never give:"), item("to a child", 1), *inner])
    assert text.startswith("Never give:\n• to a child\n…")


@pytest.mark.parametrize("label", [Block(Kind.HEADING, "Myth"), paragraph("Myth: it is simple.")])
def test_a_myth_is_never_quoted_as_a_fact(label):
    claim = f"{PADDING}. " * 12 + "Butter heals a burn."
    blocks = [label, paragraph(claim)]
    if label.kind is Kind.PARAGRAPH:
        blocks = [paragraph(f"{label.text} {claim}")]
    assert holding("Butter", blocks).startswith("Myth")


@pytest.mark.parametrize(
    ("marked", "expected"), [(True, "Age: 12; Dose: 60 ml"), (False, "Age; Dose\n…\n")]
)
def test_a_row_keeps_its_tables_headings(marked, expected):
    rows = [("Age", "Dose"), *((f"{n}. {PADDING}", "some") for n in range(9)), ("12", "60 ml")]
    cells = [
        Block(Kind.CELL, text, cell=Cell(0, row, column, header=marked and not row))
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]
    assert expected in holding("60 ml", cells)


def test_a_sentence_keeps_the_one_that_it_points_to():
    text = (
        f"{PADDING}. " * 7
        + "Mars is the fourth planet from the Sun. It has two very small, dark moons."
    )
    assert holding("moons", [paragraph(text)]).startswith("Mars is the fourth")


_TEXTS = st.lists(st.sampled_from(["It", "Myth:", "Cats", "purr.", "not", "x" * 90]), min_size=1)
_BLOCKS = st.tuples(st.sampled_from(Kind), _TEXTS.map(" ".join), st.integers(0, 3)).map(
    lambda fields: Block(*fields)
)


@given(st.lists(_BLOCKS, max_size=12))
def test_every_window_is_short_and_each_line_is_quoted_from_its_place(blocks):
    for window in windows_of(blocks, "en"):
        text, spans = window.quoted()
        assert len(text) <= LONGEST
        for at, (start, end) in spans.items():
            [(block, first, last)] = window.lines[at].places
            assert text[start:end] == blocks[block].text[first:last]


@pytest.mark.parametrize(
    "blocks",
    [
        [Block(Kind.HEADING, "Myth"), paragraph("Butter heals a burn."), paragraph("Fact: No.")],
        [paragraph("Myth: Butter heals a burn. It cools. Fact: No.")],
        [paragraph("True or false?"), item("Butter heals a burn."), paragraph("Fact: No.")],
    ],
)
def test_a_myth_is_no_statement_but_the_fact_after_it_is(blocks):
    [window] = windows_of(blocks, "en")
    assert [window.lines[at].text for at in window.statements()] == ["Fact: No."]
