"""The passages on a topic that a pupil can be given: runs of whole sections that explain it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest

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
_STARTS = 60  # sections, the most relevant, whose pages are read
_STUB = 60  # words of statements, under which a scrap of a longer text explains nothing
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
    is_whole: bool  # whether it is all that its page explains, and can stand for the page
    level: float
    relevance: float
    paragraphs: frozenset[str]


@dataclass(frozen=True)
class _Section:
    number: int  # among the page's
    depth: int  # its heading's; a section without one goes on from the one before
    blocks: Sequence[Block]
    words: int
    stated: int  # words in sentences that neither ask nor instruct
    level: float
    relevance: float


@dataclass(frozen=True)
class _Page:
    number: int
    sections: list[_Section]  # those that explain
    words: int  # of all that isn't for the teacher
    stands_alone: bool  # whether they are most of that, and only a note speaks of pupils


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
    """What a build has on a query. Each page is read once, whatever lengths are asked for."""

    def __init__(self, build: Build, found: Candidates) -> None:
        self._build, self._found = build, found
        scores = found.scores / found.scores.max(initial=1e-9)
        self._scores = dict(zip(found.sections.tolist(), scores.tolist(), strict=True))
        rated = [at for at in self._scores if not np.isnan(build.section_levels[at])]
        best = sorted(rated, key=lambda at: -self._scores[at])[:_STARTS]
        pages = dict.fromkeys(map(build.catalog.page_of.item, best))
        self._pages = [*map(self._read, pages)]

    def passages(self, words: int) -> list[Passage]:
        """Each run of a page's explanations that fits in about this, and that the search found."""
        return [
            passage
            for page in self._pages
            for run in _runs(page.sections, OVER * words)
            if (passage := self._passage(page, run, words))
        ]

    def _passage(self, page: _Page, run: list[_Section], words: int) -> Passage | None:
        sizes = [each.words for each in run]
        is_whole = len(run) == len(page.sections) and page.stands_alone
        # A short page is no scrap, unless most of it had to be left out.
        least = min(_STUB, page.words / 2)
        if sum(each.stated for each in run) < least or not any(each.relevance for each in run):
            return None
        blocks = whole = [block for each in run for block in each.blocks]
        if sum(sizes) > OVER * words:
            blocks = [*shortened(whole, words)]
        is_cut = len(blocks) < len(whole)
        # A page counts by its best section, as in a search. A part must open on the topic.
        lead = max(each.relevance for each in run) if is_whole else run[0].relevance
        throughout = sum(each.relevance * each.words for each in run) / sum(sizes)
        return Passage(
            page.number,
            tuple(each.number for each in run),
            words_in(blocks) if is_cut else sum(sizes),
            is_cut,
            is_whole and not is_cut,
            sum(each.level * each.words for each in run) / sum(sizes),
            (lead + throughout) / 2,
            frozenset(x.text for x in blocks if x.kind is Kind.PARAGRAPH and len(x.text) > 100),
        )

    def _read(self, page: int) -> _Page:
        """Its sections that explain something to a pupil. A lesson plan has none."""
        build, language = self._build, self._build.language_of(page)
        first, end = build.catalog.section_bounds[page : page + 2].tolist()
        roles = [*map(Role, build.explanations.roles[first:end].tolist())]
        kept, texts, size = [], [], 0
        for at, role in enumerate(roles, first):
            section, blocks = build.catalog.section(at)
            texts.append(said := _sentences(blocks, language))
            for_pupils = 1 - self._on_pupils(said) / (_OF_A_SECTION * max(len(said), 1))
            if role is Role.TEACHING_NOTES or for_pupils <= 0:
                continue
            size += (words := words_in(blocks))
            asked = sum(len(x.split()) for x in said if is_task(x, language))
            stated = sum(len(x.split()) for x in said) - asked
            heading, level = section.heading or "", build.section_levels.item(at)
            is_prose = role.explains and stated >= max(3 * asked, 1) and not np.isnan(level)
            if is_prose and not is_summary(heading, language):
                depth = min((x.depth for x in blocks if x.kind is Kind.HEADING), default=0)
                name = heading if at > first else build.catalog.head(page).title
                relevance = for_pupils * self._relevance(at, name, blocks)
                kept.append(_Section(at - first, depth, blocks, words, stated, level, relevance))
        # One note for the teacher says nothing of the rest. Each makes a lesson plan likelier.
        rest = [each for said in sorted(texts, key=self._on_pupils)[:-1] for each in said]
        on_pupils = self._on_pupils(rest) * (1 + roles.count(Role.TEACHING_NOTES))
        kept = [] if on_pupils > _OF_A_PAGE * len(rest) else _without_scraps(kept)
        return _Page(page, kept, size, not on_pupils and 2 * sum(x.words for x in kept) > size)

    def _relevance(self, at: int, name: str, blocks: Sequence[Block]) -> float:
        """A search takes one mention. A reading must be named for its topic, or dwell on it."""
        if not (score := self._scores.get(at, 0)):
            return 0
        share_in = self._found.expansion.share_in
        dwelling = sum(words_in([x]) * share_in(x.text) ** 2 for x in blocks)
        about = max(share_in(name) ** 2, _UNNAMED * dwelling / max(words_in(blocks), 1))
        return float(score * (_IN_PASSING + (1 - _IN_PASSING) * about))

    def _on_pupils(self, said: list[str]) -> int:
        """How many of these sentences speak of pupils. None counts if pupils are the topic."""
        names_pupils = patterns_of(self._found.expansion.language).pupils.search
        return (
            0 if names_pupils(self._found.query.text) else sum(map(bool, map(names_pupils, said)))
        )


def _without_scraps(sections: list[_Section]) -> list[_Section]:
    """A line or two among long sections is worth printing only as the way into what follows."""
    least = min(_STUB, sum(each.stated for each in sections) / max(2 * len(sections), 1))
    return [
        each
        for each, after in zip_longest(sections, sections[1:])
        if each.stated >= least or not each.depth or _leads_in(each, after)
    ]


def _leads_in(section: _Section, after: _Section | None) -> bool:
    return bool(after and after.depth > section.depth > 0 and section.stated < _STUB)


def _runs(sections: list[_Section], room: float) -> Iterator[list[_Section]]:
    """Each section alone, and with as many of the next as fit. None ends on a way in."""
    for start in range(len(sections)):
        sizes = accumulate(each.words for each in sections[start:])
        for end, size in enumerate(sizes, start + 1):
            if size > room and end > start + 1:
                break
            if end == len(sections) or not _leads_in(*sections[end - 1 : end + 1]):
                yield sections[start:end]


def _sentences(blocks: Sequence[Block], language: str) -> list[str]:
    return [each for text in running_text(blocks) for each in sentences(text, language)]
