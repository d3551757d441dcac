"""The same sentences in many layouts."""

import textwrap
from itertools import cycle
from string import ascii_lowercase

from readladder.core.page import Block, Cell, Kind, Page

MARKS = "¹²", "[3]", " [3, 4]", r"\(^{1,2}\)", "ᵃ", "⁴˒⁵", "[citation needed]", "(7)", "12"
BEFORE_STOPS = (
    "(7)",
    "[citation needed]",
    "(Okafor et al., 2019)",
    "(Berg & Moreau 2004; Ito 2011: 4)",
)
NUMERALS = "i", "ii", "iii", "iv", "v", "vi"


def layouts(sentences):
    """Pages by the name of their layout, with plain prose first."""
    text, bare = " ".join(sentences), [each.removesuffix(".") for each in sentences]
    lines = textwrap.wrap(text, 42, break_on_hyphens=False)
    found = {
        "prose": _all(Kind.PARAGRAPH, [text]),
        "list": _all(Kind.ITEM, sentences),
        "list without full stops": _all(Kind.ITEM, bare),
        "list with semicolons": _all(Kind.ITEM, [f"{each};" for each in bare]),
        "typed bullets": _all(Kind.PARAGRAPH, [" ".join(f"• {each}" for each in bare)]),
        "typed letters": _all(Kind.PARAGRAPH, map("{}) {}".format, ascii_lowercase, bare)),
        "typed numerals": _all(Kind.PARAGRAPH, map("{}. {}".format, cycle(NUMERALS), bare)),
        "letters in one paragraph": _all(
            Kind.PARAGRAPH, [" ".join(map("({}) {}".format, ascii_lowercase, sentences))]
        ),
        "lines": _all(Kind.PARAGRAPH, lines),
        "verse": _all(Kind.PARAGRAPH, [line[0].upper() + line[1:] for line in lines]),
        "cells": [
            Block(Kind.CELL, each, cell=Cell(0, row, column))
            for row, sentence in enumerate(bare)
            for column, each in enumerate((f"Step {row}", sentence))
        ],
        "slides": [
            block
            for each in bare
            for block in (Block(Kind.HEADING, "Next slide", 1), Block(Kind.ITEM, each, 1))
        ],
    }
    for mark in BEFORE_STOPS:
        found[f"citations as {mark}."] = _all(
            Kind.PARAGRAPH, [" ".join(f"{each[:-1]} {mark}{each[-1]}" for each in sentences)]
        )
    for mark in MARKS:
        found[f"citations as {mark}"] = _all(
            Kind.PARAGRAPH, [" ".join(each + mark * each.endswith(".") for each in sentences)]
        )
    return {name: Page("", "", tuple(blocks)) for name, blocks in found.items()}


def _all(kind, texts):
    return [Block(kind, text) for text in texts]
