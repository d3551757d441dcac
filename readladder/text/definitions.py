"""Sentences that say what a term is, found by their wording, after Hearst's patterns.

No list of concepts is needed, so what is found in a page holds whatever the domain's list becomes.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from readladder.text.languages import LANGUAGES
from readladder.text.sentences import has_full_stop, sentence_starts
from readladder.text.tex import FORMULA
from readladder.text.words import name_key

# How surely a wording defines its term.
OUTRIGHT, LIKELY, POSSIBLE, HINT = 3.0, 2.0, 1.5, 1.0
_FEWEST_WORDS, _LONGEST = 6, 420  # of a quotation; the second is in characters
_TERM = 70  # characters before an aside, in which its term is looked for
_SAYS = 4  # words, which must be left beside the term and the cue


class Statement(NamedTuple):
    term: str  # its `name_key`
    start: int
    end: int
    strength: float
    quotable: bool  # whether it can be understood away from its page


def statements(text: str, language: str) -> Iterator[Statement]:
    """What one block says of terms. A sentence such as "This is called…" takes the one before."""
    patterns = _patterns(language)
    masked = FORMULA.sub(lambda formula: "0" * len(formula[0]), text)
    bounds = [0, *sentence_starts(text, language), len(text)]
    for before, (start, end) in zip([0, *bounds], pairwise(bounds), strict=False):
        sentence = masked[start:end].rstrip()
        if len(sentence) > _LONGEST or sentence.endswith("?"):
            continue
        for term, strength, leans in _terms(sentence, patterns):
            first, last = before if leans else start, start + len(sentence)
            quotation = text[first:last]
            quotable = (
                (first < start or not leans)
                and len(quotation) <= _LONGEST
                and not patterns.argues.search(quotation)
                and stands_alone(quotation, language)
            )
            doubt = (leans + bool(patterns.follows_on.match(quotation))) / 2
            yield Statement(name_key(term, language), first, last, strength - doubt, quotable)


def stands_alone(text: str, language: str) -> bool:
    """Whether a text is whole sentences that lean on nothing around them."""
    patterns = _patterns(language)
    bare = FORMULA.sub("X", text)
    return (
        bare.count(" ") + 1 >= _FEWEST_WORDS
        and not bare.split()[0].islower()
        and bare[0].isalpha()
        and has_full_stop(text)
        and bare.count("(") == bare.count(")")
        and not (patterns.points_back.match(bare) or patterns.broken.search(bare))
    )


def asked_about(query: str, language: str) -> list[str]:
    """The term in a query such as "What is a gill?", as typed and without its article."""
    cues = LANGUAGES[language].cues.defining
    found = re.fullmatch(cues.asks, " ".join(query.lower().replace("’", "'").split()).strip("?.! "))
    terms = [*filter(None, found.groups())] if found else []
    return [*terms, *(re.sub(f"^(?:{cues.article}) ", "", term) for term in terms)]


def is_task(text: str, language: str) -> bool:
    """Whether a block asks the reader something, or tells them to do something."""
    return text.endswith("?") or bool(_patterns(language).task.match(text))


def assumes_terms(heading: str, language: str) -> bool:
    """Whether the heading is that of exercises, a summary or the like."""
    return bool(_patterns(language).assuming_heading.search(heading))


class _Patterns(NamedTuple):
    subject: re.Pattern[str]
    named: re.Pattern[str]
    gloss: re.Pattern[str]
    glossed: re.Pattern[str]
    setting: re.Pattern[str]
    listing: re.Pattern[str]
    narrows: re.Pattern[str]
    comments: re.Pattern[str]
    points_back: re.Pattern[str]
    follows_on: re.Pattern[str]
    argues: re.Pattern[str]
    broken: re.Pattern[str]
    task: re.Pattern[str]
    assuming_heading: re.Pattern[str]


def _terms(sentence: str, patterns: _Patterns) -> Iterator[tuple[str, float, bool]]:
    """Each term, how surely it is defined, and whether that takes the sentence before."""
    for found in patterns.subject.finditer(sentence):  # "A gill is an organ that…"
        rest = sentence[found.end() :]
        if len(rest.split()) < _SAYS - 1 or (patterns.comments.match(rest) and not found["means"]):
            strength = HINT
        elif found["is_a"]:
            strength = LIKELY + 0.5 if patterns.narrows.search(rest) else POSSIBLE
        else:
            strength = OUTRIGHT if found["means"] else POSSIBLE
        yield from _names(found, strength - bool(found.start() or found["setting"]) / 4)
    for found in patterns.named.finditer(sentence):  # "…is called a gill"
        said = sentence[: found.start()]
        leans = bool(patterns.points_back.match(said))
        if found["is_called"]:
            strength = OUTRIGHT
        elif found["called"]:
            strength = LIKELY if found["closes"] else POSSIBLE
        elif found["condition"]:
            strength = LIKELY
        else:
            continue
        if len(said.split()) < _SAYS and not (leans or found["condition"]):
            strength = POSSIBLE if found["called"] and found["closes"] == "," else HINT
        yield from _names(found, strength, leans)
    for gloss in patterns.gloss.finditer(sentence):  # "…a gill, an organ that…"
        before = gloss.start()
        if glossed := patterns.glossed.search(sentence, max(before - _TERM, 0), before):
            rest = sentence[gloss.end() :]
            aside = re.split("[,;—)]", rest)[0]
            tells = gloss["whereby"] or patterns.narrows.search(aside.partition(" ")[2])
            tells = tells and len(aside.split()) >= _SAYS and not patterns.comments.match(aside)
            if gloss[0][0] == ",":  # The comma may also close a setting, or part a list.
                clause = re.split("[:;] ", sentence[:before])[-1]
                in_setting = "," not in clause and patterns.setting.match(clause)
                tells = tells and not (in_setting or patterns.listing.match(rest))
            strength = POSSIBLE if gloss["bracket"] or gloss["whereby"] else LIKELY
            yield from _names(glossed, strength if tells else HINT)


def _names(
    found: re.Match[str], strength: float, leans: bool = False
) -> Iterator[tuple[str, float, bool]]:
    """The term with what it belongs to, as "rate of change"; or without, as "kernel of a map"."""
    term, owner = found["term"], found["owner"]
    if owner:
        yield term + owner, strength, leans
    if not owner or found["any_owner"]:
        yield term, strength - bool(owner) / 4, leans
    if found["alias"]:
        yield found["alias"], strength, leans


@cache
def _patterns(language: str) -> _Patterns:
    record = LANGUAGES[language]
    cues = record.cues.defining
    stops = "|".join(sorted({*record.stop_words, *cues.ends_term.split()}))
    word = rf"(?!(?:{stops})(?![\w-]))[^\W\d_][\w'’-]*+"
    article = rf"(?:(?:{cues.article}) )?[\"“]?"
    name = rf"{word}(?: {word}){{0,3}}+"
    term = (
        rf"{article}(?P<term>{name})[\"”]?(?: 0+)?"
        rf"(?P<owner> (?:{cues.link}) (?P<any_owner>(?:{cues.article}|two|any) )?{name})?"
        rf"(?:(?:,? (?:{cues.alias}) | \((?:(?:{cues.alias}) )?){article}(?P<alias>{name})[,)]?)?"
    )
    aside = r"(?: 0+| [a-z]\b)?(?: \([^()]{1,80}\))?"
    return _Patterns._make(
        re.compile(pattern, re.IGNORECASE)
        for pattern in (
            rf"(?:^(?P<setting>[^,]{{2,30}}, )??|[;:] |, (?:{cues.joins}) ){term}{aside} "
            rf"(?:(?P<means>{cues.means})|(?P<is_a>{cues.is_a})|{cues.describes})\b",
            rf"\b(?:(?P<is_called>{cues.is_called})|(?P<called>{cues.called})|{cues.copula}) ?"
            rf"(?<= ){term}(?: (?P<condition>{cues.condition})\b|(?P<closes>[\"”]?[.,;:]))?",
            rf"(?:[,:] |—| [–—-] )(?-i:{cues.glosses})\b|, (?P<whereby>{cues.whereby})\b"
            r"|(?P<bracket> \()(?=[^\W\d]{3}|a )",
            rf"(?:^|[,;:] |\b(?:{stops}|{cues.verb}) ){term}{aside}$",
            rf"(?:{cues.setting})\b",
            rf"[^,;]*(?:,|,? (?:{record.cues.conjunction})) (?:{cues.article}) ",
            rf"\b(?:{cues.narrows})\b",
            rf"(?: (?!(?:{cues.narrows}) )[\w-]+,?){{0,2}} (?:{cues.comments})\b",
            rf"(?:{cues.points_back})\b",
            rf"(?:{cues.follows_on})\b",
            rf"{cues.argues}|\?",
            rf"{cues.points_away}|(?-i:{cues.hole})|\(\W*\)| [.,;]|, ?[,.;]|_{{3}}",
            rf"(?:\W?\w{{1,2}}[.)] )?(?:{cues.task})\b",
            cues.assuming_heading,
        )
    )
