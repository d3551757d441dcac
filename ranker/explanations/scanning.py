"""What each page says of terms."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from readladder.core.page import Block, Kind, Page, text_of
from readladder.indexer.cache import PageWork
from readladder.indexer.catalog.sections import sections_of
from readladder.indexer.store.records import Record
from readladder.ranker.explanations.entries import entries
from readladder.text.definitions.exposition import (
    assumes_terms,
    headlined,
    is_drill,
    is_task,
    misleads,
)
from readladder.text.definitions.statements import RECENT, statements
from readladder.text.definitions.wordings import OUTRIGHT
from readladder.text.sentences import has_full_stop
from readladder.text.words import name_key

_VERSION = 1  # Raise it when a page would be scanned otherwise, as by new wordings.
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


def scanning(language: str) -> PageWork:
    task = partial(_scan_records, language=language)
    return PageWork("scans", f"{_VERSION} {language}", "Finding definitions", task)


def scans_in(results: Iterable[bytes]) -> Iterator[Scan]:
    """From what `scanning` gave for each page."""
    for share, found in map(json.loads, results):
        yield Scan(share, [*map(LocatedStatement._make, found)])


def scan(page: Page, language: str) -> Scan:
    def named(heading: str, section: int) -> list[LocatedStatement]:
        names = headlined(heading, language)
        return [
            LocatedStatement(term, 0, 0, strength, False, section, 0) for term, strength in names
        ]

    found = [] if assumes_terms(page.title, language) else named(page.title, 0)
    assuming, size, earlier = 0, 0, ""
    for number, section in enumerate(sections_of(page.blocks)):
        headings = f"{page.title}. {section.heading or ''}"
        unsure = is_drill(headings, language)
        assumes = unsure or assumes_terms(headings, language)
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
    return Scan(round(assuming / max(size, 1), 2), found)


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
