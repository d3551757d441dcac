"""Adding files, folders, uploads, rows and URLs to a domain, and bringing them up to date."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from os import F_OK, PathLike, access
from pathlib import Path
from typing import Any

from readladder.app.builds.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.source_names import covers, pages_named
from readladder.app.domain.writer import Writer, writing
from readladder.app.intake.changes import Changes
from readladder.app.intake.concept_list import replace_concepts
from readladder.app.intake.ingest import Ingest, Taken
from readladder.app.intake.inputs import (
    GIVEN,
    UPLOADED,
    Upload,
    check_ids,
    from_paths,
    from_rows,
    from_upload,
)
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.rereading import reread
from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.core.scale import checked
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.crawler.formats.files import checked_source
from readladder.crawler.outcome import Outcome
from readladder.crawler.urls import normalise
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import PageOrigin

Addable = str | PathLike[str] | Upload | Mapping[str, Any]
"""A URL, the path of a file or a folder, an uploaded file, or a JSON Lines row."""


def add(
    home: Home,
    name: str,
    sources: Iterable[Addable],
    concepts: Path | Sequence[Concept] | None = None,
    language: str | None = None,
    depth: int = 0,
    progress: Progress = silent,
    *,
    level: float | None = None,
    row_levels: bool = False,
    below: str | None = None,
    prune: bool = False,
) -> Changes:
    """Store the sources' pages and publish. Paths and rows are checked before any change.

    The pages are placed at `level` on average. With `row_levels`, so are rows at their own `level`.
    Links are followed `below` a path, by default that of each URL's own folder.
    """
    reading, sources = home.settings.reading, list(sources)
    if level is not None:
        checked(level)
    places = [each for each in sources if not isinstance(each, Upload | Mapping)]
    for each in places:
        if not isinstance(each, str | PathLike):
            raise BadInput(f"{each!r:.80} can't be added: give a path, a URL or a dict.")
    urls = [each for each in places if isinstance(each, str) and "://" in each]
    paths = [checked_source(Path(each), reading) for each in places if each not in urls]
    check_ids(paths, reading)
    rows = from_rows(each for each in sources if isinstance(each, Mapping))
    uploads = (from_upload(each, reading) for each in sources if isinstance(each, Upload))
    listed = read_concepts(concepts, reading) if isinstance(concepts, Path) else concepts
    with writing(home, name, create=True, language=language, progress=progress) as writer:
        store, keeper = writer.store, Keeper.of(writer, adding=True, prune=prune)
        changes, ingest = keeper.changes, Ingest(writer, keeper)
        if listed and not store.page_count():
            store.set_concepts(listed)
        ingest.store(chain(from_paths(paths, reading), uploads, [rows]))
        ingest.settle()
        taken = [*ingest.taken, *_fetch(writer, keeper, [*urls, *ingest.urls], depth, below)]
        if not (changes.stored or changes.unchanged or changes.retired or changes.held):
            raise BadInput(_nothing_found(sources, changes.skipped))
        with store.transaction():
            if level is not None:
                _give_level(store, taken, level, _called(sources[0]), changes)
            if row_levels:
                _give_row_levels(store, taken, changes)
                store.set("row_levels", sorted({*store.get("row_levels", []), *map(str, paths)}))
            changes.concepts = replace_concepts(writer, listed) if listed else None
        changes.change = store.history.made
        publish(writer, fetch=True)
    return changes


def refresh(
    home: Home,
    name: str,
    prune: bool = False,
    progress: Progress = silent,
    *,
    source: str | None = None,
) -> Changes:
    """Read every source again, or one, and retire the pages that are gone.

    Where much of a source would go at once, it is held until `prune` confirms that.
    """
    from readladder.app.crawl.crawling import refresh_urls

    with writing(home, name, progress=progress) as writer:
        store, keeper = writer.store, Keeper.of(writer, prune=prune)
        changes, ingest = keeper.changes, Ingest(writer, keeper)
        only = pages_named(store, source)[0] if source else None
        due = {page.origin for page in store.page_origins() if only and covers(only, page)}

        def wanted(place: str) -> bool:
            return not only or place in due or covers(only, PageOrigin.at(place))

        reread(writer, keeper, store.originals.outdated(keeper.stamp))
        files = {location: named for location, named in store.files().items() if wanted(location)}
        present = (path for path in sorted(set(map(Path, files.values()))) if access(path, F_OK))
        inputs = from_paths(present, home.settings.reading)
        ingest.store(each for each in inputs if wanted(each.origin))
        for location, named in files.items():
            if not access(location, F_OK):
                ingest.miss(location, named)
        ingest.settle()
        with store.transaction():
            _renew_row_levels(store, ingest.taken, changes)
        failed = refresh_urls(writer, keeper=keeper, wanted=wanted)
        changes.skipped += filter(None, map(store.outcome, sorted(set(failed) - keeper.held)))
        _fetch(writer, keeper, [url for url in ingest.urls if not store.outcome(normalise(url))])
        changes.change = store.history.made
        publish(writer, fetch=True)
    return changes


def _fetch(
    writer: Writer, keeper: Keeper, urls: list[str], depth: int = 0, below: str | None = None
) -> list[Taken]:
    if not urls:
        return []
    from readladder.app.crawl.crawling import fetch_urls

    fetched, changes = fetch_urls(writer, urls, depth, keeper=keeper, below=below), keeper.changes
    outcomes = [each for each in fetched.outcomes if each.location not in keeper.held]
    changes.skipped += [outcome for outcome in outcomes if outcome.reason.skipped]
    changes.budget_spent, changes.links_outside = fetched.budget_spent, fetched.links_outside
    ids = chain.from_iterable(writer.store.ids_from(each.location) for each in outcomes)
    return [Taken(page_id, None) for page_id in ids]


def _give_level(
    store: Store, taken: list[Taken], level: float, name: str, changes: Changes
) -> None:
    """A folder is a group that its later files join. All the rest is one group."""
    by_named: defaultdict[Path | None, list[str]] = defaultdict(list)
    for each in taken:
        by_named[each.named].append(each.id)
    for folder in [named for named in by_named if named and named.is_dir()]:
        store.groups.place(str(folder), level, by_named.pop(folder), is_open=True)
    if by_named:
        store.groups.place(name, level, chain.from_iterable(by_named.values()))
    changes.levelled = len({each.id for each in taken})


def _give_row_levels(store: Store, taken: Iterable[Taken], changes: Changes) -> None:
    groups: defaultdict[tuple[str, float], list[str]] = defaultdict(list)
    for each in taken:
        if each.level is not None:
            groups[each.source, each.level].append(each.id)
        elif each.source:
            changes.rows_without_level += 1
    for (source, level), ids in groups.items():
        store.groups.place(source, level, ids)
    changes.levelled = max(changes.levelled, sum(map(len, groups.values())))


def _renew_row_levels(store: Store, taken: list[Taken], changes: Changes) -> None:
    """For the files that were added with their rows' levels, unless a pin has overruled those."""
    asked = set(store.get("row_levels", []))
    pinned = {group.number for group in store.groups.all() if group.open}
    rows = (each for each in taken if str(each.named) in asked)
    _give_row_levels(store, (x for x in rows if store.groups.of_page(x.id) not in pinned), changes)


def _called(source: Addable) -> str:
    if isinstance(source, Upload):
        return UPLOADED + source.path
    if isinstance(source, Mapping):
        return GIVEN
    return (
        normalise(str(source)) if "://" in str(source) else str(Path(source).expanduser().resolve())
    )


def _nothing_found(sources: Sequence[Addable], skipped: list[Outcome]) -> str:
    if not skipped:
        cause = f"{_called(sources[0])} holds no pages" if sources else "Nothing was given"
        return f"{cause}: name a file, a folder or a URL that has some."
    first = skipped[0]
    more = f" (and {len(skipped) - 1:,} more)" if skipped[1:] else ""
    cure = "" if "; " in first.detail else " Check the source, and try again."
    return f"No page could be added. {first}{more}.{cure}"
