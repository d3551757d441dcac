"""What readladder knows of a language. What has a default is a refinement, which it may lack."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from readladder.text.cues import Cues
from readladder.text.grammar import Grammar
from readladder.text.tagset import Tagset


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    own_name: str
    snowball: str  # the stemmer's name
    stop_words: frozenset[str]  # those that don't say what a query is about
    question_words: frozenset[str]  # those that can open a question
    negations: frozenset[str]
    syllables: Callable[[str], int]
    grammar: type[Grammar]
    cues: Cues
    wikis: tuple[str, ...]  # of several registers, since the slider needs a spread
    # Words
    wordfreq: str = ""  # the code of its frequency list, if that is another
    # Folds a word but keeps its accents, which its stemmer needs. Without it, they go at once.
    normalised: Callable[[str], str] | None = None
    own_letters: str = ""  # letters of the alphabet that look like accented ones
    respelt_letters: Mapping[str, str] | None = None
    regular: Callable[[str], str] = str  # undoes irregular plurals and spellings, before stemming
    restemmed: Callable[[str, str], str] = lambda word, stem: stem  # the final stem
    other_forms: Callable[[str], list[str]] = lambda word: []  # of a query's word, by rule
    numbers: Sequence[Sequence[str]] = ()  # for each number or sign, the ways to write it
    joins_compounds: bool = False  # whether a compound is written as one word
    respelt_by_ear: Sequence[tuple[str, str]] = ()  # patterns and their replacements, in order
    uninflected: Callable[[str], str] | None = None  # None where the stem must serve
    noun_forms: Callable[[str], Iterable[str]] = lambda noun: ()  # that the stemmer keeps apart
    months: str = ""  # the first three letters of each
    telltales: str = ""  # common words that are rare in other languages, even its neighbours
    # Sentences
    abbreviations: str = ""  # those that come before a name or a number
    before_numbers: str = ""  # abbreviations that are also words, and count only before a number
    list_endings: str = "etc"  # abbreviations that close a list, and perhaps its sentence
    sentence_openers: str = ""  # words with a capital only where they open a sentence
    shortened: str = ""  # a regular expression for anything else whose stop ends no sentence
    # Models
    sentence_model: str | None = None  # the one that search by meaning uses unless another is named
    answer_model: str | None = None  # the cross-encoder that finds a question's answer, likewise
    tagset: Tagset | None = None  # of its parser
    formulas: tuple[str, ...] = ("lix", "ovix")  # the readability formulas that are defined for it
