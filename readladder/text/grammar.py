"""Just enough English and Swedish to find noun phrases without a tagger.

wordfreq's list stands in for a dictionary: that "sharper" is in it shows what "sharpest" is.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping
from enum import IntEnum
from functools import cache

from wordfreq import get_frequency_dict

from readladder.indexer.concepts.names import name_key
from readladder.text import wordlists
from readladder.text.english.inflection import regular


class Role(IntEnum):
    CONTENT = 0  # may be part of a concept
    DETERMINER = 1  # opens a noun phrase, as "the" and "following" do
    PREPOSITION = 2
    AUXILIARY = 3  # follows a noun phrase, as "is" and "which" do
    BEFORE_VERB = 4  # "we", "to", "must"
    PUNCTUATION = 5
    OTHER = 6  # numbers, formulas, and the remaining function words


class Grammar(ABC):
    """Every method takes a word in lower case."""

    language: str
    link: str | None  # the word inside "rate of change"

    def __init__(self, classes: Mapping[str, str], furniture: str, vague: str) -> None:
        self.usual: Mapping[str, float] = get_frequency_dict(self.language, "small")
        self.roles = {w: Role[role.upper()] for role, text in classes.items() for w in text.split()}
        self.furniture = frozenset(map(self.form, furniture.split()))
        self.vague = frozenset(map(self.form, vague.split()))

    def form(self, word: str) -> str:
        """What the word's inflections have in common, as the concept counter has it."""
        return name_key(word, self.language)

    @abstractmethod
    def is_noun(self, word: str) -> bool | None:
        """None where the word's shape doesn't tell."""

    @abstractmethod
    def is_adverb(self, word: str) -> bool: ...

    @abstractmethod
    def is_participle(self, word: str) -> bool: ...

    @abstractmethod
    def can_modify(self, word: str, is_noun: bool) -> bool:
        """Whether the word can stand before the noun of a concept."""

    def bulk(self, word: str) -> int:
        """Of a noun's forms, the one with the least bulk is its name."""
        return len(word) + 100 * (word not in self.usual)

    def is_definite(self, word: str) -> bool:
        """Whether the word has "the" built in."""
        return False

    def headword(self, word: str, seen: Container[str]) -> str:
        """The word as a dictionary lists it, "rymd" for "rymden", where that can be told."""
        return word


class English(Grammar):
    language, link = "en", "of"
    _NOUNS = (
        "tion", "tions", "sion", "sions", "ity", "ities", "ness", "ism", "isms", "osis", "esis",
        "ysis", "itis", "ology", "emia",
    )  # fmt: skip
    _OTHERS = ("ed", "ous", "ful", "less", "ical", "able", "ible", "ize", "izes", "ify", "ifies")

    def is_noun(self, word: str) -> bool | None:
        word = word.rpartition("-")[2]
        if word.endswith(self._NOUNS) and len(word) > 6:
            return True
        superlative = word.endswith("est") and f"{word[:-2]}r" in self.usual
        if (superlative or word.endswith(self._OTHERS)) and f"{word}s" not in self.usual:
            return False
        return False if word.endswith("'s") else None

    def bulk(self, word: str) -> int:
        return len(word) + 100 * (regular(word) != word)  # "nucleus", though "nuclei" is shorter

    def is_adverb(self, word: str) -> bool:
        return word.endswith("ly") and f"{word[:-1]}ies" not in self.usual

    def is_participle(self, word: str) -> bool:
        return word.endswith("ing") and f"{word}s" not in self.usual and len(word) > 5

    def can_modify(self, word: str, is_noun: bool) -> bool:
        """A plural seldom does, so "opens" in "the parabola opens" is taken for a verb."""
        return not word.endswith("s") or word.endswith(("ss", "us", "is", "'s", "ics", "series"))


class Swedish(Grammar):
    language, link = "sv", None
    _NOUNS = tuple(
        stem + ending
        for stem, plural in {"ning": "ar", "tion": "er", "het": "er", "itet": "er"}.items()
        for ending in ("", "en", plural, f"{plural}na")
    )
    _OTHERS = (
        "lig", "liga", "ligt", "ligare", "iga", "igt", "isk", "iska", "iskt", "aste", "ade", "ades",
        "era", "erar", "erad", "erat", "as", "tad", "ats", "its", "rts", "tts", "ellt",
    )  # fmt: skip
    _DEFINITE = (
        ("orna", "a"), ("arna", ""), ("erna", ""), ("arna", "are"), ("ena", "e"), ("en", ""),
        ("et", ""), ("en", "e"), ("et", "e"), ("an", "a"), ("ön", "ö"),
    )  # fmt: skip

    def is_noun(self, word: str) -> bool | None:
        if word.endswith(self._NOUNS) and len(word) > 6:
            return True
        if self._any_listed(word, "en", "et", "n", "na"):
            return None  # it has a definite form
        is_verb = word.endswith(("ar", "at")) and self._any_listed(word[:-2], "ade")
        is_verb |= word.endswith("er") and self._any_listed(word[:-2], "a")
        is_adjective = self._any_listed(word, "a")  # känd, kända
        return False if is_verb or is_adjective or word.endswith(self._OTHERS) else None

    def is_adverb(self, word: str) -> bool:
        return word.endswith(("ligen", "ingsvis", "tvis"))

    def is_participle(self, word: str) -> bool:
        return word.endswith("ande")

    def can_modify(self, word: str, is_noun: bool) -> bool:
        """Swedish writes its compounds as one word, so only an adjective does."""
        inflected = word.endswith(("s", "ar", "er", "en", "et", "na"))
        inflected &= not word.endswith("bar") or word.endswith("bbar")  # förnybar, but klubbar
        return not (is_noun or inflected or self._any_listed(word, "et"))

    def is_definite(self, word: str) -> bool:
        if word.endswith(("het", "itet")) or self._any_listed(word, "en", "et"):
            return False  # "planet" has "planeten", so it is no definite form itself
        if word.endswith("an"):
            return self._any_listed(word[:-2], "or")  # "gatan" has "gator"; "ansökan" has none
        return word.endswith(("en", "et", "rna", "ena", "ön"))

    def headword(self, word: str, seen: Container[str]) -> str:
        # A compound is too rare to be listed, but its last part isn't.
        splits = (at for at in range(len(word) - 5) if word[at:] in self.usual)
        at = next(splits, 0)
        if not self.is_definite(word):
            return word[:at] + self._singular(word[at:])
        for old, new in self._DEFINITE:
            base = word.removesuffix(old) + new
            known = base in seen or (
                base[at:] in self.usual and self.is_noun(base[at:]) is not False
            )
            if word.endswith(old) and len(base) > 2 and known:
                return base
        return word

    def _singular(self, word: str) -> str:
        """The plural "åtgärder" has "åtgärd" and "åtgärden". "Order" is none: it has "ordern"."""
        is_plural = word.endswith(("ar", "er")) and not self._any_listed(word, "n", "en", "et")
        base = word[:-2]
        return base if is_plural and base in self.usual and self._any_listed(base, "en") else word

    def _any_listed(self, stem: str, *endings: str) -> bool:
        return any(stem + ending in self.usual for ending in endings)


@cache
def grammar_of(language: str) -> Grammar:
    if language == "sv":
        return Swedish(wordlists.SWEDISH, wordlists.SWEDISH_FURNITURE, wordlists.SWEDISH_VAGUE)
    return English(wordlists.ENGLISH, wordlists.ENGLISH_FURNITURE, wordlists.ENGLISH_VAGUE)
