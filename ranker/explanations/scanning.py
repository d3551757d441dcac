"""What each page says of terms, and what each of its sections is for."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from readladder.core.page import Block, Kind, Page, text_of
from readladder.indexer.cache import PageWork
from readladder.indexer.catalog.sections import sections_of
from readladder.indexer.store.records import Record
from readladder.ranker.explanations.entries import entries
from readladder.text.definitions.exposition import headlined, is_summary, is_task, misleads
from readladder.text.definitions.statements import RECENT, statements
from readladder.text.definitions.wordings import OUTRIGHT
from readladder.text.roles import Role, role_of
from readladder.text.sentences import has_full_stop
from readladder.text.words import name_key

_VERSION = 2  # Raise it when a page would be scanned otherwise, as by new wordings.
_PROSE = (Kind.PARAGRAPH, Kind.ITEM, Kind.CELL)


class LocatedStatement(NamedTuple):
    """A `Statement`, and where it stands in its page."""

    term: str
    start: int
    end: int
    strength: float
    quotable: bool
    section: int
    block: int  # within the section; `start` and `end` count from there
    listed: bool = False  # in a glossary, which is no introduction


class Scan(NamedTuple):
    assuming: float  # the share of the page that is exercises, summaries and the like
    found: list[LocatedStatement]
    roles: list[Role]  # of its sections


def scanning(language: str) -> PageWork:
    task = partial(_scan_records, language=language)
    return PageWork("scans", f"{_VERSION} {language}", "Finding definitions", task)


def scans_in(results: Iterable[bytes]) -> Iterator[Scan]:
    """From what `scanning` gave for each page."""
    for share, found, roles in map(json.loads, results):
        yield Scan(share, [*map(LocatedStatement._make, found)], roles)


def scan(page: Page, language: str) -> Scan:
    def named(heading: str, section: int) -> list[LocatedStatement]:
        names = headlined(heading, language)
        return [
            LocatedStatement(term, 0, 0, strength, False, section, 0) for term, strength in names
        ]

    roles = roles_of(page, language)
    explains = any(role.explains for role in roles) and not is_summary(page.title, language)
    found = named(page.title, 0) if explains else []
    assuming, size, earlier = 0, 0, ""
    for number, section in enumerate(sections_of(page.blocks)):
        headings = f"{page.title}. {section.heading or ''}"
        unsure = roles[number] is Role.EXERCISE or misleads(headings, language)
        assumes = unsure or roles[number] is Role.TEACHING_NOTES or is_summary(headings, language)
        if section.heading and not assumes:
            found += named(section.heading, number)
        blocks = page.blocks[section.start : section.end]
        for at, text in _paragraphs(blocks):
            size += len(text)
            unsure = unsure or misleads(text, language)
            assuming += len(text) * (assumes or unsure or is_task(text, language))
            if not unsure:
                found += (
                    LocatedStatement(*each, number, at)
                    for each in statements(text, language, earlier)
                )
            earlier = f"{earlier} {text}"[-RECENT:]
        for term, at in () if unsure else entries(blocks, headings, language):
            key, end = name_key(term, language), len(blocks[at].text)
            found.append(LocatedStatement(key, 0, end, OUTRIGHT, True, number, at, listed=True))
    return Scan(round(assuming / max(size, 1), 2), found, roles)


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


def _paragraphs(blocks: Sequence[Block]) -> Iterable[tuple[int, str]]:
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


def _scan_records(records: list[Record], language: str) -> list[bytes]:
    return [json.dumps(scan(record.page(), language)).encode() for record in records]
