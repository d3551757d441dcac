"""Passages: the pieces of a section that are short enough for the sentence model."""

import math
import re
from collections.abc import Iterator

from readladder.core.page import Kind, Page
from readladder.indexer.catalog.sections import sections_of
from readladder.text.sentences import sentence_starts
from readladder.text.tex.formulas import FORMULA

LONGEST = 1100  # characters, which with a title are about what the model reads
SHORT = 450  # the same for the multilingual model, which learnt from single sentences
_SLACK = 150  # characters by which a cut moves to reach a sentence's end
_LONGEST_NAME = 200  # characters of a title or a heading


def passages_of(page: Page, language: str, longest: int = LONGEST) -> list[tuple[int, str]]:
    """Each passage's section and text, which begins with the title and the heading.

    Every section has at least one.
    """
    found = []
    for number, section in enumerate(sections_of(page.blocks)):
        names = dict.fromkeys(filter(None, (page.title, section.heading)))
        opening = "".join(f"{name[:_LONGEST_NAME]}. " for name in names)
        blocks = page.blocks[section.start : section.end]
        text = "\n".join(b.text for b in blocks if b.kind is not Kind.HEADING or b.cell)
        pieces = _pieces(FORMULA.sub("", text), language, longest)
        found += [(number, opening + piece) for piece in pieces]
    return found


def title_of(page: Page) -> str:
    """What is encoded to stand for the page's title. An untitled page's opening does."""
    return (page.title or page.text)[:_LONGEST_NAME]


def _pieces(text: str, language: str, longest: int) -> Iterator[str]:
    """Of about equal length, so that none is a scrap."""
    count, start = math.ceil(len(text) / longest), 0
    slack = _SLACK * longest // LONGEST
    for piece in range(1, count):
        aim = piece * len(text) // count
        near = text[aim - slack : aim + slack]
        lines = (line.end() for line in re.finditer("\n", near))
        ends = [aim - slack + end for end in (*sentence_starts(near, language), *lines)]
        space = text.find(" ", aim, aim + slack) + 1
        cut = min((abs(end - aim), end) for end in ends)[1] if ends else space or aim
        yield text[start:cut].strip()
        start = cut
    yield text[start:].strip()
