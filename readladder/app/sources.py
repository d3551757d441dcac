"""A domain's sources and skipped pages, and taking a source out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from readladder.app.builds.building import publish
from readladder.app.builds.pins import groups_of
from readladder.app.domain.home import Home
from readladder.app.domain.source_names import covers, pages_named, source_of
from readladder.app.domain.writer import writing
from readladder.app.intake.changes import Changes
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.retirements import note_retired
from readladder.core.page import page_key
from readladder.core.scale import histogram, reported
from readladder.core.tasks import Progress, silent
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.database import open_store
from readladder.indexer.store.frontier import Frontier
from readladder.indexer.store.records import PageOrigin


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


def sources(home: Home, domain: str) -> list[Source]:
    build = home.build(domain)
    with open_store(home.stored_domain(domain).store) as store, store.transaction():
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
    with open_store(home.stored_domain(domain).store) as store, store.transaction():
        records = store.page_records(page.id for page in pages_named(store, source)[1])
        heads = [
            (each.id, each.key, each.title, build.catalog.number(each.key)) for each in records
        ]
    return [
        SourcePage(
            page_id, key, title, number is not None,
            None if number is None else reported(build.levels.level[number]),
        )
        for page_id, key, title, number in heads
    ]  # fmt: skip


def skipped(home: Home, domain: str) -> list[Outcome]:
    """Each file and URL that gave no page when it was last tried."""
    with open_store(home.stored_domain(domain).store) as store:
        return [outcome for outcome in store.outcomes() if outcome.reason.skipped]


def retire_sources(
    home: Home, domain: str, names: Sequence[str], progress: Progress = silent
) -> Changes:
    """Retire the pages of these sources, restorably, and keep them out until they are named."""
    with writing(home, domain, progress=progress) as writer:
        store, keeper = writer.store, Keeper.of(writer)
        with store.transaction():
            found = dict(pages_named(store, name) for name in names)
            note_retired(store, found)
            for name, pages in found.items():
                for page in pages:
                    keeper.retire(page.id, Reason.REMOVED)
                left = store.origins()
                for origin in {page.origin for page in pages}.difference(left):
                    store.record(Outcome(origin, Reason.REMOVED))
                for location, named in store.files().items():
                    if location not in left and covers(name, PageOrigin.at(named)):
                        store.forget_file(location)
        keeper.changes.change = store.history.made
        publish(writer)
    return keeper.changes
