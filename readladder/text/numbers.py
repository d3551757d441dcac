"""The other ways to write a number or a sign: 7, seven and VII; 3/4 and three quarters; %."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from readladder.text.languages import LANGUAGES
from readladder.text.words import words

Words = tuple[str, ...]  # folded

_LONGEST = 4  # words
_IN_GROUPS = re.compile(r"\d{1,3}(?: \d{3})+")
_DECIMAL = re.compile(r"\d+ \d+")
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {str(n): "x" * (n // 10) + _ONES[n % 10] for n in range(1, 40)}
_ARABIC = {roman: digits for digits, roman in _ROMAN.items()}


def equivalents(run: Sequence[str], language: str) -> Iterator[tuple[int, int, Words]]:
    """Each stretch of these words that is a number or a sign, with each other way to write it."""
    table = _table(language)
    for start, first in enumerate(run):
        if first[:1].isdigit() or (first,) in table:
            for end in range(start + 1, min(start + _LONGEST, len(run)) + 1):
                own = tuple(run[start:end])
                yield from ((start, end, each) for each in (*table.get(own, ()), *_digits(own)))


def numerals(word: str, language: str) -> list[str]:
    """The other ways to write a number that follows a name, as in "Henry VIII" or "type 2"."""
    if not (word in _ARABIC or word in _ROMAN or (word,) in _table(language)):
        return []
    own = _ARABIC.get(word, word)
    others = {own, *(each[0] for each in _table(language).get((own,), ()) if not each[1:])}
    return sorted({*others, *(_ROMAN[each] for each in others & _ROMAN.keys())} - {word})


def _digits(own: Words) -> Iterator[Words]:
    """A space between thousands, or a decimal comma, parts a number into several words."""
    text = " ".join(own)
    if _IN_GROUPS.fullmatch(text):
        yield ("".join(own),)
    elif _DECIMAL.fullmatch(text):
        yield (".".join(own),)
    elif _DECIMAL.fullmatch(parted := text.replace(".", " ")):
        yield tuple(parted.split())
    elif text.isdecimal() and len(text) > 3:
        yield tuple(f"{int(text):,}".split(","))


@cache
def _table(language: str) -> dict[Words, list[Words]]:
    """The first word of each way is a key too."""
    table: dict[Words, list[Words]] = {}
    for written in LANGUAGES[language].numbers:
        ways = [tuple(words(each, language)) for each in written]
        for way in ways:
            table.setdefault(way[:1], [])
            table.setdefault(way, []).extend(each for each in ways if each != way)
    return table
