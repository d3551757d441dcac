"""From text to words, and from a word to the two coarser things that it is compared by.

    word    "Matrices'"  ->  matrices   case and accents folded; what an index stores
    form    matrices     ->  matrix     inflection folded too; what concepts are counted by
    stem    multiples    ->  multipl    derivation folded too; what a query is matched by

There is no stop list and no shortest word: "vitamin A" and "type 1" need theirs.
"""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import Stemmer

from readladder.text.english.inflection import regular, uninflected
from readladder.text.tex import FORMULA

GAP = ""
"""Stands between words that no phrase may join: at a sentence's end, and for a formula."""

LONGEST_WORD = 64  # characters; the rest is ignored

# Letters and digits, joined by apostrophes, soft hyphens, loose accents and decimal points.
WORD = re.compile(r"[^\W_]+(?:(?:['’\xad\u0300-\u036f]+|(?<=\d)\.(?=\d))[^\W_]+)*[\u0300-\u036f]*")
# A stop after one or two letters is more often "E. coli" or "St. John" than a sentence's end.
_WORD_OR_GAP = re.compile(rf"({WORD.pattern})|[!?;\0]|\.(?<!\b\w\.)(?<!\b\w\w\.)(?!\w)")

_UNACCENTED = {"’": "'", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "œ": "oe"}
_LETTERS = {
    "en": str.maketrans({**_UNACCENTED, "æ": "ae", "ø": "o"}),
    "sv": str.maketrans({**_UNACCENTED, "æ": "ä", "ø": "ö"}),
}
_OWN_LETTERS = {"en": "", "sv": "åäö"}  # letters of the alphabet, not accents: får is not far

_STEMMERS = {"en": Stemmer.Stemmer("english", 0), "sv": Stemmer.Stemmer("swedish", 0)}
_STEMMING = threading.Lock()  # a stemmer has state
_CACHED_WORDS = 1 << 16


class Token(NamedTuple):
    word: str
    start: int
    end: int


def fold(written: str, language: str) -> str:
    """A word without its letter case and accents."""
    if written.isascii():
        return written[:LONGEST_WORD].lower()
    letters = unicodedata.normalize("NFKC", written[: 4 * LONGEST_WORD]).casefold()
    own = _OWN_LETTERS[language]
    bare = "".join(
        letter if letter in own else unicodedata.normalize("NFKD", letter)
        for letter in letters.translate(_LETTERS[language])
    )
    kept = "".join(letter for letter in bare if letter.isalnum() or letter in "'.")
    return kept[:LONGEST_WORD].translate(_LETTERS[language])


@lru_cache(_CACHED_WORDS)
def form(word: str, language: str) -> str:
    """A word without its inflection: "multiples" is "multiple", but not "multiplication"."""
    # Snowball's Swedish rules remove little else than inflection.
    return uninflected(_unpossessed(word)) if language == "en" else stem(word, language)


@lru_cache(_CACHED_WORDS)
def stem(word: str, language: str) -> str:
    """A word's Snowball stem."""
    word = _unpossessed(word)
    if language == "en":
        word = regular(word)
    with _STEMMING:
        return str(_STEMMERS[language].stemWord(word))


def written_words(text: str) -> list[str]:
    """The words as the text has them, with a GAP wherever a phrase must end."""
    return _WORD_OR_GAP.findall(FORMULA.sub("\0", text) if "\\(" in text else text)


def words(text: str, language: str) -> list[str]:
    """The folded words, gaps included."""
    if len(text) <= LONGEST_WORD and text.isascii():  # most queries and concept names
        text = text.lower()
        return text.split() if text.replace(" ", "").isalnum() else written_words(text)
    return [fold(written, language) for written in written_words(text)]


def forms(text: str, language: str) -> list[str]:
    return [form(word, language) for word in words(text, language) if word]


def terms(text: str, language: str) -> list[str]:
    """The stems of a text's words, formulas left out."""
    return [stem(word, language) for word in words(text, language) if word]


def tokens(text: str, language: str) -> Iterator[Token]:
    """`words`, each with its place in the text."""
    masked = FORMULA.sub(lambda formula: "\0".ljust(len(formula[0])), text)
    for found in _WORD_OR_GAP.finditer(masked):
        yield Token(fold(found[1] or GAP, language), *found.span())


def _unpossessed(word: str) -> str:
    return word.removesuffix("'s").replace("'", "") or word
