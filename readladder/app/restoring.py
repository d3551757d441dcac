"""Bringing back the pages and concept lists that were retired or replaced."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from readladder.app.builds.building import publish
from readladder.app.crawl.off_subject import overrule
from readladder.app.domain.home import Home
from readladder.app.domain.source_names import covers, spellings
from readladder.app.domain.writer import writing
from readladder.app.intake.keeping import Keeper
from readladder.core.errors import NotFound
from readladder.core.files import is_missing
from readladder.core.page import page_key
from readladder.core.tasks import Progress, silent
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.database import Store, concepts_in, open_store
from readladder.indexer.store.history import Entry
from readladder.indexer.store.records import PageOrigin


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


@dataclass(frozen=True)
class Restored:
    pages: list[str]  # ids
    concepts: int | None  # the length of the list that came back; 0 for extracted concepts
    change: int | None  # the one that holds what they replaced


def retired(home: Home, domain: str) -> list[Retired]:
    """Newest first."""
    kept = timedelta(days=home.settings.store.keep_retired_days)

    def dates(seconds: float) -> tuple[str, str]:
        when = datetime.fromtimestamp(int(seconds), UTC)
        return when.isoformat(), (when + kept).date().isoformat()

    with open_store(home.stored_domain(domain).store) as store:
        listed = [
            Retired(each.change, *dates(each.time), each.id, each.title, each.reason, each.detail)
            for each in store.history.entries()
        ]
        for change, (when, rows) in store.history.concept_lists().items():
            title = f"A list of {len(rows):,} concepts" if rows else "The extracted concepts"
            listed.append(Retired(change, *dates(when), None, title, Reason.REPLACED.value))
    return sorted(listed, key=lambda each: -each.change)


def restore(
    home: Home,
    domain: str,
    names: Sequence[str] = (),
    change: int | None = None,
    progress: Progress = silent,
    *,
    only_concepts: bool = False,
) -> Restored:
    """Bring back all that one change took, by default the last; or else the named pages.

    A name is a page's id, key or URL, or a source. It may be a URL that was off the subject.
    """
    with writing(home, domain, progress=progress) as writer:
        store, keeper = writer.store, Keeper.of(writer, adding=True)
        entries = [] if only_concepts else store.history.entries()
        lists = {} if names else store.history.concept_lists()
        if change is None and not names:
            change = max([*lists, *(entry.change for entry in entries)], default=None)
        entries = [entry for entry in entries if change in (None, entry.change)]
        concepts = concepts_in(lists[change][1]) if change and change in lists else None
        if not (names or entries or concepts is not None):
            which = "" if change is None else f" of change {change}"
            raise NotFound(f"{domain} has nothing{which} to restore.")
        with store.transaction():
            pages = [page.id for name in names for page in overrule(store, name)]
            if names:
                entries = [each for name in names for each in _named(store, entries, name, pages)]
            newest = {entry.id: entry for entry in reversed(entries)}
            for entry in newest.values():
                _bring_back(keeper, entry)
            if change and concepts is not None:
                store.history.forget_concepts(change)
                store.set_concepts(concepts)
        publish(writer)
        listed = None if concepts is None else len(concepts)
        return Restored([*pages, *sorted(newest)], listed, store.history.made)


def _named(store: Store, entries: list[Entry], name: str, overruled: list[str]) -> list[Entry]:
    """A page's own versions; or else, of a source's, those in the last change that took any."""
    for spelling in spellings(name):
        if own := [each for each in entries if spelling in (each.id, page_key(each.id))]:
            return own
        if of_source := [each for each in entries if covers(spelling, _whereabouts(store, each))]:
            return [each for each in of_source if each.change == of_source[0].change]
    if any(page_id.partition("#")[0] == name for page_id in overruled):
        return []
    raise NotFound(f"No retired page is or is from {name[:200]!r}: check the name.")


def _whereabouts(store: Store, entry: Entry) -> PageOrigin:
    record, _ = store.history.content(entry)
    return PageOrigin(entry.id, entry.origin, record.url, record.source)


def _bring_back(keeper: Keeper, entry: Entry) -> None:
    store = keeper.store
    record, provenance = store.history.content(entry)
    was_stored = store.origin_of(entry.id)
    shown_elsewhere = store.ids_with_digest(record.digest)
    keeper.put(record.page(), entry.origin, provenance)
    store.history.forget(entry)
    if entry.hidden and not (was_stored or shown_elsewhere):  # Its hide may have gone to an heir.
        store.exclude("page", entry.id, True)
    if store.outcome(entry.origin):
        store.record(Outcome(entry.origin, Reason.STORED))
    # A page whose file is gone is no longer refreshed, or the next refresh would retire it again.
    if entry.named and not (store.named_for(entry.origin) or is_missing(Path(entry.origin))):
        store.put_file(entry.origin, entry.named, None)
