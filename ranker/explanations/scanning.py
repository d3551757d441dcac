"""What each page says of terms. Only pages that the last build lacks are read."""

import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from readladder.core.arrays import Strings, map_arrays, pack_strings, save_arrays
from readladder.core.page import Block, Kind, Page, text_of
from readladder.core.tasks import Progress, batched, streamed
from readladder.indexer.catalog.pages import Catalog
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

_BATCH = 128  # pages a task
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


def scan_pages(
    folder: Path,
    previous: Path | None,
    catalog: Catalog,
    language: str,
    executor: Executor,
    progress: Progress,
) -> Iterator[Scan]:
    """Each page's scan. They are also kept in `folder`; `previous` is that of the last build."""
    known: dict[int, str] = {}
    if previous and previous.is_dir():
        old = map_arrays(previous)
        known.update(zip(old["digests"].tolist(), Strings(old, "scans"), strict=True))
    digests, done = catalog.digests.tolist(), 0
    wanted = [number for number, digest in enumerate(digests) if digest not in known]
    batches = batched(map(catalog.record, wanted), _BATCH)
    for records, future in streamed(executor, partial(_scan_records, language=language), batches):
        known.update(zip((int(each.digest, 16) for each in records), future.result(), strict=True))
        progress("Finding definitions", done := done + len(records), len(wanted))
    scans = [known[digest] for digest in digests]
    save_arrays(folder, {"digests": catalog.digests, **pack_strings("scans", scans)})
    return (
        Scan(share, [*map(LocatedStatement._make, found)])
        for share, found in map(json.loads, scans)
    )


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


def _scan_records(records: list[Record], language: str) -> list[str]:
    return [json.dumps(scan(record.page(), language)) for record in records]
