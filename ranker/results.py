"""What a build answers. The command line, the web app and Python programs all get these."""

from dataclasses import dataclass
from typing import Literal

from readladder.core.scale import step
from readladder.text.tex.formulas import plain

Coverage = Literal["good", "doubtful", "none"]


@dataclass(frozen=True, slots=True)
class PageSummary:
    id: str
    key: str
    url: str | None
    path: str | None
    title: str
    source: str
    date: str | None
    licence: str | None
    words: int
    level: float | None
    language_level: float | None
    concept_level: float | None
    pinned: bool
    language: str  # its code


@dataclass(frozen=True, slots=True)
class ConceptSummary:
    concept: str
    level: float | None
    pages: int
    aliases: tuple[str, ...]
    pinned: bool


@dataclass(frozen=True, slots=True)
class PageSection(PageSummary):
    """A page, and the section at which to open it."""

    section: str | None  # the section's heading
    section_level: float | None
    section_number: int  # among the page's sections, from 0
    anchor: str  # the fragment that opens the original at the section, if one is known

    @property
    def stands_out(self) -> bool:
        """Whether the section's level is far enough from its page's to be worth a word."""
        if self.level is None or self.section_level is None:
            return False
        apart = abs(self.level - self.section_level) >= 0.5
        return apart and step(self.level) != step(self.section_level)


@dataclass(frozen=True, slots=True)
class Definition:
    sentence: str  # as the page has it; with the one before, if it opens with "This"
    page: PageSection


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    concept: str
    sentence: str
    page: PageSection


@dataclass(frozen=True, slots=True)
class GlossaryRow:
    """An entry for a spreadsheet."""

    concept: str
    definition: str
    level: float | None
    title: str
    source: str
    url: str | None
    licence: str | None

    @classmethod
    def of(cls, entry: GlossaryEntry) -> "GlossaryRow":
        page, text = entry.page, plain(entry.sentence)
        return cls(entry.concept, text, page.level, page.title, page.source, page.url, page.licence)


@dataclass(frozen=True, slots=True)
class Hit(PageSection):
    snippet: str  # plain text
    marks: tuple[tuple[int, int], ...]  # where the query's words start and end in the snippet
    hard_concepts: tuple[str, ...]  # the page's concepts above the level that was asked for
    role: str = "explanation"  # its section's, or example, exercise, teaching_notes or stub
    coverage: Coverage = "good"  # its result's, for a program that gets the hits alone


@dataclass(frozen=True, slots=True)
class Result:
    total: int
    histogram: tuple[int, ...]  # matches at each of the seven steps, whatever the mode
    unrated: int
    hits: tuple[Hit, ...]
    nearest_level: int | None  # the closest step with matches, when the mode left none
    suggestion: str | None  # the query, respelt
    concept: ConceptSummary | None  # the concept that the query names
    unknown_words: tuple[str, ...]  # the query's words that no page has in any spelling, as typed
    definition: Definition | None = None  # that of `concept` which is nearest the level
    without_unknown: str | None = None  # of a query with no hits, if that names a concept
    titled: PageSummary | None = None  # the page whose title is the query, if no hit's is
    coverage: Coverage = "good"  # whether the domain has anything on the query, at any level
    respelt: bool = False  # whether all of this is the result of `suggestion`, not of the query
    may_answer: bool = False  # whether it is worth asking for an `Answer`


@dataclass(frozen=True, slots=True)
class Answer:
    """The passage that answers a question."""

    text: str  # plain; a line to each paragraph, item or row, and "…" for what is left out
    marks: tuple[tuple[int, int], ...]  # where its answering sentence starts and ends
    page: PageSection
    section_number: int
    places: tuple[tuple[int, int, int], ...]  # of that sentence: block in the section, start, end
    too_hard: bool  # whether even this one is well above the level that was asked for
    hard_words: tuple[GlossaryEntry, ...]  # if so, its concepts above that level


@dataclass(frozen=True, slots=True)
class Completion(ConceptSummary):
    """Something to search for, whose text is in `concept`. `level` is that of a typical page."""

    kind: Literal["concept", "title", "phrase"]


@dataclass(frozen=True, slots=True)
class PathStep(ConceptSummary):
    page: PageSection | None  # the section to read


@dataclass(frozen=True, slots=True)
class ConceptDetail(ConceptSummary):
    distribution: tuple[int, ...]  # its pages at each step
    best_pages: tuple[PageSection | None, ...]  # at each step, the section that introduces it best
    definitions: tuple[Definition | None, ...]  # at each step
    related: tuple[ConceptSummary, ...]
    learn_first: tuple[ConceptSummary, ...]
    path: tuple[PathStep, ...]  # from the reader's level up to, but not including, this one


@dataclass(frozen=True, slots=True)
class Factor:
    """A feature of a text's language, and how far it moves the level."""

    feature: str  # in plain words: "long sentences"
    effect: float  # in levels; above 0 is harder


@dataclass(frozen=True, slots=True)
class Explanation:
    page: PageSummary
    hardest_concepts: tuple[ConceptSummary, ...]
    factors: tuple[Factor, ...]
    unrated_because: str | None
    level_range: tuple[float, float] | None  # holds the true level four times in five
    by_company: float  # how far its source moved its level
    group_level: float | None  # the mean that the operator gave its source, folder or batch
    hardest_words: tuple[str, ...] = ()  # its rarest, as the text has them
    long_sentence: str | None = None  # its longest, where that is long


@dataclass(frozen=True, slots=True)
class Rating:
    level: float | None
    language_level: float | None
    concept_level: float | None
    easy_probability: float | None
    formulas: dict[str, float | None]  # Flesch, LIX and their kin, by name
    hardest_sentences: tuple[str, ...]
    hardest_concepts: tuple[ConceptSummary, ...]
    factors: tuple[Factor, ...]
    unrated_because: str | None
    level_range: tuple[float, float] | None = None
    marks: tuple[tuple[int, int], ...] = ()  # where its hard sentences start and end in the text
    stored_as: str | None = None  # the id of the domain's page with this text, whose level it has
    by_company: float = 0.0  # as in an Explanation of that page
    language: str = "en"  # the code of the one that it was found to be in
