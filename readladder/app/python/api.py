"""The Python interface. Each method imports what it needs, so that opening a domain is quick."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from readladder.app.domain.home import Home
from readladder.core.errors import BadInput, NotFound
from readladder.core.page import page_key
from readladder.core.scale import checked
from readladder.ranker.answers.page_text import FullPage, full_page
from readladder.ranker.build import Build
from readladder.ranker.results import (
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

AnyPath = str | PathLike[str]


def home_at(data: AnyPath | None, config: AnyPath | None) -> Home:
    return Home.find(Path(config) if config else None, Path(data) if data else None)


def open(domain: str, *, data: AnyPath | None = None, config: AnyPath | None = None) -> "Domain":
    """Open a domain for reading. `data` and `config` stand in for READLADDER_DATA and --config."""
    home = home_at(data, config)
    return Domain(home, home.domain(domain).name)


def domains(*, data: AnyPath | None = None, config: AnyPath | None = None) -> list[str]:
    """The names of the domains."""
    return home_at(data, config).names()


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
    ) -> Result:
        """Pages by relevance and level together, or by relevance alone if no level is given."""
        settings = self.home.settings.search
        return engine.search(self.build, query, settings, level, mode, limit, offset, source)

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

    def concepts(self) -> list[ConceptSummary]:
        """Concepts from easy to hard; those that no page mentions come last, with no level."""
        graph = self.build.graph
        found = map(graph.summary, range(len(graph)))
        return sorted(found, key=lambda each: (each.level is None, each.level, each.concept))

    def concept(self, name: str) -> ConceptDetail:
        from readladder.ranker.answers.concept_detail import concept_detail

        return concept_detail(self.build, name)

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
    from readladder.app.domain.source_names import spellings

    catalog = build.catalog
    ids = (build.duplicates.get(each, each) for each in (name, *spellings(name)))
    for key in (name, *map(page_key, ids)):
        if (number := catalog.number(key)) is not None:
            return number
    numbers: list[int] = np.flatnonzero(catalog.shown).tolist()
    numbers = [number for number in numbers if catalog.head(number).url == name]
    cure = f"give an id from `readladder pages {build.manifest.domain}`"
    if not numbers:
        raise NotFound(f"There is no page {name!r}: {cure}.")
    if len(numbers) > 1:
        raise BadInput(f"{len(numbers)} pages share the URL {name}: {cure}.")
    return numbers[0]
