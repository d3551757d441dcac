"""What readladder needs to know of a language. Each language's folder fills in one record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from readladder.text.cues import Cues
from readladder.text.grammar import Grammar
from readladder.text.tagset import Tagset


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    # Words
    snowball: str  # the stemmer's name
    own_letters: str  # letters of the alphabet that look like accented ones
    respelt_letters: Mapping[str, str]
    regular: Callable[[str], str]  # undoes irregular plurals and spellings, before the stemmer
    restemmed: Callable[[str, str], str]  # the final stem, from a word and the stemmer's stem
    other_forms: Callable[[str], list[str]]  # what a query's word may be written as, by rule
    numbers: Sequence[Sequence[str]]  # for each number or sign, the ways to write it
    joins_compounds: bool  # whether a compound is written as one word
    stop_words: frozenset[str]  # those that don't say what a query is about
    question_words: frozenset[str]  # those that can open a question
    negations: frozenset[str]
    respelt_by_ear: Sequence[tuple[str, str]]  # patterns and their replacements, in order
    uninflected: Callable[[str], str] | None  # None where the stemmer removes little else
    noun_forms: Callable[[str], Iterable[str]]  # where the stemmer doesn't bring them together
    syllables: Callable[[str], int]
    months: str  # the first three letters of each
    sentence_model: str | None  # the one that search by meaning uses unless another is named
    answer_model: str | None  # the cross-encoder that finds a question's answer, likewise
    telltales: str  # common words that are rare in other languages, even its neighbours
    # Sentences
    abbreviations: str  # those that come before a name or a number
    before_numbers: str  # abbreviations that are also words, and count only before a number
    list_endings: str  # abbreviations that close a list, and perhaps its sentence
    sentence_openers: str  # words with a capital only where they open a sentence
    # Concepts and levels
    grammar: type[Grammar]
    tagset: Tagset
    formulas: tuple[str, ...]  # the readability formulas that are defined for it
    # Gathering pages
    wikis: tuple[str, ...]  # of several registers, since the slider needs a spread
    cues: Cues
