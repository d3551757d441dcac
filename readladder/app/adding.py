"""Adding files, folders and URLs to a domain, and bringing them up to date."""

from collections.abc import Sequence
from pathlib import Path

from readladder.app.building import publish
from readladder.app.domain.home import Home
from readladder.app.domain.writer import Writer, writing
from readladder.app.ingest import Changes, store_files
from readladder.core.errors import BadInput
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.crawler.formats.files import checked_source
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.urls import normalise


def add(
    home: Home,
    name: str,
    sources: Sequence[str | Path],
    concepts: Path | None = None,
    language: str | None = None,
    depth: int = 0,
    progress: Progress = silent,
) -> Changes:
    """Store the sources' pages and publish. What the user named is checked before any change."""
    urls = [str(source) for source in sources if "://" in str(source)]
    paths = [
        checked_source(Path(source), home.settings.reading)
        for source in sources
        if str(source) not in urls
    ]
    listed = read_concepts(concepts, home.settings.reading) if concepts else None
    with writing(home, name, create=True, language=language, progress=progress) as writer:
        changes = store_files(writer, paths)
        _fetch(writer, [*urls, *changes.urls], depth, changes)
        if not (changes.stored or changes.unchanged or changes.retired):
            raise BadInput(_nothing_found(sources, changes.skipped))
        if listed:
            writer.store.set_concepts(listed)
        publish(writer)
    return changes


def refresh(home: Home, name: str, prune: bool = False, progress: Progress = silent) -> Changes:
    """Read every source again, and retire the pages of those that are gone.

    A whole folder that is missing may be on a drive that isn't plugged in, so it takes `prune`.
    """
    from readladder.app.crawl.crawling import refresh_urls

    with writing(home, name, progress=progress) as writer:
        store = writer.store
        files = store.files()
        sources = sorted(set(map(Path, files.values())))
        changes = store_files(writer, filter(Path.exists, sources), retire_rows=True)
        for location, source in files.items():
            if Path(location).exists():
                continue
            folder = Path(source).parent if source == location else Path(source)
            if prune or folder.exists():
                with store.transaction():
                    store.remove_file(location)
                    store.record(Outcome(location, Reason.GONE))
                changes.retired.append(location)
            elif str(folder) not in changes.missing_folders:
                changes.missing_folders.append(str(folder))
        refreshed = refresh_urls(writer)
        changes.stored += len(refreshed.updated)
        changes.retired += refreshed.removed
        changes.skipped += filter(None, map(store.outcome, refreshed.failed))
        new = [url for url in changes.urls if not store.outcome(normalise(url))]
        _fetch(writer, new, 0, changes)
        publish(writer)
    return changes


def _fetch(writer: Writer, urls: list[str], depth: int, changes: Changes) -> None:
    if urls:
        from readladder.app.crawl.crawling import fetch_urls

        fetched = fetch_urls(writer, urls, depth)
        stored = sum(outcome.reason is Reason.STORED for outcome in fetched.outcomes)
        changes.stored += fetched.updated
        changes.unchanged += max(0, stored - fetched.updated)
        changes.skipped += [outcome for outcome in fetched.outcomes if outcome.reason.skipped]
        changes.advice += fetched.advice


def _nothing_found(sources: Sequence[str | Path], skipped: list[Outcome]) -> str:
    if not skipped:
        source = normalise(str(sources[0])) if "://" in str(sources[0]) else sources[0]
        return f"{source} holds no pages: name a file, a folder or a URL that has some."
    first = skipped[0]
    more = f" (and {len(skipped) - 1:,} more)" if skipped[1:] else ""
    cure = "" if "; " in first.detail else " Check the source, and try again."
    return f"No page could be added. {first}{more}.{cure}"
