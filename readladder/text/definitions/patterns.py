"""A language's `Defining` cues, as compiled expressions."""

import re
from functools import cache
from typing import NamedTuple

from readladder.text.languages import LANGUAGES


class Patterns(NamedTuple):
    """Those without a comment match the cues of the same name."""

    broken: re.Pattern[str]  # a hole, or a pointer to something that isn't there
    see_also: re.Pattern[str]  # a pointer that the sentence can do without
    points_back: re.Pattern[str]
    follows_on: re.Pattern[str]
    shows: re.Pattern[str]
    argues: re.Pattern[str]
    introduces: re.Pattern[str]
    task: re.Pattern[str]
    glossary_heading: re.Pattern[str]
    sets_work: re.Pattern[str]
    hands_over: re.Pattern[str]  # any word, and then `handed_over`
    exercise_heading: re.Pattern[str]
    example_heading: re.Pattern[str]
    teaching_heading: re.Pattern[str]
    pupils: re.Pattern[str]
    delicate: re.Pattern[str]
    misleads: re.Pattern[str]
    summary_heading: re.Pattern[str]


@cache
def patterns_of(language: str) -> Patterns:
    cues = LANGUAGES[language].cues.defining
    sources = {
        "broken": rf"{cues.points_away}|(?-i:{cues.hole})"
        r"|[(\[]\W{0,9}[])]| [.,;]|[,:] ?[,.;]|_{3}",
        "see_also": rf" \((?:{cues.see}) [^()]{{0,30}}\)|, (?:{cues.see}) [\w. ]{{0,20}}(?=\.$)",
        "points_back": rf"(?:{cues.points_back})\b",
        "follows_on": rf"(?:{cues.follows_on})\b",
        "shows": rf"\b(?:{cues.shows})\b",
        "argues": rf"{cues.argues}|\?",
        "introduces": rf"^(?:{cues.introduces}) ",
        "task": rf"(?:\W?\w{{1,2}}[.)] )?(?:{cues.sets_work}|{cues.task})\b(?! (?:{cues.copula}) )",
        "sets_work": rf"(?:\W?\w{{1,2}}[.)] )?(?:{cues.sets_work})\b(?! (?:{cues.copula}) )",
        "hands_over": rf"\w+ (?:{cues.handed_over})\b",
        "glossary_heading": rf"(?:^|[.:] |\d )(?:{cues.glossary_heading})(?:[.:]|$)",
        "exercise_heading": cues.exercise_heading,
        "example_heading": cues.example_heading,
        "teaching_heading": cues.teaching_heading,
        "pupils": cues.pupils,
        "delicate": cues.delicate,
        "misleads": cues.misleads,
        "summary_heading": cues.summary_heading,
    }
    return Patterns(**{field: re.compile(each, re.IGNORECASE) for field, each in sources.items()})
