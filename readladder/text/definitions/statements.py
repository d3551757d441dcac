"""Sentences that say what a term is, and how far each can be trusted and quoted.

No list of concepts is needed, so what is found in a page holds whatever the domain's list becomes.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from readladder.text.definitions.patterns import Patterns, patterns_of
from readladder.text.definitions.wordings import HINT, SYMBOL, readings
from readladder.text.sentences import has_full_stop, sentence_starts
from readladder.text.tex.formulas import FORMULA
from readladder.text.words import name_key

_FEWEST_WORDS, _LONGEST = 5, 420  # of a quotation; the second is in characters
RECENT = 3000  # characters of earlier text that show whether a term is new


class Statement(NamedTuple):
    term: str  # its `name_key`
    start: int
    end: int
    strength: float
    quotable: bool  # whether it can be understood away from its page


def statements(text: str, language: str, earlier: str = "") -> Iterator[Statement]:
    """What a paragraph says of terms, after the `earlier` text of its page.

    A sentence such as "This is called…" takes the one before.
    """
    patterns = patterns_of(language)
    # Masks and the breaks around displayed formulas keep their length, and so places stay the same.
    masked = FORMULA.sub(lambda formula: "0" * len(formula[0]), text).replace("\n\n", " 0")
    bounds = [0, *sentence_starts(text, language), len(text)]
    for number, (start, end) in enumerate(pairwise(bounds)):
        sentence = masked[start:end].rstrip()
        if len(sentence) > _LONGEST or sentence.endswith("?"):
            continue
        for found, strength, leans in readings(sentence, patterns):
            first, last = bounds[max(number - leans, 0)], start + len(sentence)
            if leans and patterns.points_back.match(masked, first):  # and so does that one
                first = bounds[max(number - 2, 0)]
            quotation = text[first:last]
            quotable = (
                (first < start or not leans)
                and len(quotation) <= _LONGEST
                and not patterns.argues.search(quotation)
                and stands_alone(quotation, language)
            )
            doubt = _doubt(masked[first:last], found, patterns) + leans / 2
            doubt += _staleness(found, earlier + text[max(first - RECENT, 0) : first], patterns)
            for term, sureness in _names(found, strength - doubt):
                yield Statement(name_key(term, language), first, last, sureness, quotable)


def _doubt(quotation: str, found: re.Match[str], patterns: Patterns) -> float:
    """What speaks against any wording: it follows on, uses the term itself, or is an example."""
    uses = (_uses(found["term"], clause, patterns.language) for clause in found.string.split(";"))
    # "A queue is a list in which one joins the rear of the queue" still says something.
    circular = (max(uses) > 1) * (0.5 if found.re is patterns.subject else 1.5)
    signs = patterns.follows_on.match, patterns.personal.search, SYMBOL.search
    return circular + sum(bool(sign(quotation)) for sign in signs) / 4


def _staleness(found: re.Match[str], earlier: str, patterns: Patterns) -> float:
    """A term is defined where it is new. Once it is in use, "the product" is the one in hand."""
    uses = min(_uses(found["term"], earlier[-RECENT:], patterns.language) // 2, 2)
    is_subject = found.re is patterns.subject
    return uses / 4 * (1 + bool(is_subject and found["the"] and not found["any_owner"]))


def _uses(term: str, text: str, language: str) -> int:
    """In any inflection; "magnetic" is no use of "magnet"."""
    wanted, rests = name_key(term, language), f" {text.lower()}".split(f" {term.lower()}")[1:]
    endings = ("".join(takewhile(str.isalpha, rest)) for rest in rests)
    return sum(name_key(term + ending, language) == wanted for ending in endings)


def stands_alone(text: str, language: str) -> bool:
    """Whether a text is whole sentences that lean on nothing around them."""
    patterns = patterns_of(language)
    bare = patterns.see_also.sub("", FORMULA.sub("X", text))
    return (
        len(bare.split()) >= _FEWEST_WORDS
        and not bare.split()[0].islower()
        and bare.lstrip('"“”')[:1].isalpha()
        and (has_full_stop(text) or bare.endswith("\nX"))  # A displayed formula needs none.
        and bare.count("(") == bare.count(")")
        and not (patterns.points_back.match(bare) or patterns.broken.search(bare))
    )


def _names(found: re.Match[str], strength: float) -> Iterator[tuple[str, float]]:
    """The term with what it belongs to, as "rate of change"; or without, as "kernel of a map"."""
    term, owner = found["term"], found["owner"]
    if owner:
        yield term + owner, strength
        # A root of unity is not what "root" means.
        strength = strength - 0.25 if found["any_owner"] or found["the_owner"] else HINT
    yield term, strength
    if found["article"] and re.search(r" [b-zB-Z]$", term):  # "A subring S is"
        yield term[:-2], strength
    # After an owner, "or" gives another owner: "the range of a voice or instrument".
    for other in filter(None, map(found.groupdict().get, () if owner else ("alias", "twin"))):
        yield other, strength
