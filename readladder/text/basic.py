"""A whole `Language` from its few lines in `languages.toml`."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache, reduce
from pathlib import Path
from typing import Any

from readladder.text.characters import MARKS
from readladder.text.cues import Cues, Defining
from readladder.text.grammar import Grammar
from readladder.text.language import Language

STOP_WORDS = Path(__file__).with_name("stop_words.json")
NEVER = "(?!)"  # the cue that a language lacks

# What a writer may put in or leave out: stress and vowel marks, Arabic's stretching line, Hindi's
# dot for borrowed sounds, joiners, soft hyphens, the comma of 1,000, and a ligature's spaces.
_OPTIONAL = re.compile(
    "[\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0640\u093c\u200c\u200d\xad, ]"
)
_DIGITS = {chr(zero + n): str(n) for zero in (0x660, 0x6F0, 0x966) for n in range(10)}
_VOWELS = re.compile(f"[aeiouyıæøœаеиоуыэюяαεηιουωاوي{MARKS}]+")
_ROLES = {
    "determiner": "a the its this",
    "preposition": "of in to for by with from",
    "auxiliary": "is are was has that",
    "before_verb": "we it can",
}
_LIGHT = 4e-4  # the frequency from which a word is too common to be part of a term


@cache
def table() -> dict[str, dict[str, Any]]:
    rows = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
    return {code: rows.get(row.get("like"), {}) | row for code, row in rows.items()}


@cache
def basic_language(code: str) -> Language:
    row = table()[code]
    normalised, own = _normaliser(row), row.get("own_letters", "")
    parts = (part.split(":") for part in row.get("words", "").split(";") if part)
    classes = {name.strip(): words.split() for name, words in parts}
    listed = json.loads(STOP_WORDS.read_bytes()).get(code, {})
    classed = [word for words in classes.values() for word in words]
    stop_words, function_words = (
        {*classed, *listed.get(name, "").split()} for name in ("stop", "function")
    )

    def as_typed(words: Any) -> frozenset[str]:
        return frozenset(y for x in map(normalised, words) for y in (x, unaccented(x, own)))

    affixes = row.get("affixes", ())
    wikipedia = f"https://{row.get('wiki', code)}.wikipedia.org/w/api.php"
    return Language(
        code=code,
        name=row["name"],
        own_name=row["own_name"],
        snowball=row.get("snowball", row["name"].lower()),
        stop_words=as_typed(stop_words),
        question_words=as_typed(classes.get("what", ())),
        negations=frozenset(map(normalised, classes.get("not", ()))),
        syllables=lambda word: max(1, len(_VOWELS.findall(unaccented(word, "")))),
        grammar=_grammar(row, classes, function_words),
        cues=_cues(row, classes),
        wikis=(*filter(None, [row.get("childrens_wiki")]), wikipedia),
        wordfreq=row.get("wordfreq", ""),
        normalised=normalised,
        own_letters=own,
        regular=lambda word: reduce(lambda rest, x: re.sub(x, "", rest), affixes, word),
        restemmed=lambda word, stem: unaccented(stem or word, own),
        joins_compounds=row.get("joins_compounds", False),
        respelt_by_ear=[(r"(.)(?=\1)", "")],
        abbreviations=row.get("abbreviations", ""),
        # An initial, "z. B." and "p.ex."; and "am 3. Mai"
        shortened=r"[^\W\d]|\w+\.[^\W\d]+" + r"|\d\d?" * row.get("stop_after_ordinals", False),
    )


def unaccented(word: str, own_letters: str) -> str:
    """A word as it is typed in haste, or on a foreign keyboard."""
    return word if word.isascii() else word.translate(_bare_letters(own_letters))


@cache
def _bare_letters(own: str) -> dict[int, str]:
    """For Latin, Greek and Cyrillic. The marks of other scripts are letters."""
    letters = map(chr, (*range(0xC0, 0x250), *range(0x370, 0x500)))
    bare = {letter: unicodedata.normalize("NFD", letter)[0] for letter in letters}
    bare |= {"ł": "l", "đ": "d", "ı": "i", "ø": "o", "ς": "σ", "ß": "ss", "آ": "ا"}
    return {ord(letter): plain for letter, plain in bare.items() if letter not in own}


def _normaliser(row: Mapping[str, Any]) -> Callable[[str], str]:
    """It takes one word, or many with a line for each."""
    respelt = {pair[0]: pair[1:] for pair in row.get("respelt", "").split()}
    letters = str.maketrans({"’": "'", "⁄": "/", **_DIGITS, **respelt})
    capitals = str.maketrans({"I": "ı"} if row.get("dotless_i") else {})
    elided = "|".join(row.get("elided", "").split()) or NEVER
    suffix = r"'.*" if row.get("suffix_after_apostrophe") else NEVER
    clitic = re.compile(rf"(?m)^(?:{elided})'(?=.)|(?<=.){suffix}")

    def normalised(written: str) -> str:
        word = unicodedata.normalize("NFKC", written).translate(capitals).lower()
        word = _OPTIONAL.sub("", word).translate(letters)
        return clitic.sub("", word) if "'" in word else word

    return normalised


def _cues(row: Mapping[str, Any], classes: Mapping[str, list[str]]) -> Cues:
    def any_of(*names: str) -> str:
        return "|".join(word for name in names for word in classes.get(name, ())) or NEVER

    def filled(kind: Any, **given: Any) -> Any:
        return kind(**{each.name: given.get(each.name, NEVER) for each in fields(kind)})

    what = "|".join(unaccented(x, "") for x in classes.get("what", ())[:1]) + f"|{any_of('what')}"
    defining = filled(
        Defining,
        words={name: " ".join(words) for name, words in classes.items()},
        article=any_of("a", "the"),
        asks=rf"¿?(?:\w )?(?:{what})(?: (?:{any_of('is', 'are', 'means', 'what')})) (.+?)؟?",
        copula=any_of("is", "are"),
        points_back=any_of("this", "it"),
        follows_on=any_of("but", "and", "or"),
    )
    headings = {name: row[name] for name in ("references", "see_also") if name in row}
    return filled(  # type: ignore[no-any-return]
        Cues, **headings, conjunction=any_of("and", "or"), concept_columns=(), defining=defining
    )


class BasicGrammar(Grammar):
    """It knows a few function words, and nothing of the shapes of other words."""

    furniture_nouns = vague_nouns = ""

    def is_noun(self, word: str) -> bool | None:
        return None

    def is_adverb(self, word: str) -> bool:
        return self.usual.get(word, 0) >= _LIGHT

    def is_participle(self, word: str) -> bool:
        return False

    def can_modify(self, word: str, is_noun: bool) -> bool:
        return True


def _grammar(
    row: Mapping[str, Any], classes: Mapping[str, list[str]], function_words: set[str]
) -> type[Grammar]:
    def words(names: str) -> str:
        return " ".join(word for name in names.split() for word in classes.get(name, ()))

    roles = {role: words(names) for role, names in _ROLES.items()}
    known = {
        "capitalises_nouns": row.get("capitalises_nouns", False),
        "link": classes.get("of", [None])[0],
        "word_classes": {"other": " ".join(sorted(function_words)), **roles},
        "naming_words": words("called"),
        "copulas": words("is are"),
        "articles": words("a the"),
    }
    return type("Grammar", (BasicGrammar,), known)
