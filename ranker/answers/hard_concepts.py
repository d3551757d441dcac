"""A page's concepts above a reader's level, each with what explains it more simply."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache

import numpy as np

from readladder.core.scale import HARDEST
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
# Two pages use a word in one sense if their vectors have this cosine or, where there are none,
# if the reader's has this share of the other's concepts.
_BY_MEANING, _BY_CONCEPTS = 0.3, 0.25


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

    @cache
    def in_this_sense(section: int) -> bool:
        return _on_one_subject(build, number, page_of.item(section))

    def is_easier(section: int) -> bool:
        too_near = levels[page_of[section]] > levels[number] - GAP_OF_A_STEP
        return not too_near and in_this_sense(section)

    def explained(concept: ConceptSummary) -> HardConcept:
        found = build.graph.number(concept.concept)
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


def _on_one_subject(build: Build, page: int, other: int) -> bool:
    """Whether two pages are near enough for a word to mean the same in both."""
    bounds, graph = build.catalog.section_bounds, build.graph
    if build.vectors and build.vectors.complete:
        one, two = (build.vectors.of_sections(*bounds[at : at + 2]) for at in (page, other))
        return bool(one @ two >= _BY_MEANING)
    _, concepts, treatments = graph.edges_of(np.array([other]))
    weights = treatments * np.log1p(len(build.catalog) / graph.page_counts[concepts])
    shared = np.isin(concepts, graph.of_page(page))
    # One shared concept may be the very word that has two senses.
    enough = shared.sum() >= min(2, len(concepts))
    return bool(enough and weights[shared].sum() >= _BY_CONCEPTS * weights.sum())
