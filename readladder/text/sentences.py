"""Where sentences end, by rule: a parser is a hundred times too slow to run on every page."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from readladder.text.languages import LANGUAGES
from readladder.text.tex.formulas import FORMULA

_LONGEST = 8  # characters of an abbreviation

_RAISED = "¹²³⁰-ⁿʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻ†‡"
_RAISED_FORMULA = r"\\\((?:\{\})?\^(?:\{(?:[^{}]|\{[^{}]*\}){1,40}\}|\w)\\\)"
_BRACKETED = r"\[[\w ,;–-]{1,20}\](?::\s?\d{1,4}(?:–\d{1,4})?\b)?"  # with a page, as "[1]: 45"
_NUMBERS = r"\d{1,3}(?:[,;–-] ?\d{1,3}){0,8}"
CITATION = re.compile(
    rf"[{_RAISED}]+|{_RAISED_FORMULA}| ?\({_NUMBERS}\)|(?<=[.,;]){_BRACKETED}|\[\w\]"
)
"""A citation or footnote mark, or an exponent: raised, or in brackets. It is no part of a word."""

# What closes a sentence, with any quotation marks and citations: `."[2]`, `.¹²`, `years.12`.
_STOP = (
    rf"""[.!?…。؟۔।॥](?: (?=»\s|»$))?["'”“’»)\]]{{0,3}}(?:(?<=[^\d .]{{2}}\.){_NUMBERS}"""
    rf"|(?: ?{_BRACKETED}(?! [a-z])| ?\({_NUMBERS}\)$"
    rf"|[{_RAISED}][{_RAISED},˒–-]{{0,40}}+|\*){{0,8}})"
)
_END = re.compile(_STOP + r"""\s+(?=(?:[-–—] ?)?(?:« )?["'“”„‘«»¿¡(\[]{0,2}(\w\w?))""")
_FULL_STOP = re.compile(rf"(?:{_STOP}(?:{_RAISED_FORMULA})?|\. ?\\\))$")


class _Rules(NamedTuple):
    abbreviations: frozenset[str]
    counted: frozenset[str]  # before a number only: "No. 5"; but "He said no. Then"
    openers: tuple[str, ...]
    shortened: re.Pattern[str]


@cache
def _rules(language: str) -> _Rules:
    record = LANGUAGES[language]
    return _Rules(
        frozenset(record.abbreviations.split()),
        frozenset(record.before_numbers.split()),
        tuple(f"{word} " for word in record.sentence_openers.split()),
        re.compile(record.shortened or "(?!)"),
    )


def sentences(text: str, language: str) -> list[str]:
    """The sentences of one block."""
    bounds = [0, *sentence_starts(text, language), len(text)]
    return [sentence for start, end in pairwise(bounds) if (sentence := text[start:end].strip())]


def sentence_starts(text: str, language: str) -> Iterator[int]:
    """Where each sentence but the first starts. Nothing inside a formula ends a sentence."""
    masked = FORMULA.sub(_mask, text) if "\\(" in text else text
    start = 0
    for end in _END.finditer(masked):
        if _ends_sentence(masked, start, end, language):
            yield (start := end.end())


def has_full_stop(text: str, colon: bool = False) -> bool:
    """Whether the text ends as a sentence does or, with `colon`, in a colon."""
    return bool(_FULL_STOP.search(text[-40:])) or (colon and text.endswith(":"))


def _mask(formula: re.Match[str]) -> str:
    """A word of the same length. A displayed formula often holds its sentence's full stop."""
    if CITATION.fullmatch(formula[0]):
        return "¹".ljust(len(formula[0]))
    closes = formula[0][:-2].rstrip().endswith(".")
    return "X" * (len(formula[0]) - 1) + ("." if closes else "X")


def _ends_sentence(text: str, start: int, end: re.Match[str], language: str) -> bool:
    stop, following, rules = end.start(), end[1], _rules(language)
    before = text[max(start, stop - _LONGEST) : stop].rpartition(" ")[2].lstrip("([\"'“‘")
    if following[0].islower() and following.islower():  # "pH" and "mRNA" may open a sentence.
        # Text typed without capitals still has sentences; "E. coli" and "etc. and" are not ends.
        return text[start].islower() and before.isalpha() and not _is_short(before, language)
    if text[stop] != "." or (before.isupper() and text.startswith(rules.openers, end.end())):
        return True
    if before.lower() in rules.abbreviations or rules.shortened.fullmatch(before):
        return False
    if before.lower() in rules.counted:
        return not following[0].isdigit()
    if len(before) == 1 and before.isupper():
        return not _is_initial(text, stop, end.end())
    return True


def _is_short(word: str, language: str) -> bool:
    endings = LANGUAGES[language].list_endings.split()
    return len(word) < 2 or word in _rules(language).abbreviations or word in endings


def _is_initial(text: str, stop: int, after: int) -> bool:
    """Tells "John F. Kennedy" and "J. R. Tolkien" from "vitamin A. It" and "the set S. Then"."""
    previous = text[max(0, stop - 30) : stop - 1].split()
    return not previous or previous[-1][0].isupper() or text[after + 1 : after + 2] == "."
