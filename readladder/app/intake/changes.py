"""What a command did to a domain. These are facts only: each screen words its own advice."""

from dataclasses import dataclass, field

from readladder.crawler.outcome import Outcome, Reason


@dataclass(frozen=True)
class Replaced:
    """A page whose id now has an unrelated text, or only a small part of its own."""

    id: str
    title: str
    new_title: str
    origin: str
    new_origin: str
    corrections_left: bool  # It had corrections, and the new text has not taken them.
    cut_short: bool = False


@dataclass(frozen=True)
class Held:
    """So much of a source would have gone at once that none of it did."""

    source: str
    pages: int
    total: int  # the source's pages
    cause: str  # the commonest


@dataclass(frozen=True)
class ConceptChange:
    before: int
    after: int
    lost: tuple[str, ...]  # concepts' names, and aliases of those that stay
    extracted: bool = False  # The earlier ones were not a list, but taken from the pages.


@dataclass(frozen=True)
class Copy:
    """A page that is left out, and the one that readers get in its place."""

    id: str
    title: str
    stand_in: str  # its id
    stand_in_title: str


@dataclass(frozen=True)
class Version:
    id: str  # of a page, or of a whole file that has several
    title: str
    shown: bool
    own_words: tuple[str, ...]  # the first few stretches that the other lacks


@dataclass(frozen=True)
class Versions:
    """Two texts that nearly agree, as a test and its answer key do. Each is a page of its own."""

    one: Version
    other: Version


@dataclass
class Changes:
    stored: int = 0
    unchanged: int = 0
    skipped: list[Outcome] = field(default_factory=list)
    missing_pictures: list[Outcome] = field(default_factory=list)  # each under its page's id
    retired: list[str] = field(default_factory=list)  # ids
    reasons: dict[str, Reason] = field(default_factory=dict)  # why each was retired
    replaced: list[Replaced] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)
    earlier_rows: dict[str, int] = field(default_factory=dict)  # by the source that they now make
    concepts: ConceptChange | None = None
    copies: list[Copy] = field(default_factory=list)  # among what came, or of it
    versions: list[Versions] = field(default_factory=list)  # the first 50 such pairs
    hidden: list[str] = field(default_factory=list)  # ids that came in place of a hidden page
    levelled: int = 0  # pages that were given a level
    rows_without_level: int = 0  # where rows' levels were asked for
    budget_spent: bool = False  # with links or sitemap entries left
    links_outside: int = 0  # on the same site, but not below the crawl's path
    change: int | None = None  # the number by which to restore what was retired or replaced
