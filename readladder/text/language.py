"""What readladder needs to know of a language. Each language's folder fills in one record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from readladder.text.grammar import Grammar
from readladder.text.tagset import Tagset


@dataclass(frozen=True)
class Cues:
    """Regular expressions for what a page or a list says about itself, in lower case.

    A file's language is unknown while it is read, so `languages.cue` joins those of all languages.
    """

    # Headings of back matter
    see_also: str
    references: str
    comments: str
    # Notices that stand in a page's place
    error: str
    not_found_title: str
    not_found_text: str
    about_servers: str  # words of an article on errors, which an error page doesn't use
    login_title: str
    login_text: str
    cookies: str
    uses_cookies: str
    consent: str
    # Documents
    untitled: str
    page_number: str  # the word before it
    page_count: str  # the word between it and the number of pages
    lead_in: str  # words that can't end a heading
    # Concept lists
    list_header: str
    list_title: str
    see: str  # in a book's index
    also: str
    link_word: str  # joins an index's subentry to its entry
    concept_columns: tuple[str, ...]  # names, in order of preference
    alias_column: str
    other_column: str
    total_row: str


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
