"""Adding files, folders, uploads, rows and URLs to a domain, and bringing them up to date."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from os import F_OK, PathLike, access
from pathlib import Path
from typing import Any, Self

from readladder.app.command import Command, Kind
from readladder.app.commands.concluding import conclude, summary_of
from readladder.app.commands.settings import Retitle, SetClassCode, Share
from readladder.app.domain.home import Home
from readladder.app.intake.changes import Changes
from readladder.app.intake.concept_list import replace_concepts
from readladder.app.intake.ingest import Ingest, Taken
from readladder.app.intake.inputs import (
    GIVEN,
    Upload,
    check_ids,
    from_paths,
    from_rows,
    from_uploads,
)
from readladder.app.intake.keeping import Keeper
from readladder.app.intake.rereading import reread
from readladder.app.originals import end_lapsed_shares
from readladder.app.storage.identities import settle_identities
from readladder.app.storage.writer import Writer, writing
from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.core.scale import checked
from readladder.core.tasks import Progress, silent
from readladder.crawler.concept_lists.editing import concepts_from
from readladder.crawler.formats.files import checked_source
from readladder.crawler.outcome import Outcome
from readladder.crawler.urls import is_fetchable, normalise
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import PageOrigin
from readladder.indexer.store.source_names import pages_named, shown_name
from readladder.text.quantities import counted

Addable = str | PathLike[str] | Upload | Mapping[str, Any]
"""A URL, the path of a file or a folder, an uploaded file, or a JSON Lines row."""


@dataclass(frozen=True)
class Add(Command[Changes]):
    """Store some sources' pages. The domain is made if it is new."""

    paths: tuple[Path, ...] = ()
    urls: tuple[str, ...] = ()
    uploads: tuple[Upload, ...] = ()
    rows: tuple[Mapping[str, Any], ...] = ()
    concepts: Path | tuple[Concept, ...] | None = None  # a list, to replace the domain's
    language: str | None = None
    depth: int = 0  # to which links are followed
    below: str | None = None  # the path that they stay below, if not each URL's own folder
    budget: int | None = None  # in place of crawl.budget
    level: float | None = None  # at which the pages are placed on average
    row_levels: bool = False  # whether rows are placed at their own `level`
    prune: bool = False
    share: bool = False  # whether readers may download the uploads
    title: str = ""  # of a new domain
    class_code: str = ""  # An open domain is closed behind it before any page is stored.
    multilingual: bool = False  # Once a domain is, it stays so.

    waits = False

    def __post_init__(self) -> None:
        if self.level is not None:
            checked(self.level)
        from_rows(self.rows)
        SetClassCode(self.domain, self.class_code)

    @classmethod
    def of(cls, domain: str, sources: Iterable[Addable], **options: Any) -> Self:
        fields = defaultdict[str, list[Any]](list)
        for each in sources:
            if isinstance(each, Upload | Mapping):
                fields["uploads" if isinstance(each, Upload) else "rows"].append(each)
            elif isinstance(each, str) and "://" in each:
                fields["urls"].append(each)
            elif isinstance(each, str | PathLike):
                fields["paths"].append(Path(each))
            else:
                raise BadInput(f"{each!r:.80} can't be added: give a path, a URL or a dict.")
        options |= {name: tuple(given) for name, given in fields.items()}
        return cls(domain, **options)

    @property
    def kind(self) -> Kind:
        return "add"

    def describe(self, home: Home) -> str:
        for url in self.urls:
            if "://" not in url or not is_fetchable(url):
                raise BadInput(
                    f"“{normalise(url)[:200]}” is not a web address: "
                    "give one that starts with http:// or https://."
                )
        given = {"file": self.paths + self.uploads, "document": self.rows, "link": self.urls}
        if not (what := " and ".join(counted(len(x), noun) for noun, x in given.items() if x)):
            raise BadInput("There is nothing to add: give at least one file, document or address.")
        return f"Add {what} to {self.title or home.title(home.place(self.domain).name)}"

    def run(self, home: Home, progress: Progress = silent) -> Changes:
        """Paths and rows are checked before any change."""
        if self.budget:
            crawl = replace(home.settings.crawl, budget=self.budget)
            home = replace(home, settings=replace(home.settings, crawl=crawl))
        reading = home.settings.reading
        paths = [checked_source(each, reading) for each in self.paths]
        check_ids(paths, reading)
        listed = concepts_from(self.concepts, reading)
        with writing(home, self.domain, True, self.language, progress, self.multilingual) as writer:
            store, keeper = writer.store, Keeper(writer, adding=True, prune=self.prune)
            uploaded = {each.origin for each in self.uploads}
            changes, ingest = keeper.changes, Ingest(writer, keeper, uploaded)
            state = home.operator_state(writer.folder)
            if self.class_code and state.class_code:  # A resumed job must not undo a new code.
                if not state.class_code.is_typed(self.class_code):
                    logging.getLogger(__name__).warning("%s keeps its earlier code.", self.domain)
            elif self.class_code:
                SetClassCode(self.domain, self.class_code).run(home)
            if self.title and not state.title:
                Retitle(self.domain, self.title).run(home)
            if listed and not store.page_count():
                store.set_concepts(listed)
            if uploaded:
                end_lapsed_shares(writer)
            inputs = from_paths(paths, reading), from_uploads(self.uploads, reading)
            ingest.store(chain(*inputs, [from_rows(self.rows)]))
            ingest.settle()
            fetched = _fetch(keeper, [*self.urls, *ingest.urls], self.depth, self.below)
            taken = [*ingest.taken, *fetched]
            if not (changes.stored or changes.unchanged or changes.retired or changes.held):
                raise BadInput(_nothing_found(self._first(), changes.skipped))
            if keeper.written:
                _reread_hidden(writer)
            with store.transaction():
                if self.level is not None:
                    _give_level(store, taken, self.level, self._first(), changes)
                if self.row_levels:
                    _give_row_levels(store, taken, changes)
                    asked = {*store.get("row_levels", []), *map(str, paths)}
                    store.set("row_levels", sorted(asked))
                changes.concepts = replace_concepts(writer, listed) if listed else None
            files = {each.origin: each.file for each in self.uploads}
            conclude(home, keeper, (e.id for e in taken), fetch=True, uploads=files, urls=self.urls)
        if self.share:
            Share(self.domain, tuple(uploaded)).run(home)
        return changes

    def summary(self, result: Changes) -> dict[str, Any]:
        return summary_of(result)

    def continued(self, prune: bool, budget: int | None) -> Self:
        return replace(self, prune=prune, budget=budget or self.budget)

    def _first(self) -> str:
        """The name of the first source, if there is one."""
        names = chain(
            (str(each.expanduser().resolve()) for each in self.paths),
            (each.origin for each in self.uploads),
            map(normalise, self.urls),
        )
        return next(names, GIVEN if self.rows else "")


@dataclass(frozen=True)
class Refresh(Command[Changes]):
    """Read every source again, or one, and retire the pages that are gone."""

    source: str | None = None
    prune: bool = False  # Without it, much of a source doesn't go at once.

    def describe(self, home: Home) -> str:
        title = home.title(home.stored_domain(self.domain).name)
        return f"Refresh “{shown_name(self.source)[:120]}”" if self.source else f"Refresh {title}"

    def run(self, home: Home, progress: Progress = silent) -> Changes:
        from readladder.app.crawl.crawling import refresh_urls

        with writing(home, self.domain, progress=progress) as writer:
            store, keeper = writer.store, Keeper(writer, prune=self.prune)
            changes, ingest = keeper.changes, Ingest(writer, keeper)
            only, pages = pages_named(store, self.source) if self.source else ("", [])
            due = {page.origin for page in pages}

            def wanted(place: str) -> bool:
                return not only or place in due or PageOrigin.at(place).is_within(only)

            reread(writer, keeper, store.originals.outdated(keeper.stamps))
            files = {at: named for at, named in store.files().items() if wanted(at)}
            present = (x for x in sorted(set(map(Path, files.values()))) if access(x, F_OK))
            inputs = from_paths(present, home.settings.reading)
            ingest.store(each for each in inputs if wanted(each.origin))
            for location, named in files.items():
                if not access(location, F_OK):
                    ingest.miss(location, named)
            ingest.settle()
            if ingest.taken and store.get("row_levels"):  # An edited row first gets its group back.
                changes.hidden += settle_identities(writer, last=False)
                with store.transaction():
                    _renew_row_levels(store, ingest.taken, changes)
            failed = refresh_urls(writer, keeper=keeper, wanted=wanted)
            changes.skipped += filter(None, map(store.outcome, sorted(set(failed) - keeper.held)))
            _fetch(keeper, [url for url in ingest.urls if not store.outcome(normalise(url))])
            return conclude(home, keeper, fetch=True, urls=())

    def summary(self, result: Changes) -> dict[str, Any]:
        return summary_of(result)

    def continued(self, prune: bool, budget: int | None) -> Self:
        return replace(self, prune=prune)


def _reread_hidden(writer: Writer) -> None:
    """A hidden file that an older reader read might not be recognised in a copy that comes now."""
    store, keeper = writer.store, Keeper(writer)
    hidden = filter(None, (store.identities.holder(x.identity) for x in writer.exclusions().hides))
    if ids := {part for each in hidden for part in store.identities.document(each)}:
        reread(writer, keeper, sorted(ids.intersection(store.originals.outdated(keeper.stamps))))


def _fetch(
    keeper: Keeper, urls: list[str], depth: int = 0, below: str | None = None
) -> list[Taken]:
    if not urls:
        return []
    from readladder.app.crawl.crawling import fetch_urls

    writer, changes = keeper.writer, keeper.changes
    fetched = fetch_urls(writer, urls, depth, keeper=keeper, below=below)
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


def _nothing_found(source: str, skipped: list[Outcome]) -> str:
    if not skipped:
        cause = f"{shown_name(source)} holds no pages" if source else "Nothing was given"
        return f"{cause}: name a file, a folder or a URL that has some."
    first = skipped[0]
    more = f" (and {len(skipped) - 1:,} more)" if skipped[1:] else ""
    cure = "" if "; " in first.detail else " Check the source, and try again."
    return f"No page could be added. {shown_name(str(first))}{more}.{cure}"
