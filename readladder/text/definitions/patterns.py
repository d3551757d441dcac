"""A language's `Defining` cues, put together as the expressions that `wordings.py` matches."""

import re
from functools import cache
from typing import NamedTuple

from readladder.text.languages import LANGUAGES


class Patterns(NamedTuple):
    """The first three have the groups of a term: its article, name, owner and alias.

    Those without a comment match the cues of the same name.
    """

    language: str
    article: str
    empty: frozenset[str]  # words that tell nothing of a term
    subject: re.Pattern[str]  # a term that opens a clause, and its verb
    named: re.Pattern[str]  # a verb, and the term that it gives as a name
    glossed: re.Pattern[str]  # the term at the end of a text
    gloss: re.Pattern[str]  # the opening of an aside
    listing: re.Pattern[str]  # what follows is the rest of a list
    broken: re.Pattern[str]  # a hole, or a pointer to something that isn't there
    leans: re.Pattern[str]  # a sentence that names what the one before told of
    calls_it: re.Pattern[str]  # the same, as "We call this a…"
    see_also: re.Pattern[str]  # a pointer that the sentence can do without
    unique: re.Pattern[str]  # ends in "the"
    active: re.Pattern[str]
    personal: re.Pattern[str]
    defines: re.Pattern[str]
    general: re.Pattern[str]  # opens a sentence on a kind, and not on a thing in hand
    conditional: re.Pattern[str]  # defines what follows the verb, as in "is a square if"
    instance: re.Pattern[str]
    in_hand: re.Pattern[str]
    ranks: re.Pattern[str]
    aside: re.Pattern[str]  # ends in a remark and a naming, as "an important rule called"
    relative: re.Pattern[str]
    statement: re.Pattern[str]  # a clause with a verb of its own
    both_ways: re.Pattern[str]
    condition: re.Pattern[str]
    setting: re.Pattern[str]
    narrows: re.Pattern[str]
    comments: re.Pattern[str]
    points_back: re.Pattern[str]
    follows_on: re.Pattern[str]
    argues: re.Pattern[str]
    introduces: re.Pattern[str]
    task: re.Pattern[str]
    glossary_heading: re.Pattern[str]
    sets_work: re.Pattern[str]
    exercise_heading: re.Pattern[str]
    example_heading: re.Pattern[str]
    teaching_heading: re.Pattern[str]
    misleads: re.Pattern[str]
    summary_heading: re.Pattern[str]


@cache
def patterns_of(language: str) -> Patterns:
    """They expect each formula to be masked by zeros."""
    record = LANGUAGES[language]
    cues = record.cues.defining
    stops = "|".join(sorted({*record.stop_words, *cues.ends_term.split()}))
    word = rf"(?!(?:{stops})(?![\w-]))[^\W\d_][\w'’-]*+(?:\+\+|#)?"
    name = rf"{word}(?: {word}){{0,3}}+"
    article = rf"(?:(?:{cues.article}) )?[\"“]?"
    letter = r"(?:0+|[^\W\d_](?:[_^(]\S*|(?![\w-])))"
    owner = (
        rf" (?:{cues.link}) (?:(?P<any_owner>(?:{cues.any}) {name}|{letter})"
        rf"|(?P<the_owner>(?:{cues.definite}) )?{name})"
    )
    alias = rf"(?:,? (?:{cues.alias}) | \((?:(?:{cues.alias}) )?){article}(?P<alias>{name})[,)]?"
    term = (
        rf"(?:(?=(?P<the>{cues.definite}) (?!{cues.word_itself})))?"
        rf"(?P<article>(?:{cues.article}) )?[\"“]?(?P<term>{name})[\"”]?(?: {letter})?"
        rf"(?P<owner>{owner})?(?:{alias})?"
    )
    symbol = rf"(?: {letter})?(?: \([^()]{{1,80}}\))?"
    comments = rf"(?:(?!(?:{cues.narrows}) )[\w-]+,? ){{0,2}}(?:{cues.comments})\b"
    sources = {
        "subject": rf"(?:^(?P<setting>[^,]{{2,40}}, |(?:{cues.reminds}) )??|[;:] "
        rf"|, (?:{cues.joins}) ){term}"
        rf"(?: (?:{record.cues.conjunction}) (?P<twin>{name})(?= (?:{cues.are}) ))?{symbol} "
        rf"(?:(?P<means>{cues.means})|(?P<is_a>{cues.is_a})|(?P<made_of>{cues.made_of})"
        rf"|{cues.describes})\b",
        "named": rf"\b(?:(?P<is_called>{cues.is_called})|(?P<called>{cues.called})|{cues.copula})"
        rf" ?(?<= ){term}(?:(?: (?:{cues.on}) \S+(?: \S+)??)?,? (?P<condition>{cues.condition})\b"
        r"|(?P<closes>[\"”]?(?:[.,;:]| \()))?",
        "glossed": rf"(?:^|[,;:] |\b(?:{stops}|{cues.verb}) ){term}{symbol}$",
        "gloss": rf"(?:, (?-i:(?=[a-z]))|: |—| [–—-] )(?:{cues.glosses})\b"
        rf"| \((?=(?:{cues.any}) )",
        "listing": rf"[^,;]*(?:,|,? (?:{record.cues.conjunction})) (?:{cues.article}) ",
        "broken": rf"{cues.points_away}|(?-i:{cues.hole})"
        r"|[(\[]\W{0,9}[])]| [.,;]|[,:] ?[,.;]|_{3}",
        "leans": rf"(?:(?:{cues.follows_on}),? )?(?:{cues.points_back})\b",
        "calls_it": rf"(?:{cues.active})(?:{cues.points_back})\b",
        "see_also": rf" \((?:{cues.see}) [^()]{{0,30}}\)|, (?:{cues.see}) [\w. ]{{0,20}}(?=\.$)",
        "unique": rf"\b(?:{cues.definite})$",
        "active": cues.active,
        "personal": rf"\b(?:{cues.personal})\b",
        "defines": rf"(?:{cues.defines})\b",
        "general": rf"(?!(?:{cues.definite}|{cues.points_back}|{cues.reminds})\b)",
        "conditional": rf"(?: (?!(?:{cues.relative}) )[^\s,]+){{1,6}} (?:{cues.only_if})\b",
        "instance": rf"\b(?:{cues.instance})\b",
        "in_hand": rf"\b(?:{cues.in_hand})\b",
        "ranks": rf" (?:{cues.ranks})\b",
        "aside": rf"\b(?:{cues.comments}) \S+ (?:{cues.called}) (?:\S+ )?$",
        "relative": rf"\b(?:{cues.relative})\b",
        "statement": rf"^(?:(?!\b(?:{cues.relative})\b).)*\b(?:{cues.finite})\b",
        "both_ways": rf" (?:{cues.both_ways})\b",
        "condition": rf"\b(?:{cues.condition})\b",
        "setting": rf"(?:{cues.setting})\b",
        "narrows": rf"\b(?:{cues.narrows})\b",
        "comments": f" ?{comments}",
        "points_back": rf"(?:{cues.points_back})\b",
        "follows_on": rf"(?:{cues.follows_on})\b",
        "argues": rf"{cues.argues}|\?",
        "introduces": rf"^(?:{cues.introduces}) ",
        "task": rf"(?:\W?\w{{1,2}}[.)] )?(?:{cues.sets_work}|{cues.task})\b(?! (?:{cues.copula}) )",
        "sets_work": rf"(?:\W?\w{{1,2}}[.)] )?(?:{cues.sets_work})\b(?! (?:{cues.copula}) )",
        "glossary_heading": rf"(?:^|[.:] |\d )(?:{cues.glossary_heading})(?:[.:]|$)",
        "exercise_heading": cues.exercise_heading,
        "example_heading": cues.example_heading,
        "teaching_heading": cues.teaching_heading,
        "misleads": cues.misleads,
        "summary_heading": cues.summary_heading,
    }
    compiled = {field: re.compile(each, re.IGNORECASE) for field, each in sources.items()}
    empty = frozenset({*record.stop_words, *cues.empty.split()})
    return Patterns(language, cues.article, empty, **compiled)
