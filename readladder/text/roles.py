"""What a section is for: explaining, showing an example, setting work, or telling the teacher."""

import re
from collections.abc import Sequence
from enum import IntEnum

from readladder.core.page import Block, Kind
from readladder.text.definitions.patterns import patterns_of
from readladder.text.definitions.slots import Sentence
from readladder.text.sentences import has_full_stop, sentences

_STUB = 80  # characters, under which text that holds no sentence explains nothing
_PROBLEM = 300  # characters, up to which a paragraph that ends in a question is a problem's story
_HEADED = 5  # times as much as it otherwise would, that asking counts under a heading for exercises
_LINES = Kind.PARAGRAPH, Kind.ITEM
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
    is_worksheet = bool(patterns.exercise_heading.search(above))
    given = set_as_work(body, above, language) if is_worksheet else set()
    rest = [block for at, block in enumerate(body) if at not in given]
    asking, telling = _asking_and_telling(rest, headings[-1].endswith("?"), language)
    if is_worksheet:
        asking += sum(len(body[at].text) for at in given)
        asking = _HEADED * max(asking, _STUB / 2)
    if asking > telling:
        return Role.EXERCISE
    is_scrap = not telling and sum(len(block.text) for block in body) < _STUB
    return Role.STUB if is_scrap else Role.EXPLANATION


def set_as_work(blocks: Sequence[Block], headings: str, language: str) -> set[int]:
    """The blocks that an instruction hands to the reader to work on, and which may be false.

    They are the numbered items after it and, in a worksheet, any lines of one sentence.
    """
    patterns, found, instructed = patterns_of(language), set(), False
    is_worksheet = patterns.exercise_heading.search(headings)
    for at, block in enumerate(blocks):
        is_numbered = block.marker or _OPTION.match(block.text)
        is_short = block.kind in _LINES and len(block.text) < _PROBLEM
        said = [*sentences(block.text, language)] if is_short else []
        if instructed and (is_numbered or (is_worksheet and len(said) == 1)):
            found.add(at)
        elif is_numbered or not block.depth or block.kind is Kind.HEADING:
            instructed = any(_instructs(each, language) for each in said)
            # One numbered step, such as "2. Find the sum.", does not govern the next.
            instructed &= bool(is_worksheet or not is_numbered)
    return found


def _instructs(sentence: str, language: str) -> bool:
    """A verb of school tasks, or any bare word before what is handed over: "Tick each…"."""
    patterns = patterns_of(language)
    if patterns.hands_over.match(sentence):
        return Sentence.of(sentence, language).classes[0] in ("word", "call")
    return bool(patterns.sets_work.match(sentence))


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
