"""The words by which pages and lists describe their own parts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cues:
    """Regular expressions for what a page or a list says about itself, in lower case.

    A file's language is unknown while it is read, so `languages.cue` joins those of all languages.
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
