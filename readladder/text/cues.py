"""The words by which pages and lists describe their own parts."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Defining:
    """Regular expressions for how a text introduces a term, and for text that doesn't."""

    # Not expressions, but words by their class. The model of definitions knows only the classes,
    # each named after an English word, and so serves every language.
    words: Mapping[str, str]
    article: str  # may stand before a term
    asks: str  # a query for what a term means, with the term as a group
    asks_number: str  # opens a question about a date or an amount
    copula: str
    plural: str  # the ending of a plural noun
    # Sentences that don't stand alone
    points_back: str  # opens one that the sentence before completes
    points_away: str  # to a figure or an example
    see: str  # opens such a pointer, in brackets or at the end, where it does no harm
    shows: str  # speaks of something on its page, which a passage that stands alone must not
    argues: str  # shows that it is a step in an argument
    follows_on: str  # opens one that reads a little oddly alone
    hole: str  # what is left where a formula or a link was lost. Letter case counts
    # Text that assumes its terms
    introduces: str  # opens a heading, before the term that its section introduces
    sets_work: str  # opens a school task
    task: str  # opens any other instruction
    summary_heading: str
    glossary_heading: str  # of a section, or of a table's second column
    # What a section is for
    exercise_heading: str
    example_heading: str
    teaching_heading: str
    pupils: str  # what a text for their teacher calls them
    misleads: str  # says that the statements which follow may be false
    handed_over: str = "(?!)"  # follows an instruction's verb, and points to the items below
    delicate: str = "(?!)"  # what nobody should be shown in class without having asked for it


@dataclass(frozen=True)
class Cues:
    """Regular expressions for what a page or a list says about itself, in lower case.

    `languages.cue` gives those of a file's own language.
    """

    # Headings of back matter
    see_also: str
    further_reading: str
    references: str
    comments: str
    commenter: str  # words that show a reader speaking, or being asked to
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
    conjunction: str  # follows a suspended hyphen, as in "pre- and postnatal"
    hyphenated: str  # words whose hyphen is their own, even where a line ends in it
    division: str  # words that number the parts of a book
    lead_in: str  # words that can't end a heading
    ordinal: str  # a number, "^" and its raised ending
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
    topic: str  # besides a `division`, words that number the columns or rows of a list
    # Explanations
    defining: Defining
