"""The Python interface. Each method imports what it needs, so that opening a domain is quick."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

import numpy as np

from readladder.app.domain.home import Home
from readladder.core.errors import BadInput, NotFound, Remedy
from readladder.core.page import page_key
from readladder.core.scale import checked
from readladder.ranker.answers.page_text import FullPage, full_page
from readladder.ranker.build import Build
from readladder.ranker.results import (
    Answer,
    ConceptDetail,
    ConceptSummary,
    Explanation,
    GlossaryEntry,
    PageSummary,
    Rating,
    Result,
)
from readladder.ranker.search import engine

if TYPE_CHECKING:
    import networkx as nx

    from readladder.app.corrections import Correction
    from readladder.app.intake.changes import Copy, Versions
    from readladder.app.sources import Retired, Source, SourcePage
    from readladder.app.status import Status
    from readladder.crawler.outcome import Outcome

AnyPath = str | PathLike[str]


class Where(TypedDict, total=False):
    """The keywords that every function takes."""

    data: AnyPath | None  # stands in for READLADDER_DATA
    config: AnyPath | None  # stands in for --config


def home_at(data: AnyPath | None = None, config: AnyPath | None = None) -> Home:
    return Home.find(Path(config) if config else None, Path(data) if data else None)


def open(domain: str, **where: Unpack[Where]) -> "Domain":
    """Open a domain for reading."""
    home = home_at(**where)
    return Domain(home, home.domain(domain).name)


def domains(**where: Unpack[Where]) -> list[str]:
    """The names of the domains."""
    return home_at(**where).names()


@dataclass(frozen=True)
class Domain:
    """A domain to read from. It follows new builds, holds no lock, and needs no closing."""

    home: Home = field(repr=False)
    name: str

    @property
    def build(self) -> Build:
        return self.home.build(self.name)

    def search(
        self,
        query: str,
        level: float | None = None,
        limit: int = 10,
        *,
        mode: str = "near",
        offset: int = 0,
        source: str | None = None,
        respell: bool = True,
        language: str | None = None,
    ) -> Result:
        """Pages by relevance and level together, or by relevance alone if no level is given."""
        settings = self.home.settings.search
        return engine.search(
            self.build, query, settings, level, mode, limit, offset, source, respell, language
        )

    def answer(
        self,
        query: str,
        level: float | None = None,
        *,
        mode: str = "near",
        source: str | None = None,
        respell: bool = True,
        language: str | None = None,
    ) -> Answer | None:
        """The passage that answers a question nearest the level, if one clearly does."""
        from readladder.ranker.cards.card import answer

        settings = self.home.settings.search
        return answer(self.build, query, settings, level, mode, source, respell, language)

    def pages(self, above: float | None = None) -> Iterator[PageSummary]:
        """Pages from easy to hard, the unrated last."""
        build = self.build
        numbers = np.argsort(build.levels.level, kind="stable")
        numbers = numbers[build.catalog.shown[numbers]]
        if above is not None:
            numbers = numbers[build.levels.level[numbers] > checked(above)]
        return map(build.page_summary, numbers.tolist())

    def page(self, id: AnyPath) -> FullPage:
        """The page with this id, key or URL, with its text and its sections."""
        build = self.build
        return full_page(build, find_page(build, str(id)))

    def easier(self, page: AnyPath) -> PageSummary | None:
        """The page on the same topic that is clearly easier, if the domain has one."""
        return self._same_topic(page, harder=False)

    def harder(self, page: AnyPath) -> PageSummary | None:
        """The page on the same topic that is clearly harder, if the domain has one."""
        return self._same_topic(page, harder=True)

    def _same_topic(self, page: AnyPath, harder: bool) -> PageSummary | None:
        build = self.build
        return engine.same_topic(build, build.catalog.head(find_page(build, str(page))).key, harder)

    def concepts(self) -> list[ConceptSummary]:
        """Concepts from easy to hard; those that no page mentions come last, with no level."""
        graph = self.build.graph
        found = map(graph.summary, range(len(graph)))
        return sorted(found, key=lambda each: (each.level is None, each.level, each.concept))

    def concept(self, name: str, level: float | None = None) -> ConceptDetail:
        """One concept in full. Its path starts from the reader's `level`."""
        from readladder.ranker.answers.concept_detail import concept_detail

        return concept_detail(self.build, name, level)

    def glossary(self, level: float | None = None) -> list[GlossaryEntry]:
        """Concepts in alphabetical order, each with its definition nearest the level."""
        from readladder.ranker.answers.definitions import glossary

        return glossary(self.build, level)

    def graph(self) -> "nx.Graph":
        """Pages and concepts, with an edge wherever a page mentions a concept."""
        from readladder.ranker.answers.graphml import networkx_graph

        return networkx_graph(self.build)

    def corrections(self) -> list["Correction"]:
        """The pins, hides and blocks that are in force."""
        from readladder.app.corrections import in_force

        return list(in_force(self.home, self.name))

    def status(self) -> "Status":
        from readladder.app.status import status

        return status(self.home, self.name)

    def check(self) -> list[str]:
        """Each fault of the store and the build, with its cure; none if the domain is sound."""
        from readladder.app.checking import check

        return check(self.home, self.name)

    def sources(self) -> list["Source"]:
        from readladder.app.sources import sources

        return sources(self.home, self.name)

    def source_pages(self, source: AnyPath) -> list["SourcePage"]:
        from readladder.app.sources import source_pages

        return source_pages(self.home, self.name, str(source))

    def outcomes(self) -> list["Outcome"]:
        """How each URL and file ended."""
        with self.home.store(self.name) as store:
            return [*store.outcomes()]

    def retired(self) -> list["Retired"]:
        """What `restore` can bring back, newest first."""
        from readladder.app.sources import retired

        return retired(self.home, self.name)

    def copies(self) -> list["Copy"]:
        """The pages that are left out, each with the one that stands for it."""
        from readladder.app.copies import copies

        return copies(self.home, self.name)

    def versions(self) -> list["Versions"]:
        """The pairs of files that nearly agree, with what differs."""
        from readladder.app.copies import versions

        return [*versions(self.home, self.name)]

    def rate(self, text: str) -> Rating:
        """The levels that this text would have as a page of the domain."""
        from readladder.ranker.answers.rating import rate_text

        build = self.build
        return rate_text(text, build.manifest.language, build, self.home.settings.classifiers)

    def why(self, page: AnyPath) -> Explanation:
        """Why the page with this id, key or URL has its level."""
        from readladder.ranker.answers.explanation import explain

        build = self.build
        key = build.catalog.head(find_page(build, str(page))).key
        return explain(build, key, self.home.settings.classifiers)


def find_page(build: Build, name: str) -> int:
    """The number of the page with this id, key or URL, or of the one that stands for a copy."""
    from readladder.indexer.store.source_names import spellings

    catalog = build.catalog
    ids = (build.duplicates.get(each, each) for each in (name, *spellings(name)))
    for key in (name, *map(page_key, ids)):
        if (number := catalog.number(key)) is not None:
            return number
    numbers: list[int] = np.flatnonzero(catalog.shown).tolist()
    numbers = [number for number in numbers if catalog.head(number).url == name]
    cure = Remedy.NAME_PAGE, build.manifest.domain
    if not numbers:
        raise NotFound(f"There is no page {name!r}", *cure)
    if len(numbers) > 1:
        raise BadInput(f"{len(numbers)} pages share the URL {name}", *cure)
    return numbers[0]
