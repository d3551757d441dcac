"""The three ways in which a sentence says what a term is, after Hearst's patterns.

Each formula in a sentence is expected to be masked by as many zeros.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from readladder.text.definitions.patterns import Patterns
from readladder.text.frequency import zipf
from readladder.text.words import prose_words

# How surely a wording defines its term.
OUTRIGHT, SURE, LIKELY, POSSIBLE, HINT = 3.0, 2.5, 2.0, 1.5, 1.0
_TERM = 70  # characters before an aside, in which its term is looked for
_EVERYDAY = 4.0  # the Zipf value of words such as "product"
SYMBOL = re.compile(r"0{5}|[=^_<>×Α-ω←-⋿]|(?<= )[b-hj-zB-HJ-Z](?=[ ,.])")
_LETTER = re.compile(r" (?:0+|[b-zB-Z]|\(\d.*\)) ")  # as in "The vector b is"
_RELATION = re.compile(r"0{12}|[=<>≠≤≥∈⊂]")


class Reading(NamedTuple):
    found: re.Match[str]  # of the term
    strength: float
    leans: bool = False  # on the sentence before


def readings(sentence: str, patterns: Patterns) -> Iterator[Reading]:
    yield from _as_subject(sentence, patterns)
    is_task = patterns.task.match(sentence) and not patterns.defines.match(sentence)
    for reading in *_as_name(sentence, patterns), *_with_aside(sentence, patterns):
        yield reading._replace(strength=HINT) if is_task else reading


def _as_subject(sentence: str, patterns: Patterns) -> Iterator[Reading]:
    """As in "A gill is an organ that…"."""
    for found in patterns.subject.finditer(sentence):
        account = sentence[found.end() :]
        if found["means"]:
            strength = OUTRIGHT
        elif patterns.comments.match(account) or patterns.conditional.match(account):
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
        if found["the"] and not found["any_owner"] and strength == LIKELY and found["is_a"]:
            strength = POSSIBLE  # as in "The big gear is the input gear"
        enough = 2 if strength >= SURE else 3
        if _says(account, found, patterns) < enough or _is_particular(found, sentence, patterns):
            strength = HINT
        yield Reading(found, strength - bool(found["setting"]) / 4)


def _is_particular(found: re.Match[str], sentence: str, patterns: Patterns) -> bool:
    """Whether the subject is the one in hand, as in "The product is a fraction", and no kind."""
    ends_a_list = found[0][0] == "," and sentence[: found.start()].rpartition(",")[2].count(" ") < 3
    if ends_a_list or patterns.in_hand.search(sentence[: found.end() + _TERM]):
        return True
    if not found["the"] or found["any_owner"]:
        return False
    everyday = " " not in found["term"] and zipf(found["term"], patterns.language) >= _EVERYDAY
    one_of_many = not (found["owner"] or patterns.unique.search(found["is_a"] or ""))
    if one_of_many and (everyday or SYMBOL.search(sentence)):
        return True
    return bool(found["the_owner"] or _LETTER.search(found[0]))


def _as_name(sentence: str, patterns: Patterns) -> Iterator[Reading]:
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
            tells = _says(before + after, found, patterns) >= 5 and not SYMBOL.search(sentence)
            strength = LIKELY if tells and not patterns.aside.search(before) else HINT
        else:
            continue
        yield Reading(found, strength, leans)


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


def _with_aside(sentence: str, patterns: Patterns) -> Iterator[Reading]:
    """As in "…a gill, an organ that…"."""
    for gloss in patterns.gloss.finditer(sentence):
        before, rest = sentence[: gloss.start()], sentence[gloss.end() :]
        if found := patterns.glossed.search(before, max(len(before) - _TERM, 0)):
            aside = re.split("[;—)]|(?<=.{30}),", rest)[0]
            against = patterns.comments.match, patterns.statement.search, SYMBOL.search
            tells = patterns.narrows.search(aside) and _says(aside, found, patterns) >= 3
            if not tells or found["owner"] or any(sign(aside) for sign in against):
                yield Reading(found, HINT)
            else:
                yield Reading(found, _of_aside(found, gloss, aside, patterns))


def _of_aside(found: re.Match[str], gloss: re.Match[str], aside: str, patterns: Patterns) -> float:
    """A comma may also close a setting or part a list, and does so more often before "the"."""
    definite = patterns.unique.search(gloss[0])
    if gloss[0][0] == ",":
        clause = re.split("[:;] ", found.string)[-1]
        set_off = clause if definite else "", clause.rpartition(", ")[2]
        is_list = patterns.listing.match(gloss.string, gloss.end())
        is_list = is_list or patterns.instance.search(set_off[1])
        if is_list or any(map(patterns.setting.match, set_off)):
            return HINT
    elif definite and found.start():  # A colon before "the" opens a list.
        return HINT
    opens = not (found.start() or found["the"])
    return LIKELY if opens or (patterns.relative.search(aside) and not definite) else LIKELY - 0.25


def _says(account: str, found: re.Match[str], patterns: Patterns) -> int:
    """How many telling words an account has, besides the term's own. A formula counts as two."""
    own = {*found["term"].lower().split(), *patterns.empty}
    telling = {word for word in prose_words(account.lower()) if len(word) > 2} - own
    return len(telling) + 2 * bool(_RELATION.search(account))
