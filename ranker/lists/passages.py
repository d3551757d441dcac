"""The passages on a topic that a pupil can be given: runs of whole sections that explain it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from readladder.core.page import Block, Kind
from readladder.ranker.build import Build
from readladder.ranker.search.candidates import Candidates
from readladder.text.definitions.exposition import is_summary, is_task
from readladder.text.definitions.patterns import patterns_of
from readladder.text.layout import running_text
from readladder.text.roles import Role
from readladder.text.sentences import has_full_stop, sentences

OVER = 1.25  # times the length asked for, up to which a passage is left whole
_ON_TOPIC = 0.4  # the relevance that a section needs, where the search's best match has 1
_PAGE_ON_TOPIC = 0.7  # the score that its page's best section needs
_STARTS = 60  # sections, the most relevant, at which a passage may start
_STUB = 60  # words of statements, under which a text explains nothing
# A text whose sentences keep speaking of the pupils is for their teacher. These are the shares.
_OF_A_SECTION, _OF_A_PAGE = 1 / 3, 1 / 6
_IN_PASSING = 0.4  # what is left of a match's score if none of its paragraphs is on the topic
_UNNAMED = 0.75  # what dwelling on the topic is worth, beside being named for it


@dataclass(frozen=True)
class Passage:
    page: int
    sections: tuple[int, ...]  # among the page's
    words: int
    is_cut: bool  # whether its one section is too long, and ends after `words`
    level: float
    relevance: float
    paragraphs: frozenset[str]


@dataclass(frozen=True)
class _Section:
    depth: int  # its heading's; a section without one goes on from the one before
    blocks: Sequence[Block]
    words: int
    stated: int  # words in sentences that neither ask nor instruct
    explains: bool
    relevance: float


def words_in(blocks: Sequence[Block]) -> int:
    return sum(len(block.text.split()) for block in blocks if not block.picture)


def shortened(blocks: Sequence[Block], words: int) -> Sequence[Block]:
    """The opening, to the end of the last paragraph that fits, or else of the first that ends."""
    sizes = [*accumulate(words_in([block]) for block in blocks)]
    ends = [
        at
        for at, block in enumerate(blocks[:-1], 1)
        if block.kind is Kind.PARAGRAPH and has_full_stop(block.text) and not blocks[at].marker
    ]
    if not ends or sizes[-1] <= words:
        return blocks
    end = max((at for at in ends if sizes[at - 1] <= words), default=ends[0])
    while end < len(blocks) and blocks[end].kind in (Kind.PICTURE, Kind.CAPTION):
        end += 1
    return blocks[:end]


class Topic:
    """What a build has on a query. Each section is read once, whatever lengths are asked for."""

    def __init__(self, build: Build, found: Candidates) -> None:
        self._build, self._found = build, found
        self._read: dict[int, _Section] = {}
        self._lesson_plans: dict[int, bool] = {}

    def passages(self, words: int) -> list[Passage]:
        """From each section on the topic, as much as belongs to it and fits in about this."""
        runs = ([*self._run(start, words)] for start in self._starts)
        return [passage for run in runs if (passage := self._passage(run, words))]

    @cached_property
    def _scores(self) -> dict[int, float]:
        scores = self._found.scores / self._found.scores.max(initial=1e-9)
        return dict(zip(self._found.sections.tolist(), scores.tolist(), strict=True))

    @cached_property
    def _starts(self) -> list[int]:
        levels, page_of = self._build.section_levels, self._build.catalog.page_of
        best = sorted(self._scores, key=lambda at: -self._scores[at])
        pages = {page_of[at] for at in best if self._scores[at] >= _PAGE_ON_TOPIC}
        rated = [at for at in best if page_of[at] in pages and not np.isnan(levels[at])]
        read = {at: self._section(at) for at in rated[:_STARTS]}
        return [at for at, each in read.items() if each.explains and each.relevance >= _ON_TOPIC]

    def _run(self, start: int, words: int) -> Iterator[int]:
        """The section, those under its heading, and those that go on with the topic."""
        catalog, first = self._build.catalog, self._section(start)
        room = OVER * words - first.words
        yield start
        for at in range(start + 1, catalog.section_bounds.item(catalog.page_of.item(start) + 1)):
            section = self._section(at)
            belongs = not section.depth or section.depth > first.depth > 0
            if not section.explains:
                continue
            if not (belongs or section.relevance >= _ON_TOPIC) or section.words > room:
                return
            # A line or two under a heading is worth printing only as the way into what follows.
            if section.stated >= _STUB or self._leads_in(at) or section.depth > first.depth > 0:
                room -= section.words
                yield at

    def _leads_in(self, at: int) -> bool:
        page_of = self._build.catalog.page_of
        if at + 1 == len(page_of) or page_of[at + 1] != page_of[at]:
            return False
        return self._section(at + 1).depth > self._section(at).depth > 0

    def _passage(self, run: list[int], words: int) -> Passage | None:
        while run and self._section(run[-1]).stated < _STUB and self._leads_in(run[-1]):
            run.pop()
        sections = [*map(self._section, run)]
        if sum(each.stated for each in sections) < _STUB:
            return None
        if sections[0].stated < _STUB and sections[0].depth and not self._leads_in(run[0]):
            return None
        blocks = whole = [block for each in sections for block in each.blocks]
        if words_in(whole) > OVER * words:
            blocks = [*shortened(whole, words)]
        sizes, catalog = [each.words for each in sections], self._build.catalog
        page = catalog.page_of.item(run[0])
        throughout = np.average([each.relevance for each in sections], weights=sizes)
        return Passage(
            page,
            tuple(at - catalog.section_bounds.item(page) for at in run),
            words_in(blocks),
            len(blocks) < len(whole),
            float(np.average(self._build.section_levels[run], weights=sizes)),
            float(sections[0].relevance + throughout) / 2,
            frozenset(x.text for x in blocks if x.kind is Kind.PARAGRAPH and len(x.text) > 100),
        )

    def _relevance(self, at: int, heading: str, blocks: Sequence[Block]) -> float:
        """A search takes one mention. A reading must be named for its topic, or dwell on it."""
        if not (score := self._scores.get(at, 0)):
            return 0
        catalog, share_in = self._build.catalog, self._found.expansion.share_in
        page = catalog.page_of.item(at)
        name = heading if at > catalog.section_bounds.item(page) else catalog.head(page).title
        dwelling = sum(words_in([x]) * share_in(x.text) ** 2 for x in blocks)
        about = max(share_in(name) ** 2, _UNNAMED * dwelling / max(words_in(blocks), 1))
        return score * (_IN_PASSING + (1 - _IN_PASSING) * about)

    def _section(self, at: int) -> _Section:
        if at not in self._read:
            build = self._build
            section, blocks = build.catalog.section(at)
            page, heading = build.catalog.page_of.item(at), section.heading or ""
            language = build.language_of(page)
            said = _sentences(blocks, language)
            asked = sum(len(x.split()) for x in said if is_task(x, language))
            stated = sum(len(x.split()) for x in said) - asked
            explains = (
                Role(build.explanations.roles.item(at)).explains
                and stated >= 3 * asked
                and not is_summary(heading, language)
                and self._share_on_pupils(said, language) <= _OF_A_SECTION
                and not self._is_lesson_plan(page, language)
            )
            depth = min((x.depth for x in blocks if x.kind is Kind.HEADING), default=0)
            relevance = self._relevance(at, heading, blocks)
            self._read[at] = _Section(depth, blocks, words_in(blocks), stated, explains, relevance)
        return self._read[at]

    def _is_lesson_plan(self, page: int, language: str) -> bool:
        """Each note for the teacher makes it likelier that the rest of a page is for them too."""
        if page not in self._lesson_plans:
            build = self._build
            roles = build.explanations.roles[slice(*build.catalog.section_bounds[page : page + 2])]
            notes = int(np.count_nonzero(roles == Role.TEACHING_NOTES))
            share = self._share_on_pupils(
                _sentences(build.catalog[page].blocks, language), language
            )
            self._lesson_plans[page] = share * (1 + notes) > _OF_A_PAGE
        return self._lesson_plans[page]

    def _share_on_pupils(self, said: list[str], language: str) -> float:
        """Of these sentences. None counts if pupils are the topic."""
        names_pupils = patterns_of(language).pupils.search
        if names_pupils(self._found.query.text):
            return 0
        return sum(bool(names_pupils(each)) for each in said) / max(len(said), 1)


def _sentences(blocks: Sequence[Block], language: str) -> list[str]:
    return [each for text in running_text(blocks) for each in sentences(text, language)]
