"""A language's `Defining` cues, put together as the expressions that `definitions.py` matches."""

import re
from functools import cache
from typing import NamedTuple

from readladder.text.languages import LANGUAGES


class Patterns(NamedTuple):
    """The first three have the groups `term`, `owner`, `any_owner`, `alias` and `the`."""

    subject: re.Pattern[str]  # a term that opens a clause, and its verb
    named: re.Pattern[str]  # a verb, and the term that it gives as a name
    glossed: re.Pattern[str]  # the term at the end of a text
    gloss: re.Pattern[str]  # the opening of an aside
    listing: re.Pattern[str]  # what follows is the rest of a list
    broken: re.Pattern[str]  # a hole, or a pointer to something that isn't there
    condition: re.Pattern[str]
    setting: re.Pattern[str]
    narrows: re.Pattern[str]
    comments: re.Pattern[str]
    points_back: re.Pattern[str]
    follows_on: re.Pattern[str]
    argues: re.Pattern[str]
    introduces: re.Pattern[str]
    task: re.Pattern[str]
    assuming_heading: re.Pattern[str]


@cache
def patterns_of(language: str) -> Patterns:
    """They expect each formula to be masked by zeros."""
    record = LANGUAGES[language]
    cues = record.cues.defining
    stops = "|".join(sorted({*record.stop_words, *cues.ends_term.split()}))
    word = rf"(?!(?:{stops})(?![\w-]))[^\W\d_][\w'’-]*+"
    name = rf"{word}(?: {word}){{0,3}}+"
    article = rf"(?:(?:{cues.article}) )?[\"“]?"
    owner = rf" (?:{cues.link}) (?:(?:{cues.definite}) |(?P<any_owner>(?:{cues.any}) ))?{name}"
    alias = rf"(?:,? (?:{cues.alias}) | \((?:(?:{cues.alias}) )?){article}(?P<alias>{name})[,)]?"
    term = (
        rf"(?:(?=(?P<the>{cues.definite}) ))?{article}(?P<term>{name})[\"”]?(?: 0+)?"
        rf"(?P<owner>{owner})?(?:{alias})?"
    )
    symbol = r"(?: 0+| [a-z]\b)?(?: \([^()]{1,80}\))?"
    sources = {
        "subject": rf"(?:^(?P<setting>[^,]{{2,30}}, )??|[;:] |, (?:{cues.joins}) ){term}{symbol} "
        rf"(?:(?P<means>{cues.means})|(?P<is_a>{cues.is_a})|{cues.describes})\b",
        "named": rf"\b(?:(?P<is_called>{cues.is_called})|(?P<called>{cues.called})|{cues.copula})"
        rf" ?(?<= ){term}(?:(?: (?:{cues.on}) \S+(?: \S+)??)?,? (?P<condition>{cues.condition})\b"
        r"|(?P<closes>[\"”]?[.,;:]))?",
        "glossed": rf"(?:^|[,;:] |\b(?:{stops}|{cues.verb}) ){term}{symbol}$",
        "gloss": rf"(?:, (?-i:(?=[a-z]))|: |—| [–—-] )(?:{cues.glosses})\b"
        rf"|, (?P<whereby>{cues.whereby})\b|(?P<bracket> \()(?=[^\W\d]{{3}}|a )",
        "listing": rf"[^,;]*(?:,|,? (?:{record.cues.conjunction})) (?:{cues.article}) ",
        "broken": rf"{cues.points_away}|(?-i:{cues.hole})|[(\[]\W*[])]| [.,;]|[,:] ?[,.;]|_{{3}}",
        "condition": rf"\b(?:{cues.condition})\b",
        "setting": rf"(?:{cues.setting})\b",
        "narrows": rf"\b(?:{cues.narrows})\b",
        "comments": rf"(?: (?!(?:{cues.narrows}) )[\w-]+,?){{0,2}} (?:{cues.comments})\b",
        "points_back": rf"(?:{cues.points_back})\b",
        "follows_on": rf"(?:{cues.follows_on})\b",
        "argues": rf"{cues.argues}|\?",
        "introduces": rf"^(?:{cues.introduces}) ",
        "task": rf"(?:\W?\w{{1,2}}[.)] )?(?:{cues.task})\b",
        "assuming_heading": cues.assuming_heading,
    }
    return Patterns(**{field: re.compile(each, re.IGNORECASE) for field, each in sources.items()})
