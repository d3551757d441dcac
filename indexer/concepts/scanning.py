"""What each page says of terms, and what each of its sections is for."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from readladder.core.fitted import Weights, regressions
from readladder.core.page import Block, Kind, Page, text_of
from readladder.core.stages import digest_of
from readladder.indexer.cache import PageWork
from readladder.indexer.catalog.sections import sections_of
from readladder.indexer.concepts.entries import entries
from readladder.indexer.store.records import Record
from readladder.text.definitions.exposition import headlined, is_summary, is_task, misleads
from readladder.text.definitions.statements import RECENT, WEIGHTS, is_quotable, statements
from readladder.text.frequency import zipf
from readladder.text.identification import language_of
from readladder.text.languages import LANGUAGES
from readladder.text.roles import Role, role_of, set_as_work
from readladder.text.sentences import has_full_stop, sentence_starts
from readladder.text.words import forms, name_key

_VERSION = 7  # Raise it when a page would be scanned otherwise.
_SET_OFF = 0.5  # log-odds
_EMPTY = 5.5  # the Zipf value from which a word tells nothing of a topic
_PROSE = (Kind.PARAGRAPH, Kind.ITEM, Kind.CELL)


class Way(IntEnum):
    """How an author has singled a term out."""

    WORDING = 0  # a sentence that may define it
    GLOSSARY = 1
    EMPHASIS = 2  # bold or italic type, or a wiki's link
    HEADING = 3
    TITLE = 4


class Finding(NamedTuple):
    """A term that a page singles out, and where."""

    key: str  # its `name_key`
    term: str
    way: Way
    section: int
    block: int = 0  # within the section; `start` and `end` count from there
    start: int = 0
    end: int = 0  # 0 if there is nothing to quote
    odds: float = 0.0  # of a wording, as a logarithm
    words: str = ""  # the forms of the quotation's other content words
    shapes: str = ""  # of a wording

    @property
    def chance(self) -> float:
        return 1 / (1 + math.exp(-self.odds))


class Scan(NamedTuple):
    assuming: float  # the share of the page that is exercises, summaries and the like
    found: list[Finding]
    roles: list[Role]  # of its sections
    foreign: bool  # whether it is in another language than the domain


def scanning(language: str) -> PageWork:
    task, version = partial(_scan_records, language=language), digest_of(regressions(WEIGHTS))[:8]
    return PageWork("scans", f"{_VERSION} {version} {language}", "Finding definitions", task)


def scans_in(results: Iterable[bytes]) -> Iterator[Scan]:
    """From what `scanning` gave for each page."""
    for share, found, *others in map(json.loads, results):
        yield Scan(share, [*map(Finding._make, found)], *others)


def scan(page: Page, language: str, weights: Weights | None = None) -> Scan:
    """`weights` stand in for those of the shipped model of wordings."""
    if (own := language_of(page, language)) != language:  # Concepts are in the main language.
        return Scan(0.0, [], roles_of(page, own if own in LANGUAGES else language), True)
    found: list[Finding] = []

    def note(term: str, way: Way, *place: Any) -> None:
        found.append(Finding(name_key(term, language), term, way, *place))

    roles = roles_of(page, language)
    if any(role.explains for role in roles) and not is_summary(page.title, language):
        for term in headlined(page.title, language):
            note(term, Way.TITLE, 0)
    assuming, size, earlier = 0, 0, ""
    if_marking: list[Finding] = []
    for number, section in enumerate(sections_of(page.blocks)):
        headings = f"{page.title}. {section.heading or ''}"
        unsure = roles[number] is Role.EXERCISE or misleads(headings, language)
        assumes = unsure or roles[number] is Role.TEACHING_NOTES or is_summary(headings, language)
        if section.heading and not assumes and section.heading != page.title:
            for term in headlined(section.heading, language):
                note(term, Way.HEADING, number)
        blocks = page.blocks[section.start : section.end]
        given = set_as_work(blocks, headings, language)
        listed = [] if unsure else [*entries(blocks, headings, language)]
        for at, text in paragraphs(blocks):
            size += len(text)
            unsure = unsure or misleads(text, language)
            assuming += len(text) * (assumes or unsure or at in given or is_task(text, language))
            if not unsure and at not in given:
                label = None if any(x.block == at for x in listed) else _label(blocks[at], page)
                for each in statements(text, language, earlier, weights):
                    if each.term == label:
                        continue
                    quoted = each.start, each.end * each.quotable
                    words = _content(text[slice(*quoted)], each.term, language)
                    note(each.term, Way.WORDING, number, at, *quoted, each.odds, words, each.shapes)
                for term in (x for x in blocks[at].terms if x != label):
                    note(term, Way.EMPHASIS, number, at)
                    if_marking += _said_of(found[-1], text, language)
            earlier = f"{earlier} {text}"[-RECENT:]
        for term, at in () if unsure else (x for x in listed if x.block not in given):
            text = blocks[at].text
            note(term, Way.GLOSSARY, number, at, 0, len(text), 0.0, _content(text, term, language))
    if sets_off_terms(found):
        found = [*_vouched_for(found), *if_marking]
    return Scan(round(assuming / max(size, 1), 2), found, roles, False)


def sets_off_terms(found: Sequence[Finding]) -> bool:
    """Whether a page mostly uses bold or italics for a term that it defines."""
    emphasised = {each.key for each in found if each.way == Way.EMPHASIS}
    defined = emphasised & {each.key for each in found if each.way <= Way.GLOSSARY}
    return len(defined) > max(len(emphasised) / 2, 1)


def _label(block: Block, page: Page) -> str | None:
    """What opens a paragraph as "**Homework:**" does. A term would be used in the text too."""
    label, colon, _ = block.text.partition(":")
    if not colon or block.kind is not Kind.PARAGRAPH or label not in block.terms:
        return None
    used = re.compile(rf"\b{re.escape(label.lower())}\b(?!:)")
    return None if any(used.search(each.text) for each in page.blocks) else label


def _vouched_for(found: Sequence[Finding]) -> Iterator[Finding]:
    """On a page that sets off what it defines, the type makes up for a weak wording."""
    marked = {(x.key, x.section, x.block) for x in found if x.way == Way.EMPHASIS}
    for each in found:
        if each.way == Way.WORDING and each.end and (place := (each.key, *each[3:5])) in marked:
            marked.remove(place)  # It is the first use that is set off.
            each = each._replace(odds=max(each.odds, _SET_OFF))
        yield each


def _said_of(marked: Finding, text: str, language: str) -> Iterator[Finding]:
    """A sentence such as "A **sharp** raises a note…", which only the type shows to define."""
    opening = f"(?:{LANGUAGES[language].cues.defining.article}) {re.escape(marked.term)} "
    for start, end in pairwise([0, *sentence_starts(text, language), len(text)]):
        said = text[start:end].rstrip()
        if re.match(opening, said, re.IGNORECASE) and is_quotable(said, language):
            words, end = _content(said, marked.term, language), start + len(said)
            yield marked._replace(way=Way.WORDING, start=start, end=end, odds=_SET_OFF, words=words)


def roles_of(page: Page, language: str) -> list[Role]:
    above: list[Block] = []
    roles = []
    for start, end, *_ in sections_of(page.blocks):
        blocks = page.blocks[start:end]
        for block in blocks:
            if block.kind is Kind.HEADING and not block.cell:
                above = [*(each for each in above if each.depth < block.depth), block]
        roles.append(role_of([page.title, *(each.text for each in above)], blocks, language))
    # A page that is only a title must still be found.
    return [Role.STUB] if roles == [Role.BARE] else roles


def paragraphs(blocks: Sequence[Block]) -> Iterable[tuple[int, str]]:
    """Each one's first block and its text. A sentence runs on through a displayed formula."""
    found: dict[int, list[Block]] = {}
    run: list[Block] = []
    for at, block in enumerate(blocks):
        shown = Kind.FORMULA in (block.kind, *(each.kind for each in run[-1:]))
        goes_on = block.kind is Kind.FORMULA or (block.kind in _PROSE and block.text[:1].islower())
        if run and shown and goes_on and not has_full_stop(run[-1].text):
            run.append(block)
        elif block.kind in _PROSE:
            run = found[at] = [block]
        else:
            run = []
    return ((at, text_of(run)) for at, run in found.items())


def _content(text: str, term: str, language: str) -> str:
    telling = {each for each in forms(text, language) if zipf(each, language) < _EMPTY}
    return " ".join(sorted(telling.difference(forms(term, language))))


def _scan_records(records: list[Record], language: str) -> list[bytes]:
    return [json.dumps(scan(record.page(), language)).encode() for record in records]
