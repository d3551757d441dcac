"""A domain's sources, and its skipped and retired pages."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from readladder.app.builds.pins import groups_of
from readladder.app.domain.home import Home
from readladder.core.page import page_key
from readladder.core.scale import histogram, reported
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.frontier import Frontier
from readladder.indexer.store.records import PageOrigin
from readladder.indexer.store.source_names import pages_named, source_of


@dataclass(frozen=True)
class Source:
    name: str
    pages: int  # stored
    searchable: int
    spread: tuple[int, ...]  # pages at each of the seven steps
    given_level: float | None  # if the operator gave all of its pages the same one
    refreshable: bool


@dataclass(frozen=True)
class SourcePage:
    id: str
    key: str
    title: str
    searchable: bool  # It is neither hidden, nor blocked, nor a duplicate.
    level: float | None
    file: str  # the file, upload or URL that it was read from


def sources(home: Home, domain: str) -> list[Source]:
    build = home.build(domain)
    with home.store(domain) as store:
        files, fetched = store.files(), set(Frontier(store.db).visited())
        given = {each: group.level for group, ids in groups_of(store).items() for each in ids}
        by_name: defaultdict[str, list[PageOrigin]] = defaultdict(list)
        for page in store.page_origins():
            by_name[source_of(page.origin, files)].append(page)
    listed = []
    for name, pages in sorted(by_name.items()):
        numbers = (build.catalog.number(page_key(page.id)) for page in pages)
        levels = build.levels.level[[number for number in numbers if number is not None]]
        level, *others = {given.get(page.id) for page in pages}
        refreshable = any(page.origin in files or page.origin in fetched for page in pages)
        spread = tuple(histogram(levels)[1:])
        listed.append(
            Source(name, len(pages), len(levels), spread, None if others else level, refreshable)
        )
    return listed


def source_pages(home: Home, domain: str, source: str) -> list[SourcePage]:
    build = home.build(domain)
    with home.store(domain) as store:
        origins = {page.id: page.origin for page in pages_named(store, source)[1]}
        records = store.page_records(origins)
        heads = [
            (each.id, each.key, each.title, build.catalog.number(each.key)) for each in records
        ]
    return [
        SourcePage(
            page_id, key, title, number is not None,
            None if number is None else reported(build.levels.level[number]), origins[page_id],
        )
        for page_id, key, title, number in heads
    ]  # fmt: skip


def skipped(home: Home, domain: str) -> list[Outcome]:
    """Each file and URL that gave no page when it was last tried."""
    with home.store(domain) as store:
        return [outcome for outcome in store.outcomes() if outcome.reason.skipped]


@dataclass(frozen=True)
class Retired:
    """A page, or with no `id` a concept list, that can be restored."""

    change: int
    retired: str  # ISO 8601
    kept_until: str
    id: str | None
    title: str
    reason: str
    detail: str = ""


def retired(home: Home, domain: str) -> list[Retired]:
    """Newest first."""
    kept = timedelta(days=home.settings.store.keep_retired_days)

    def dates(seconds: float) -> tuple[str, str]:
        when = datetime.fromtimestamp(int(seconds), UTC)
        return when.isoformat(), (when + kept).date().isoformat()

    with home.store(domain) as store:
        listed = [
            Retired(each.change, *dates(each.time), each.id, each.title, each.reason, each.detail)
            for each in store.history.entries()
        ]
        for change, (when, rows) in store.history.concept_lists().items():
            title = f"A list of {len(rows):,} concepts" if rows else "The extracted concepts"
            listed.append(Retired(change, *dates(when), None, title, Reason.REPLACED.value))
    return sorted(listed, key=lambda each: -each.change)
