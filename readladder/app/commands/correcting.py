"""Pins, hides, blocks, strikes and merges. They are stored, so they outlast every rebuild."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from textwrap import shorten
from typing import Literal, NoReturn

from readladder.app.builds import building
from readladder.app.builds.pins import groups_of
from readladder.app.command import Command, Kind
from readladder.app.corrections import host_named, ids_on, in_force
from readladder.app.domain.home import Home
from readladder.app.storage.identities import hides_of, show_again
from readladder.app.storage.writer import Writer, writing
from readladder.core.errors import BadInput, Busy, Damaged, NotFound, Remedy
from readladder.core.page import page_key
from readladder.core.scale import checked
from readladder.core.tasks import Progress, silent
from readladder.indexer.identity.signatures import to_hex
from readladder.indexer.store.database import Store
from readladder.indexer.store.operator import Exclusions, Hide
from readladder.indexer.store.source_names import ids_named, pages_named, shown_name, spellings
from readladder.ranker.answers.quoted import is_quoted
from readladder.ranker.build import Build
from readladder.ranker.graph.concept_graph import folded

_TITLED = 5  # corrections, which a job is named after


@dataclass(frozen=True)
class _Correction(ABC):
    subject: str

    @abstractmethod
    def title(self, home: Home, domain: str) -> str:
        """Raises NotFound if there is no such subject."""

    @abstractmethod
    def apply(self, home: Home, writer: Writer) -> int:
        """Make it or take it back, and return how many pages it bears on."""


@dataclass(frozen=True)
class _Pin(_Correction):
    level: float | None = None  # None takes it back.

    def __post_init__(self) -> None:
        if self.level is not None:
            checked(self.level)

    @property
    def undo(self) -> bool:
        return self.level is None


@dataclass(frozen=True)
class PinPage(_Pin):
    """The subject is a page's id, key or URL, or a file, for all of its pages."""

    action: Literal["pin_page"] = "pin_page"

    def title(self, home: Home, domain: str) -> str:
        return f"{'Unpin' if self.undo else 'Pin'} the page “{_title(home, domain, self)}”"

    def apply(self, home: Home, writer: Writer) -> int:
        store = writer.store
        found = [store.identities.of(each) or "" for each in ids_named(store, self.subject)]
        pinned = {each: store.identities.last_id(each) for each in store.pins("page")}
        if self.undo and pinned.keys().isdisjoint(found):
            found = [x for x, name in pinned.items() if _names(self.subject, x, name)] or found
        for identity in found or _no_page(self.subject, writer.folder.name):
            store.pin("page", identity, self.level)
        return len(found)


@dataclass(frozen=True)
class PinConcept(_Pin):
    action: Literal["pin_concept"] = "pin_concept"

    def title(self, home: Home, domain: str) -> str:
        name = _title(home, domain, self) if self.undo else self._name(home, domain)
        return f"{'Unpin' if self.undo else 'Pin'} the concept “{name}”"

    def apply(self, home: Home, writer: Writer) -> int:
        known = self.subject in writer.store.pins("concept")
        name = self.subject if known else self._name(home, writer.folder.name)
        writer.store.pin("concept", name, self.level)
        return 0

    def _name(self, home: Home, domain: str) -> str:
        graph = home.build(domain).graph
        return graph.name(graph.number(self.subject))


@dataclass(frozen=True)
class PinSource(_Pin):
    """The pages of a source, and its later ones, are at this level on average."""

    action: Literal["pin_source"] = "pin_source"

    def title(self, home: Home, domain: str) -> str:
        with home.store(domain) as store:
            if self.subject not in store.groups.pins():
                pages_named(store, self.subject)
        level = f"level {self.level:g}" if self.level else "no level"
        return f"Give “{shown_name(self.subject)[:120]}” {level}"

    def apply(self, home: Home, writer: Writer) -> int:
        store, names = writer.store, spellings(self.subject)
        if self.level is None:
            groups = {g: ids for g, ids in groups_of(store).items() if g.open and g.name in names}
            for group in groups:
                store.groups.remove(group.number)
            if groups:
                return sum(map(len, groups.values()))
        name, pages = pages_named(store, self.subject)
        if self.level is None:
            store.groups.assign((page.id for page in pages), None)
        else:
            store.groups.place(name, self.level, (page.id for page in pages), is_open=True)
        return len(pages)


@dataclass(frozen=True)
class _Exclusion(_Correction):
    undo: bool = False

    @abstractmethod
    def excluded(self, home: Home, domain: str, store: Store) -> tuple[Exclusions, int]:
        """What it adds to the hides and blocks, and how many pages it names."""


@dataclass(frozen=True)
class HidePage(_Exclusion):
    """The subject is a page's id, key or URL, or a file, for all of its pages."""

    action: Literal["hide"] = "hide"

    def title(self, home: Home, domain: str) -> str:
        return ("Show “{}” again" if self.undo else "Hide “{}”").format(_title(home, domain, self))

    def excluded(self, home: Home, domain: str, store: Store) -> tuple[Exclusions, int]:
        ids = ids_named(store, self.subject)
        hides = set(hides_of(store, ids))
        # What readers have is hidden too: a running change may have replaced or retired it.
        with suppress(Damaged, NotFound):
            seen = home.build(domain).selection
            keys = map(page_key, ids) if ids else (self.subject, page_key(self.subject))
            for row in (row for row in map(seen.row, keys) if row is not None):
                signature = to_hex(seen.arrays["signatures"][row])
                hides.add(Hide(seen.identity(row), signature, seen.ids[row]))
        hides = hides or {*self._in_force(home.operator_state(home.domain(domain)).exclusions)}
        return Exclusions(frozenset(hides or _no_page(self.subject, domain))), len(ids) or 1

    def apply(self, home: Home, writer: Writer) -> int:
        ids, gone = ids_named(writer.store, self.subject), self._in_force(writer.exclusions())
        if not (ids or gone):
            _no_page(self.subject, writer.folder.name)
        renamed = filter(None, (writer.store.identities.holder(each.identity) for each in gone))
        show_again(writer, ids or sorted(set(renamed)), gone)
        return len(ids) or 1

    def _in_force(self, exclusions: Exclusions) -> list[Hide]:
        return [each for each in exclusions.hides if _names(self.subject, each.identity, each.id)]


@dataclass(frozen=True)
class BlockHost(_Exclusion):
    action: Literal["block"] = "block"

    def __post_init__(self) -> None:
        host_named(self.subject)

    def title(self, home: Home, domain: str) -> str:
        if self.undo:
            return f"Unblock {_title(home, domain, self)}"
        return f"Block {host_named(self.subject)}"

    def excluded(self, home: Home, domain: str, store: Store) -> tuple[Exclusions, int]:
        host = host_named(self.subject)
        return Exclusions(blocks=frozenset([host])), len(ids_on(store, host))

    def apply(self, home: Home, writer: Writer) -> int:
        with writer.operator(write=True) as operator:
            operator.admit(blocks=[host := host_named(self.subject)])
        return len(ids_on(writer.store, host))


@dataclass(frozen=True)
class _Review(_Correction):
    """The store keeps these under their action, each subject with what it was merged into."""

    undo: bool = False

    @abstractmethod
    def entry(self, build: Build) -> tuple[str, str]:
        """What to store. Raises if the build has no such subject."""

    def _store(self, action: str, home: Home, writer: Writer) -> int:
        stored = writer.store.get(action, {})
        if self.undo:
            kept = {x: into for x, into in stored.items() if folded(x) != folded(self.subject)}
            if kept == stored:
                raise NotFound(
                    "There is no such correction to undo: see the domain's list of them."
                )
        else:
            kept = stored | dict([self.entry(home.build(writer.folder.name))])
        writer.store.set(action, kept)
        return 0


@dataclass(frozen=True)
class StrikeConcept(_Review):
    """It is no concept, even if later pages teach it. The others still follow the pages."""

    action: Literal["strike_concept"] = "strike_concept"

    def title(self, home: Home, domain: str) -> str:
        if self.undo:
            return f"Bring back “{_title(home, domain, self)}”"
        return f"Strike “{self.entry(home.build(domain))[0]}”"

    def entry(self, build: Build) -> tuple[str, str]:
        return build.graph.name(build.graph.number(self.subject)), ""

    def apply(self, home: Home, writer: Writer) -> int:
        return self._store(self.action, home, writer)


@dataclass(frozen=True)
class MergeConcept(_Review):
    """The subject becomes another name of the concept `into`."""

    into: str = ""
    action: Literal["merge_concept"] = "merge_concept"

    def title(self, home: Home, domain: str) -> str:
        if self.undo:
            return f"Undo the merging of “{_title(home, domain, self)}”"
        return "Merge “{}” into “{}”".format(*self.entry(home.build(domain)))

    def entry(self, build: Build) -> tuple[str, str]:
        name, into = (build.graph.name(build.graph.number(x)) for x in (self.subject, self.into))
        if name == into:
            raise BadInput(f"Those are both names of “{name}” already: name two concepts.")
        return name, into

    def apply(self, home: Home, writer: Writer) -> int:
        return self._store(self.action, home, writer)


@dataclass(frozen=True)
class StrikeText(_Review):
    """The subject is a definition or a passage of Find my level, word for word."""

    action: Literal["strike_text"] = "strike_text"

    def title(self, home: Home, domain: str) -> str:
        text = _title(home, domain, self) if self.undo else self.entry(home.build(domain))[0]
        return f"{'Bring back' if self.undo else 'Strike'} “{shorten(text, 80, placeholder='…')}”"

    def entry(self, build: Build) -> tuple[str, str]:
        text = " ".join(self.subject.split())
        if not (text in build.struck or is_quoted(build, text)):
            raise NotFound(
                "No definition and no passage of Find my level reads so: copy it whole from --json."
            )
        return text, ""

    def apply(self, home: Home, writer: Writer) -> int:
        return self._store(self.action, home, writer)


AnyCorrection = (
    PinPage | PinConcept | PinSource | HidePage | BlockHost
    | StrikeConcept | MergeConcept | StrikeText
)  # fmt: skip


@dataclass(frozen=True)
class Correct(Command[list[int]]):
    """Make all of the corrections or none, and one build. Gives how many pages each bears on."""

    corrections: tuple[AnyCorrection, ...]

    @property
    def kind(self) -> Kind:
        return "change"

    @property
    def only_excludes(self) -> bool:
        """Then it holds before its build is made, and waits for no other change."""
        return len(self.excluding) == len(self.corrections)

    def describe(self, home: Home) -> str:
        titles = [each.title(home, self.domain) for each in self.corrections]
        more = f"; and {len(titles) - _TITLED:,} more" if titles[_TITLED:] else ""
        return "; ".join(titles[:_TITLED]) + more

    def run(self, home: Home, progress: Progress = silent) -> list[int]:
        if self.only_excludes:
            pages = self.exclude(home)
            with suppress(Busy), writing(home, self.domain, progress=progress) as writer:
                building.publish(writer)
            return pages
        with suppress(Damaged, NotFound):
            home.build(self.domain)  # An outdated one is remade now, while the domain isn't locked.
        with writing(home, self.domain, progress=progress) as writer:
            store, done = writer.store, dict[AnyCorrection, int]()
            others = [each for each in self.corrections if each not in self.excluding]
            for each in self.corrections:  # A wrong name stops them all.
                if isinstance(each, HidePage):
                    each.excluded(home, self.domain, store)
            with store.transaction():  # Pins come first, since only they can be rolled back.
                for each in sorted(others, key=lambda each: isinstance(each, _Exclusion)):
                    done[each] = each.apply(home, writer)
            done.update(zip(self.excluding, self.exclude(home), strict=True))
            building.publish(writer)
        return [done[each] for each in self.corrections]

    def exclude(self, home: Home) -> list[int]:
        """Hide its pages and block its hosts at once, whatever change is running."""
        with home.store(self.domain) as store:
            found = [each.excluded(home, self.domain, store) for each in self.excluding]
        with home.operator(self.domain, write=True) as operator:
            for exclusions, _ in found:
                operator.exclude(*exclusions)
        return [pages for _, pages in found]

    @property
    def excluding(self) -> list[HidePage | BlockHost]:
        return [x for x in self.corrections if isinstance(x, _Exclusion) and not x.undo]


def _title(home: Home, domain: str, correction: AnyCorrection) -> str:
    """The title of its subject. One that is to be undone must be in force."""
    name = correction.subject
    if correction.undo:
        for each, stored in in_force(home, domain).items():
            if each.action == correction.action and name in (each.subject, stored):
                return shown_name(each.title)
        raise NotFound("There is no such correction to undo: see the domain's list of them.")
    with home.store(domain) as store:
        titles = [each.title for each in store.page_records(ids_named(store, name))]
    if titles:
        return shown_name(name) if titles[1:] else titles[0]
    build = home.build(domain)
    return build.catalog.head(build.page_number(name)).title


def _names(name: str, identity: str, page_id: str | None) -> bool:
    """Whether this is what a page that is gone was called."""
    return name in (identity, page_key(page_id or "")) or page_id in spellings(name)


def _no_page(name: str, domain: str) -> NoReturn:
    raise NotFound(f"There is no page {name[:200]!r}", Remedy.NAME_PAGE, domain)
