"""What readladder needs to know of a language. Each language's folder fills in one record."""

from collections.abc import Callable, Mapping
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
    regular: Callable[[str], str]  # undoes an irregular plural, which the stemmer would miss
    uninflected: Callable[[str], str] | None  # None where the stemmer removes little else
    syllables: Callable[[str], int]
    function_words: str  # those that tell the language from others
    months: str  # the first three letters of each
    # Sentences
    abbreviations: str  # those that come before a name or a number
    sentence_openers: str  # words with a capital only where they open a sentence
    # Concepts and levels
    grammar: type[Grammar]
    tagset: Tagset
    formulas: tuple[str, ...]  # the readability formulas that are defined for it
    # Gathering pages
    wikis: tuple[str, ...]  # of several registers, since the slider needs a spread
    cues: Cues
