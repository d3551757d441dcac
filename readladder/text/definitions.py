"""Sentences that say what a term is, found by their wording, after Hearst's patterns.

No list of concepts is needed, so what is found in a page holds whatever the domain's list becomes.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from readladder.text.defining_patterns import Patterns, patterns_of
from readladder.text.languages import LANGUAGES
from readladder.text.sentences import has_full_stop, sentence_starts, sentences
from readladder.text.tex import FORMULA
from readladder.text.words import name_key

# How surely a wording defines its term.
OUTRIGHT, LIKELY, POSSIBLE, HINT = 3.0, 2.0, 1.5, 1.0
_FEWEST_WORDS, _LONGEST = 6, 420  # of a quotation; the second is in characters
_TERM = 70  # characters before an aside, in which its term is looked for
_SAYS = 4  # words, which must be left beside the term and the cue
_SYMBOL = re.compile(r"\\\(|[=^_<>×Α-ω←-⋿]| [b-hj-zB-HJ-Z][ ,.]")

_Term = tuple[str, float, bool]  # as written; its strength; whether the sentence before is needed


class Statement(NamedTuple):
    term: str  # its `name_key`
    start: int
    end: int
    strength: float
    quotable: bool  # whether it can be understood away from its page


def statements(text: str, language: str) -> Iterator[Statement]:
    """What one block says of terms. A sentence such as "This is called…" takes the one before."""
    patterns = patterns_of(language)
    masked = FORMULA.sub(lambda formula: "0" * len(formula[0]), text)
    # Among symbols, "the numerator" is that of the example in hand, and no kind of thing.
    worked = bool(_SYMBOL.search(text))
    bounds = [0, *sentence_starts(text, language), len(text)]
    for before, (start, end) in zip([0, *bounds], pairwise(bounds), strict=False):
        sentence = masked[start:end].rstrip()
        if len(sentence) > _LONGEST or sentence.endswith("?"):
            continue
        readings = (
            read(sentence, patterns, worked) for read in (_as_subject, _as_name, _with_aside)
        )
        for term, strength, leans in chain.from_iterable(readings):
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
    patterns = patterns_of(language)
    bare = FORMULA.sub("X", text)
    return (
        len(bare.split()) >= _FEWEST_WORDS
        and not bare.split()[0].islower()
        and bare[0].isalpha()
        and has_full_stop(text)
        and bare.count("(") == bare.count(")")
        and not (patterns.points_back.match(bare) or patterns.broken.search(bare))
    )


def is_exposition(text: str, language: str) -> bool:
    """Whether a paragraph only tells: it sets no task, and is no step in an argument."""
    patterns = patterns_of(language)
    if patterns.argues.search(text) or patterns.follows_on.match(text):
        return False
    return not any(is_task(sentence, language) for sentence in sentences(text, language))


def asked_about(query: str, language: str) -> list[str]:
    """The term in a query such as "What is a gill?", as typed and without its article."""
    cues = LANGUAGES[language].cues.defining
    found = re.fullmatch(cues.asks, " ".join(query.lower().replace("’", "'").split()).strip("?.! "))
    terms = [*filter(None, found.groups())] if found else []
    return [*terms, *(re.sub(f"^(?:{cues.article}) ", "", term) for term in terms)]


def headlined(heading: str, language: str) -> Iterator[tuple[str, float]]:
    """The terms that a title or a heading is made of; more surely those that it introduces."""
    record = LANGUAGES[language]
    introduces = patterns_of(language).introduces
    for part in re.split(r": | [–—-] ", heading[:_LONGEST]):
        bare = introduces.sub("", part.lstrip("0123456789. "))
        strength = OUTRIGHT if introduces.search(part) else HINT
        for name in dict.fromkeys([bare, *re.split(f",? (?:{record.cues.conjunction}) |, ", bare)]):
            name = re.sub(f"(?i)^(?:{record.cues.defining.article}) ", "", name)
            yield name_key(name, language), strength


def is_task(text: str, language: str) -> bool:
    """Whether a block asks the reader something, or tells them to do something."""
    return text.endswith("?") or bool(patterns_of(language).task.match(text))


def assumes_terms(heading: str, language: str) -> bool:
    """Whether the heading is that of exercises, a summary or the like."""
    return bool(patterns_of(language).assuming_heading.search(heading))


def _as_subject(sentence: str, patterns: Patterns, worked: bool) -> Iterator[_Term]:
    """As in "A gill is an organ that…"."""
    for found in patterns.subject.finditer(sentence):
        rest = sentence[found.end() :]
        if found["means"]:
            strength = OUTRIGHT
        elif patterns.comments.match(rest) or (found["the"] and not found["any_owner"] and worked):
            strength = HINT
        elif found["is_a"] and patterns.narrows.search(rest):
            strength = LIKELY + 0.5
        else:
            strength = POSSIBLE
        if len(rest.split()) < _SAYS - 1:
            strength = HINT
        yield from _names(found, strength - bool(found.start() or found["setting"]) / 4)


def _as_name(sentence: str, patterns: Patterns, worked: bool) -> Iterator[_Term]:
    """As in "…is called a gill", and "…is even if…"."""
    for found in patterns.named.finditer(sentence):
        said = sentence[: found.start()]
        leans = bool(patterns.points_back.match(said))
        if found["is_called"]:
            tells = (said + found["is_called"]).count(" ") > _SAYS
            strength = OUTRIGHT if tells or leans or found["condition"] else HINT
        elif found["called"]:
            strength = (LIKELY if said.count(" ") >= _SAYS else POSSIBLE) - (
                not found["closes"]
            ) / 2
        elif found["condition"]:
            circular = sentence.lower().count(found["term"].lower()) > 1
            is_clause = patterns.condition.search(said.rpartition(", ")[2])
            strength = HINT if circular or is_clause or leans else LIKELY
        else:
            continue
        if worked and not found["condition"] and (leans or found["called"]):
            strength = HINT if found["called"] else min(strength, LIKELY)
        yield from _names(found, strength, leans)


def _with_aside(sentence: str, patterns: Patterns, worked: bool) -> Iterator[_Term]:
    """As in "…a gill, an organ that…"."""
    for gloss in patterns.gloss.finditer(sentence):
        before, rest = sentence[: gloss.start()], sentence[gloss.end() :]
        if found := patterns.glossed.search(before, max(len(before) - _TERM, 0)):
            aside = re.split("[,;—)]", rest)[0]
            tells = gloss["whereby"] or patterns.narrows.search(aside)
            tells = tells and len(aside.split()) >= _SAYS and not patterns.comments.match(aside)
            if gloss[0][0] == ",":  # The comma may also close a setting, or part a list.
                clause = re.split("[:;] ", before)[-1]
                in_setting = "," not in clause and patterns.setting.match(clause)
                tells = tells and not (in_setting or patterns.listing.match(rest))
            strength = POSSIBLE if gloss["bracket"] or gloss["whereby"] else LIKELY
            yield from _names(found, strength if tells and not (worked or found["owner"]) else HINT)


def _names(found: re.Match[str], strength: float, leans: bool = False) -> Iterator[_Term]:
    """The term with what it belongs to, as "rate of change"; or without, as "kernel of a map"."""
    term, owner = found["term"], found["owner"]
    if owner:
        yield term + owner, strength, leans
        strength -= 0.25 if found["any_owner"] else 1
    yield term, strength, leans
    if found["alias"]:
        yield found["alias"], strength, leans
