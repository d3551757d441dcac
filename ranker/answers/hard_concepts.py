"""A page's concepts above a reader's level, each with what explains it more simply."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from readladder.core.arrays import Array
from readladder.core.scale import HARDEST
from readladder.indexer.meaning.encoder import unit
from readladder.ranker.answers.definitions import (
    definitions_by_step,
    introductions_by_step,
    nearest,
    page_section,
    quoted,
)
from readladder.ranker.build import Build
from readladder.ranker.explanations.table import GAP_OF_A_STEP
from readladder.ranker.results import ConceptSummary, Definition, PageSection

_MOST = 12
# Two pages use a word in one sense if their vectors, less what the whole domain shares, have this
# cosine. Half of it will do if the word's usual page is nearly that close to the other. Where there
# are no vectors, they do if the reader's has this share of the other's concepts.
_BY_MEANING, _NEARLY, _BY_CONCEPTS = 0.3, 0.25, 0.25
_USUAL = 15  # pages that are asked


@dataclass(frozen=True)
class HardConcept:
    number: int
    concept: ConceptSummary
    easier: PageSection | None  # at least a step below the page
    definition: Definition | None  # the one nearest the reader's level, and no harder than the page


def hard_concepts(
    build: Build, number: int, level: int | None, among: Container[int] | None = None
) -> list[HardConcept]:
    """A page's concepts above the reader's level or, for a reader of any level, at its own."""
    ceiling = build.steps.item(number) or HARDEST + 1
    reader = max(level or ceiling - 1, 1)
    levels, page_of = build.levels.level, build.catalog.page_of

    senses = _Senses(build, number)

    def explained(concept: ConceptSummary) -> HardConcept:
        found = build.graph.number(concept.concept)

        def in_this_sense(section: int) -> bool:
            return senses.agree(found, page_of.item(section))

        def is_easier(section: int) -> bool:
            too_near = levels[page_of[section]] > levels[number] - GAP_OF_A_STEP
            return not too_near and in_this_sense(section)

        sections = introductions_by_step(build, found, is_easier)
        quotations = definitions_by_step(build, found, in_this_sense)
        easier = nearest((at for at in sections if at < ceiling), reader)
        defined = nearest((at for at in quotations if at <= max(ceiling, reader)), reader)
        return HardConcept(
            found,
            concept,
            page_section(build, sections[easier]) if easier else None,
            quoted(build, quotations[defined]) if defined else None,
        )

    hardest = build.graph.hardest(
        number, reader + 0.5, _MOST if among is None else len(build.graph)
    )
    wanted = (x for x in hardest if among is None or build.graph.number(x.concept) in among)
    return [*map(explained, wanted)]


class _Senses:
    """Tells whether other pages use a concept as the page that is being read does."""

    def __init__(self, build: Build, page: int) -> None:
        self._build, self._page = build, page
        self._vectors: dict[int, Array] = {}

    def agree(self, concept: int, other: int) -> bool:
        build = self._build
        if other == self._page:
            return True
        if not (build.vectors and build.vectors.complete):
            return _share_concepts(build, self._page, other)
        there = self._vector(other)
        if (near := self._vector(self._page) @ there) >= _BY_MEANING:
            return True
        # Most pages with "friction" are like one that defines it. Those with "emitter" are not.
        pages = np.setdiff1d(build.graph.pages_of(concept)[0], [self._page, other])
        usual = [self._vector(each) @ there for each in pages[:_USUAL].tolist()]
        return bool(usual and near >= _BY_MEANING / 2 and np.median(usual) >= _NEARLY)

    def _vector(self, page: int) -> Array:
        if page not in self._vectors:
            vectors, bounds = self._build.vectors, self._build.catalog.section_bounds
            assert vectors
            own, centre = vectors.of_sections(*bounds[page : page + 2]), vectors.arrays["centre"]
            self._vectors[page] = unit(own - (own @ unit(centre)) * unit(centre))
        return self._vectors[page]


def _share_concepts(build: Build, page: int, other: int) -> bool:
    graph = build.graph
    _, concepts, treatments = graph.edges_of(np.array([other]))
    weights = treatments * np.log1p(len(build.catalog) / graph.page_counts[concepts])
    shared = np.isin(concepts, graph.of_page(page))
    # One shared concept may be the very word that has two senses.
    enough = shared.sum() >= min(2, len(concepts))
    return bool(enough and weights[shared].sum() >= _BY_CONCEPTS * weights.sum())
