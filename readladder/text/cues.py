"""The words by which pages and lists describe their own parts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Defining:
    """Regular expressions for how a text introduces a term, and for text that doesn't."""

    article: str  # may stand before a term
    definite: str
    any: str  # shows that a noun stands for all of its kind
    ends_term: str  # words that are no part of one, besides the stop words
    link: str  # joins the halves of one term, or a term to what it belongs to
    alias: str  # between a term and its other name
    asks: str  # a query for what a term means, with the term as a group
    asks_number: str  # opens a question about a date or an amount
    copula: str
    are: str  # its plural
    # After the term
    means: str  # says outright that a definition follows
    is_a: str  # a kind follows
    describes: str  # how it comes about, or what it does, follows
    made_of: str  # its parts follow
    narrows: str  # tells the term from others of its kind
    comments: str  # opens a remark on the term, where a kind was expected
    glosses: str  # opens an aside on it, after a comma or a dash
    verb: str  # a word that is no part of the term that follows it
    ranks: str  # opens a remark on its place among others, which may or may not define it
    relative: str  # opens a clause that tells of the noun before it
    finite: str  # verbs that show a clause, where a noun phrase was expected
    in_hand: str  # points to the case under discussion
    instance: str  # comes before an example
    empty: str  # words that tell nothing of a term, besides the stop words
    # Before the term
    word_itself: str  # after an article, shows that the word is meant and not the thing
    reminds: str  # opens a sentence that says again
    joins: str  # two clauses, after a comma
    setting: str  # opens a phrase that a comma ends, as in "In plants, the…"
    is_called: str
    active: str  # opens those of them in which the thing stands between the verb and its name
    called: str  # without a verb, as in "organs called gills"
    condition: str  # after it, as in "A number is even if"
    only_if: str  # those of them that can't also be a time
    both_ways: str  # after the condition's first word
    on: str  # may come between the two, as in "…is smooth on a set if"
    # Sentences that don't stand alone
    points_back: str  # opens one that the sentence before completes
    points_away: str  # to a figure or an example
    see: str  # opens such a pointer, in brackets or at the end, where it does no harm
    personal: str  # the author or the reader
    argues: str  # shows that it is a step in an argument
    follows_on: str  # opens one that reads a little oddly alone
    hole: str  # what is left where a formula or a link was lost. Letter case counts
    # Text that assumes its terms
    introduces: str  # opens a heading, before the term that its section introduces
    sets_work: str  # opens a school task
    task: str  # opens any other instruction
    defines: str  # opens one that is a definition
    summary_heading: str
    glossary_heading: str  # of a section, or of a table's second column
    # What a section is for
    exercise_heading: str
    example_heading: str
    teaching_heading: str
    misleads: str  # says that the statements which follow may be false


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
    # Explanations
    defining: Defining
