"""The Python interface. Each method imports what it needs, so that opening a domain is quick."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from readladder.app.domain.home import Home
from readladder.core.errors import BadInput, NotFound
from readladder.core.page import page_key
from readladder.core.scale import checked
from readladder.ranker.build import Build
from readladder.ranker.results import (
    ConceptDetail,
    ConceptSummary,
    Explanation,
    PageSummary,
    Rating,
    Result,
)
from readladder.ranker.search import engine


@dataclass(frozen=True)
class Domain:
    """A domain to read from. It follows new builds, holds no lock, and needs no closing."""

    home: Home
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
        if above is not None:
            numbers = numbers[build.levels.level[numbers] > checked(above)]
        return map(build.page_summary, numbers.tolist())

    def concepts(self) -> list[ConceptSummary]:
        """Concepts from easy to hard; those that no page mentions come last, with no level."""
        graph = self.build.graph
        found = map(graph.summary, range(len(graph)))
        return sorted(found, key=lambda each: (each.level is None, each.level, each.concept))

    def concept(self, name: str) -> ConceptDetail:
        from readladder.ranker.answers.concept_detail import concept_detail

        return concept_detail(self.build, name)

    def rate(self, text: str) -> Rating:
        """The levels that this text would have as a page of the domain."""
        from readladder.ranker.answers.rating import rate_text

        build = self.build
        return rate_text(text, build.manifest.language, build, self.home.settings.classifiers)

    def why(self, page: str) -> Explanation:
        """Why the page with this id or URL has its level."""
        from readladder.ranker.answers.explanation import explain

        build = self.build
        return explain(build, find_page(build, page).key, self.home.settings.classifiers)


def find_page(build: Build, name: str) -> PageSummary:
    """The page with this id, key or URL. A duplicate's id leads to the page that stands for it."""
    catalog = build.catalog
    for key in (page_key(build.duplicates.get(name, name)), name):
        if (number := catalog.number(key)) is not None:
            return build.page_summary(number)
    numbers = [number for number in range(len(catalog)) if catalog.head(number).url == name]
    cure = f"give an id from `readladder pages {build.manifest.domain}`"
    if not numbers:
        raise NotFound(f"There is no page {name!r}: {cure}.")
    if len(numbers) > 1:
        raise BadInput(f"{len(numbers)} pages share the URL {name}: {cure}.")
    return build.page_summary(numbers[0])
