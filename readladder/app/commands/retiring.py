"""Taking sources out, and bringing back the pages and concept lists that were taken or replaced."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from readladder.app.command import Command
from readladder.app.commands.concluding import conclude, summary_of
from readladder.app.crawl.off_subject import overrule
from readladder.app.domain.home import Home
from readladder.app.intake.changes import Changes
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.plan import plan
from readladder.app.intake.retirements import note_retired
from readladder.app.storage.writer import writing
from readladder.core.errors import BadInput, NotFound
from readladder.core.files import is_missing
from readladder.core.page import page_key
from readladder.core.tasks import Progress, silent
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.database import Store, concepts_in
from readladder.indexer.store.history import Entry
from readladder.indexer.store.records import PageOrigin
from readladder.indexer.store.source_names import document_named, pages_named, shown_name, spellings


@dataclass(frozen=True)
class Retire(Command[Changes]):
    """Retire the pages of these sources, restorably, and keep them out until they are named."""

    sources: tuple[str, ...]
    documents: bool = False  # whether each is one document's id, key or URL, and no wider name

    def __post_init__(self) -> None:
        if not (self.sources and all(self.sources)):
            raise BadInput("Nothing was chosen: name a file, a folder, a site or a book.")

    def describe(self, home: Home) -> str:
        if self.documents:
            with home.store(self.domain) as store:
                self._pages(store)
        return f"Remove “{', '.join(map(shown_name, self.sources))[:120]}”"

    def run(self, home: Home, progress: Progress = silent) -> Changes:
        with writing(home, self.domain, progress=progress) as writer:
            store, keeper = writer.store, Keeper(writer)
            with store.transaction():
                for name, pages in self._pages(store).items():
                    origins = {page.origin for page in pages}.intersection(store.origins())
                    note_retired(store, name, {page.id for page in pages}, origins)
                    for page in pages:
                        keeper.retire(page.id, Reason.REMOVED)
                    left = store.origins()
                    for origin in origins.difference(left):
                        store.record(Outcome(origin, Reason.REMOVED))
                    for location, named in store.files().items():
                        if location not in left and PageOrigin.at(named).is_within(name):
                            store.forget_file(location)
            return conclude(home, keeper)

    def summary(self, result: Changes) -> dict[str, Any]:
        return summary_of(result)

    def _pages(self, store: Store) -> dict[str, list[PageOrigin]]:
        named = document_named if self.documents else pages_named
        return dict(named(store, each) for each in self.sources)


@dataclass(frozen=True)
class Restored:
    pages: list[str]  # ids
    concepts: int | None  # the length of the list that came back; 0 for extracted concepts
    change: int | None  # the one that holds what they replaced


@dataclass(frozen=True)
class Restore(Command[Restored]):
    """Bring back all that one change took, by default the last; or else the named pages."""

    names: tuple[str, ...] = ()  # pages' ids or keys, sources, and URLs that were off the subject
    change: int | None = None
    only_concepts: bool = False

    def __post_init__(self) -> None:
        if self.only_concepts and self.names:
            raise BadInput("Restoring the concepts restores no pages: leave out one or the other.")

    def describe(self, home: Home) -> str:
        with home.store(self.domain) as store:
            titles = {page_key(each.id): each.title for each in store.history.entries()}
        named = ", ".join(titles.get(name) or shown_name(name) for name in self.names)
        return f"Restore “{named[:120]}”" if named else "Restore what a change took out"

    def run(self, home: Home, progress: Progress = silent) -> Restored:
        names, change = self.names, self.change
        with writing(home, self.domain, progress=progress) as writer:
            store, keeper = writer.store, Keeper(writer, adding=True)
            entries = [] if self.only_concepts else store.history.entries()
            lists = {} if names else store.history.concept_lists()
            if change is None and not names:
                change = max([*lists, *(entry.change for entry in entries)], default=None)
            entries = [entry for entry in entries if change in (None, entry.change)]
            concepts = concepts_in(lists[change][1]) if change and change in lists else None
            if not (names or entries or concepts is not None):
                which = "" if change is None else f" of change {change}"
                raise NotFound(f"{self.domain} has nothing{which} to restore.")
            with store.transaction():
                pages = [page.id for name in names for page in overrule(store, name)]
                if names:
                    entries = [x for name in names for x in _named(store, entries, name, pages)]
                newest = {entry.id: entry for entry in reversed(entries)}
                for entry in newest.values():
                    _bring_back(keeper, entry)
                if change and concepts is not None:
                    store.history.forget_concepts(change)
                    store.set_concepts(concepts)
            listed = None if concepts is None else len(concepts)
            return Restored([*pages, *sorted(newest)], listed, conclude(home, keeper).change)

    def summary(self, result: Restored) -> dict[str, Any]:
        restored = {"restored": len(result.pages), "restored_concepts": result.concepts}
        return {"changes": restored | {"change": result.change}}


def _named(store: Store, entries: list[Entry], name: str, overruled: list[str]) -> list[Entry]:
    """A page's own versions; or else, of a source's, those in the last change that took any."""
    for spelling in spellings(name):
        if own := [each for each in entries if spelling in (each.id, page_key(each.id))]:
            return own
        if of_source := [each for each in entries if _whereabouts(store, each).is_within(spelling)]:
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
    (step,) = plan([*store.page_records([entry.id])], [record.page()])
    keeper.apply(replace(step, part=entry.part), entry.origin, provenance)
    store.history.forget(entry)
    if store.outcome(entry.origin):
        store.record(Outcome(entry.origin, Reason.STORED))
    # A page whose file is gone is no longer refreshed, or the next refresh would retire it again.
    if entry.named and not (store.named_for(entry.origin) or is_missing(Path(entry.origin))):
        store.put_file(entry.origin, entry.named, None)
