"""What a language must tell about its words for noun phrases to be found without a tagger.

wordfreq's list stands in for a dictionary: that "sharper" is in it shows what "sharpest" is.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping
from enum import IntEnum
from typing import ClassVar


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

    link: str | None  # the word inside "rate of change"
    word_classes: ClassVar[Mapping[str, str]]  # the function words, by the name of their Role
    furniture_nouns: str  # those of books and sites, which end no concept
    vague_nouns: str  # these end concepts ("place value", "standard form"), but are none alone
    naming_words: str  # those that come just before a new term, as "called" does
    copulas: str
    articles: str
    capitalises_nouns = False  # as German does

    def __init__(self, usual: Mapping[str, float], form: Callable[[str], str]) -> None:
        """`usual` has the frequencies of common words, and `form` folds a word's inflections."""
        self.usual, self.form = usual, form
        classes = self.word_classes.items()
        self.roles = {w: Role[role.upper()] for role, text in classes for w in text.split()}
        self.furniture = frozenset(map(form, self.furniture_nouns.split()))
        self.vague = frozenset(map(form, self.vague_nouns.split()))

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

    def is_name(self, phrase: str) -> bool:
        """Whether its capitals show that it is one."""
        return phrase.istitle() and (" " in phrase or not self.capitalises_nouns)

    def is_definite(self, word: str) -> bool:
        """Whether the word has "the" built in."""
        return False

    def headword(self, word: str, seen: Container[str]) -> str:
        """The word as a dictionary lists it, "rymd" for "rymden", where that can be told."""
        return word
