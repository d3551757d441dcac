"""Sentences that say what a term is, found by their wording, after Hearst's patterns.

No list of concepts is needed, so what is found in a page holds whatever the domain's list becomes.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from readladder.text.defining_patterns import Patterns, patterns_of
from readladder.text.frequency import zipf
from readladder.text.sentences import has_full_stop, sentence_starts
from readladder.text.tex import FORMULA
from readladder.text.words import name_key, prose_words

# How surely a wording defines its term.
OUTRIGHT, SURE, LIKELY, POSSIBLE, HINT = 3.0, 2.5, 2.0, 1.5, 1.0
_FEWEST_WORDS, _LONGEST = 5, 420  # of a quotation; the second is in characters
RECENT = 3000  # characters of earlier text that show whether a term is new
_TERM = 70  # characters before an aside, in which its term is looked for
_EVERYDAY = 4.0  # the Zipf value of words such as "product"
_SYMBOL = re.compile(r"0{5}|[=^_<>×Α-ω←-⋿]|(?<= )[b-hj-zB-HJ-Z](?=[ ,.])")
_LETTER = re.compile(r" (?:0+|[b-zB-Z]|\(\d.*\)) ")  # as in "The vector b is"
_RELATION = re.compile(r"0{12}|[=<>≠≤≥∈⊂]")


class Statement(NamedTuple):
    term: str  # its `name_key`
    start: int
    end: int
    strength: float
    quotable: bool  # whether it can be understood away from its page


class _Reading(NamedTuple):
    found: re.Match[str]  # of the term
    strength: float
    leans: bool = False  # on the sentence before


def statements(text: str, language: str, earlier: str = "") -> Iterator[Statement]:
    """What a paragraph says of terms, after the `earlier` text of its page.

    A sentence such as "This is called…" takes the one before.
    """
    patterns = patterns_of(language)
    masked = FORMULA.sub(lambda formula: "0" * len(formula[0]), text).replace("\n\n", " 0")
    bounds = [0, *sentence_starts(text, language), len(text)]
    for number, (start, end) in enumerate(pairwise(bounds)):
        sentence = masked[start:end].rstrip()
        if len(sentence) > _LONGEST or sentence.endswith("?"):
            continue
        readings = (each for read in _WORDINGS for each in read(sentence, patterns))
        for found, strength, leans in readings:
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
            doubt = _doubt(masked[first:last], sentence, found["term"], patterns) + leans / 2
            doubt += _staleness(found, earlier + text[max(first - RECENT, 0) : first])
            for term, sureness in _names(found, strength - doubt):
                yield Statement(name_key(term, language), first, last, sureness, quotable)


def _doubt(quotation: str, sentence: str, term: str, patterns: Patterns) -> float:
    """What speaks against any wording: it follows on, uses the term itself, or is an example."""
    circular = any(_uses(term, clause) > 1 for clause in sentence.split(";"))
    signs = patterns.follows_on.match, patterns.personal.search, _SYMBOL.search
    return 1.5 * circular + sum(bool(sign(quotation)) for sign in signs) / 4


def _staleness(found: re.Match[str], earlier: str) -> float:
    """A term is defined where it is new. Once it is in use, "the product" is the one in hand."""
    uses = min(_uses(found["term"], earlier[-RECENT:]) // 2, 2)
    is_subject = "is_a" in found.groupdict()
    return uses / 4 * (1 + bool(is_subject and found["the"] and not found["any_owner"]))


def _uses(term: str, text: str) -> int:
    return f" {text.lower()}".count(f" {term.lower()}")


def stands_alone(text: str, language: str) -> bool:
    """Whether a text is whole sentences that lean on nothing around them."""
    patterns = patterns_of(language)
    bare = patterns.see_also.sub("", FORMULA.sub("X", text))
    return (
        len(bare.split()) >= _FEWEST_WORDS
        and not bare.split()[0].islower()
        and bare[0].isalpha()
        and (has_full_stop(text) or bare.endswith("\nX"))  # A displayed formula needs none.
        and bare.count("(") == bare.count(")")
        and not (patterns.points_back.match(bare) or patterns.broken.search(bare))
    )


def _as_subject(sentence: str, patterns: Patterns) -> Iterator[_Reading]:
    """As in "A gill is an organ that…"."""
    for found in patterns.subject.finditer(sentence):
        account = sentence[found.end() :]
        if found["means"]:
            strength = OUTRIGHT
        elif patterns.comments.match(account):
            strength = HINT
        elif found["made_of"]:
            strength = POSSIBLE
        elif patterns.ranks.match(account):
            strength = LIKELY if patterns.relative.search(account) else POSSIBLE
        elif found["is_a"] and patterns.narrows.search(account):
            strength = SURE
        else:
            strength = LIKELY
        strength -= bool(found["twin"]) / 2  # It says what the two share.
        enough = 2 if strength >= SURE else 3
        if _says(account, found, patterns) < enough or _is_particular(found, sentence, patterns):
            strength = HINT
        yield _Reading(found, strength - bool(found["setting"]) / 4)


def _is_particular(found: re.Match[str], sentence: str, patterns: Patterns) -> bool:
    """Whether the subject is the one in hand, as in "The product is a fraction", and no kind."""
    if patterns.in_hand.search(sentence[: found.end() + _TERM]):
        return True
    if not found["the"] or found["any_owner"]:
        return False
    everyday = " " not in found["term"] and zipf(found["term"], patterns.language) >= _EVERYDAY
    one_of_many = not (found["owner"] or patterns.unique.search(found["is_a"] or ""))
    if one_of_many and (everyday or _SYMBOL.search(sentence)):
        return True
    return bool(found["the_owner"] or _LETTER.search(found[0]))


def _as_name(sentence: str, patterns: Patterns) -> Iterator[_Reading]:
    """As in "…is called a gill", "…an organ called a gill", and "…is even if…"."""
    for found in patterns.named.finditer(sentence):
        before, after = sentence[: found.start("term")], sentence[found.end() :]
        leans = bool(patterns.leans.match(before) or patterns.calls_it.match(before))
        if found["condition"]:
            strength = _of_condition(found, sentence, patterns)
        elif found["is_called"]:
            # "The set D is called the diagonal" names what was told before.
            general = patterns.general.match(before) or patterns.relative.search(before)
            tells = leans or _says(before, found, patterns) >= (2 if general else 3)
            # In "We call the depth of the water its draught", the name is yet to come.
            is_name = found["closes"] or not patterns.active.match(found["is_called"])
            strength = OUTRIGHT if tells and is_name else HINT
        elif found["called"]:
            tells = _says(before + after, found, patterns) >= 5 and not _SYMBOL.search(sentence)
            strength = LIKELY if tells and not patterns.aside.search(before) else HINT
        else:
            continue
        if patterns.task.match(sentence) and not patterns.defines.match(sentence):
            strength = HINT
        yield _Reading(found, strength, leans)


def _of_condition(found: re.Match[str], sentence: str, patterns: Patterns) -> float:
    """A theorem is worded much like a definition, but more often goes both ways."""
    before, after = sentence[: found.start()], sentence[found.end() :]
    if not (_RELATION.search(after) or _says(after, found, patterns)):
        return HINT
    if found["is_called"]:
        return OUTRIGHT
    clause = before.rpartition(", ")[2]
    inner = patterns.condition.search(clause) or patterns.relative.search(clause)
    if inner or not patterns.general.match(clause):
        return HINT
    return POSSIBLE if patterns.both_ways.match(after) else LIKELY + 0.25


def _with_aside(sentence: str, patterns: Patterns) -> Iterator[_Reading]:
    """As in "…a gill, an organ that…"."""
    for gloss in patterns.gloss.finditer(sentence):
        before, rest = sentence[: gloss.start()], sentence[gloss.end() :]
        if found := patterns.glossed.search(before, max(len(before) - _TERM, 0)):
            aside = re.split("[;—)]|(?<=.{30}),", rest)[0]
            tells = patterns.narrows.search(aside) and _says(aside, found, patterns) >= 3
            tells = tells and not (patterns.comments.match(aside) or _SYMBOL.search(aside))
            if gloss[0][0] == ",":  # The comma may also close a setting, or part a list.
                clause = re.split("[:;] ", before)[-1]
                in_setting = patterns.setting.match(clause.rpartition(", ")[2]) or (
                    patterns.setting.match(clause) and patterns.unique.search(gloss[0])
                )
                tells = tells and not (in_setting or patterns.listing.match(rest))
            elif patterns.unique.search(gloss[0]) and found.start():
                tells = False  # A colon before "the" opens a list.
            tells = tells and not patterns.statement.search(aside)
            # After "the", a comma more often parts a list or two clauses.
            plain = patterns.relative.search(aside) and not patterns.unique.search(gloss[0])
            strength = LIKELY if plain or not (found.start() or found["the"]) else LIKELY - 0.25
            yield _Reading(found, strength if tells and not found["owner"] else HINT)


_WORDINGS = _as_subject, _as_name, _with_aside


def _says(account: str, found: re.Match[str], patterns: Patterns) -> int:
    """How many telling words an account has, besides the term's own. A formula counts as two."""
    own = {*found["term"].lower().split(), *patterns.empty}
    telling = {word for word in prose_words(account.lower()) if len(word) > 2} - own
    return len(telling) + 2 * bool(_RELATION.search(account))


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
    for other in filter(None, map(found.groupdict().get, ("alias", "twin"))):
        yield other, strength
