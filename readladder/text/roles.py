"""What a section is for: explaining, showing an example, setting work, or telling the teacher."""

import re
from collections.abc import Sequence
from enum import IntEnum

from readladder.core.page import Block, Kind
from readladder.text.definitions.patterns import patterns_of
from readladder.text.sentences import has_full_stop, sentences

_STUB = 80  # characters, under which text that holds no sentence explains nothing
_PROBLEM = 300  # characters, up to which a paragraph that ends in a question is a problem's story
_HEADED = 5  # times as much as it otherwise would, that asking counts under a heading for exercises
_OPTION = re.compile(r"\(?[A-Ea-e][.)](?: |$)")
_BLANK = re.compile(r"_{3}|\.{5}|…{2}")


class Role(IntEnum):
    EXPLANATION = 0
    EXAMPLE = 1
    EXERCISE = 2
    TEACHING_NOTES = 3
    STUB = 4
    BARE = 5  # a heading with nothing under it

    @property
    def explains(self) -> bool:
        return self <= Role.EXAMPLE


def role_of(headings: Sequence[str], blocks: Sequence[Block], language: str) -> Role:
    """`headings` are the page's title and those that the section stands under, its own last."""
    patterns, above = patterns_of(language), ". ".join(headings)
    body = [block for block in blocks if block.kind is not Kind.HEADING or block.cell]
    if not body:
        return Role.BARE
    if patterns.teaching_heading.search(above):
        return Role.TEACHING_NOTES
    if patterns.example_heading.search(headings[-1]):
        return Role.EXAMPLE
    asking, telling = _asking_and_telling(body, headings[-1].endswith("?"), language)
    if patterns.exercise_heading.search(above):
        asking = _HEADED * max(asking, _STUB / 2)
    if asking > telling:
        return Role.EXERCISE
    is_scrap = not telling and sum(len(block.text) for block in body) < _STUB
    return Role.STUB if is_scrap else Role.EXPLANATION


def asks_for_exercises(query: str, language: str) -> bool:
    """Whether a query names such a role, as "fractions worksheet" and "lesson plan" do."""
    patterns = patterns_of(language)
    return bool(patterns.exercise_heading.search(query) or patterns.teaching_heading.search(query))


def _asking_and_telling(body: Sequence[Block], asked: bool, language: str) -> tuple[float, float]:
    """The characters that set work, options and blanks included, and those that state something."""
    sets_work, asking, telling = patterns_of(language).sets_work.match, 0, 0
    for block in body:
        text = block.text
        if asked and _OPTION.match(block.marker or text):
            asking += len(text)
        elif len(text) < _PROBLEM and (
            text.endswith("?") or sets_work(text) or _BLANK.search(text)
        ):
            asking, asked = asking + len(text), True
        else:
            own = (
                sum(len(x) for x in sentences(text, language) if x[-1] == "?") if "?" in text else 0
            )
            is_prose = has_full_stop(text, colon=True) or len(text) > _STUB
            # A table states something too, and so does a list that belongs to no question.
            stated = is_prose or block.kind is Kind.CELL or (not asked and block.kind is Kind.ITEM)
            asking, telling = asking + own, telling + stated * (len(text) - own)
            asked = text.endswith("?") or (asked and not is_prose)
    return asking, telling
