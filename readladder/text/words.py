"""From text to words, and from a word to the two coarser things that it is compared by.

    word    "Matrices'"  ->  matrices   letter case folded; what an index stores
    form    matrices     ->  matrix     number and spelling too; what concepts and quotes go by
    stem    multiples    ->  multipl    derivation folded too; what a query is matched by

An index has no stop list and no shortest word: "vitamin A" and "type 1" need theirs.
"""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import Stemmer

from readladder.text.basic import unaccented
from readladder.text.characters import MARKS
from readladder.text.languages import LANGUAGES
from readladder.text.tex.formulas import FORMULA, legible

GAP = ""
"""Stands between words that no phrase may join: at a sentence's end, and for a formula."""

TAG = ":"
"""Follows a language's code, before a word that is not in the language that is passed with it."""

_SHORTEST_NOUN = 4  # letters; the forms that rules give a shorter one are too often other words
_SEARCHED_FORMULA = range(3, 41)  # characters of TeX; nobody types a lone letter or a long one
LONGEST_WORD = 64  # characters; the rest is ignored

_RAISED = "¹²³⁰-ⁿʰ-ʸˡ-ˣᴬ-ᵡᶛ-ᶿ"
_FRACTIONS = "¼-¾⅐-⅟"
_PLAIN = rf"[^\W_{_RAISED}{_FRACTIONS}]"
# Letters and digits, joined by apostrophes, soft hyphens, loose accents and decimal points. Lowered
# ones are part of a word, as in CO₂. Raised ones are not: they are a power or a note's mark.
# A fraction is one word, and so are 1,000 and the per cent sign.
WORD = re.compile(
    rf"[%{_FRACTIONS}]|\d(?<![\d/]\d)\d?[/⁄]\d{{1,3}}(?![\d/]|\.\d)"
    rf"|{_PLAIN}+(?:(?:['’\xad\u0300-\u036f{MARKS}]+|(?<=\d)(?:\.(?=\d)|,(?=\d{{3}}(?!\d))))"
    rf"{_PLAIN}+)*[\u0300-\u036f{MARKS}]*"
    r"(?:(?<=[A-Za-z])(?:\+\+|(?<!\w\w)#)(?![A-Za-z+#]))?"  # C++ and C#
)
# A query and a page must get the same gaps, so none depends on the sentence around it.
# A stop after one or two letters is more often "E. coli" or "St. John" than a sentence's end.
_WORD_OR_GAP = re.compile(rf"({WORD.pattern})|[!?;\0؟؛।]|\.(?<!\b\w\.)(?<!\b\w\w\.)(?!\w)")

_LETTER = r"[^\W\d_¹²³¼-¾⁰-₟⅐-⅟]"
SPELT_WORD = rf"{_LETTER}++(?:[{MARKS}]++{_LETTER}*+|['-]{_LETTER}++)*+"
"""A word as readability measures count it: a hyphenated compound is one, and a number is none."""
_PROSE_WORD = re.compile(rf"{_LETTER}{{1,2}}(?:\.{_LETTER}{{1,2}}\b)+|{SPELT_WORD}")  # e.g., t.ex.

_MARK = re.compile(f"[{MARKS}]")
_UNACCENTED = {"’": "'", "⁄": "/", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "œ": "oe"}

_GREEK_NAMES = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in map(chr, range(ord("α"), ord("ω") + 1))
}
_GREEK_LETTER = re.compile("(?<![α-ω])(?!μ[a-z])[α-ω](?![α-ω])")  # not in a Greek word, nor μg

_STEMMING = threading.Lock()  # a stemmer has state
_CACHED_WORDS = 1 << 16


class Token(NamedTuple):
    word: str
    start: int
    end: int


def fold(written: str, language: str) -> str:
    """A word without its letter case. English and Swedish ones lose their accents too."""
    if normalised := LANGUAGES[language].normalised:
        return normalised(written[: 4 * LONGEST_WORD])[:LONGEST_WORD]
    if written.isascii():
        return written[:LONGEST_WORD].lower().replace(",", "")
    letters = unicodedata.normalize("NFKC", written[: 4 * LONGEST_WORD]).casefold()
    own = LANGUAGES[language].own_letters
    bare = "".join(
        letter if letter in own else unicodedata.normalize("NFKD", letter)
        for letter in letters.translate(_letters(language))
    )
    kept = "".join(letter for letter in bare if letter.isalnum() or letter in "'.+#/")
    return kept[:LONGEST_WORD].translate(_letters(language))


def tagged(word: str, language: str) -> str:
    return word and f"{language}{TAG}{word}"


def bare(word: str, language: str) -> str:
    """A folded word without the accents that `fold` has left."""
    return unaccented(word, "") if LANGUAGES[language].normalised else word


@lru_cache(_CACHED_WORDS)
def form(word: str, language: str) -> str:
    """A word without its inflection: "multiples" is "multiple", but not "multiplication"."""
    if TAG in word:
        language, _, word = word.partition(TAG)
        return tagged(form(word, language), language)
    uninflected = LANGUAGES[language].uninflected
    return uninflected(_unpossessed(word)) if uninflected else stem(word, language)


@lru_cache(_CACHED_WORDS)
def stem(word: str, language: str) -> str:
    """A word's Snowball stem, which is the same for each of its spellings."""
    if TAG in word:
        language, _, word = word.partition(TAG)
        return tagged(stem(word, language), language)
    record = LANGUAGES[language]
    word = record.regular(_unpossessed(word))
    if not word.isascii() and language != "el":
        word = _GREEK_LETTER.sub(lambda letter: _GREEK_NAMES[letter[0]], word)
    with _STEMMING:
        return record.restemmed(word, _stemmer(language).stemWord(word))


def is_spelt(word: str) -> bool:
    """Whether it is all letters, with the marks that belong to them."""
    return word.isalpha() or _MARK.sub("", word).isalpha()


def has_symbol(word: str, language: str) -> bool:
    """Whether a word is or has a sign, as "beta" has β and "first" 1st. Only their stems agree."""
    own = stem(word, language)
    return own in _GREEK_NAMES.values() or own[:1].isdigit() or bool(_GREEK_LETTER.search(word))


@lru_cache(_CACHED_WORDS)
def syllables(word: str, language: str) -> int:
    """How many syllables a word has: at least one."""
    return LANGUAGES[language].syllables(word.lower())


def written_words(text: str) -> list[str]:
    """The words as the text has them, with a GAP wherever a phrase must end."""
    return _WORD_OR_GAP.findall(FORMULA.sub("\0", text) if "\\(" in text else text)


def searchable_words(text: str) -> list[str]:
    """`written_words`, and between two gaps those of each short formula, such as H₂SO₄."""
    spelt = FORMULA.sub(lambda found: _spelt(found[1]), text) if "\\(" in text else text
    return _WORD_OR_GAP.findall(spelt)


@lru_cache(_CACHED_WORDS)
def _spelt(tex: str) -> str:
    return f"\0{legible(tex)}\0" if len(tex) in _SEARCHED_FORMULA else "\0"


def prose_words(text: str) -> list[str]:
    """The text's SPELT_WORDs and abbreviations, as they are written."""
    return _PROSE_WORD.findall(text.replace("’", "'"))


def words(text: str, language: str) -> list[str]:
    """The folded words, gaps included."""
    return [fold(written, language) for written in written_words(text)]


def forms(text: str, language: str) -> list[str]:
    return [form(word, language) for word in words(text, language) if word]


@lru_cache(1 << 15)  # a build asks for each name several times
def name_key(name: str, language: str) -> str:
    """Equal for concept names that are counted as one. Empty for a name that has no word."""
    return " ".join(forms(name, language))


def name_keys(name: str, language: str) -> list[str]:
    """The `name_key` of a name, and then those of its other inflections where they differ."""
    first = name_key(name, language)
    *before, last = [word for word in words(name, language) if word] or [GAP]
    others = set(LANGUAGES[language].noun_forms(last) if len(last) >= _SHORTEST_NOUN else ())
    others -= LANGUAGES[language].stop_words
    keys = {" ".join(form(word, language) for word in (*before, other)) for other in others}
    return [first, *sorted(keys - {first})]


def tokens(text: str, language: str) -> Iterator[Token]:
    """`words`, each with its place in the text."""
    masked = FORMULA.sub(lambda formula: "\0".ljust(len(formula[0])), text)
    for found in _WORD_OR_GAP.finditer(masked):
        yield Token(fold(found[1] or GAP, language), *found.span())


@cache
def _letters(language: str) -> dict[int, str]:
    return str.maketrans({**_UNACCENTED, **(LANGUAGES[language].respelt_letters or {})})


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(LANGUAGES[language].snowball, 0)


def _unpossessed(word: str) -> str:
    return word.removesuffix("'s").replace("'", "") or word
