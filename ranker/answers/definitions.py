"""A concept's definitions and the sections that introduce it, by level. All of it is quoted."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from readladder.core.page import text_of
from readladder.core.scale import EASIEST, HARDEST, checked, reported, step
from readladder.ranker.build import Build
from readladder.ranker.explanations.table import Quotation
from readladder.ranker.results import Definition, GlossaryEntry, PageSection

T = TypeVar("T")


def page_section(build: Build, number: int) -> PageSection:
    """The page that has this section of the catalog, to be opened there."""
    page, (section, _) = build.catalog.page_of.item(number), build.catalog.section(number)
    return PageSection(
        **build.page_fields(page),
        section=section.heading,
        section_level=reported(build.section_levels.item(number)),
        section_number=number - build.catalog.section_bounds.item(page),
        anchor=section.anchor,
    )


def quoted(build: Build, quotation: Quotation) -> Definition:
    section, block, start, end = quotation
    text = text_of(build.catalog.section(section)[1][block:])
    return Definition(text[start:end].strip(), page_section(build, section))


def introductions_by_step(
    build: Build, concept: int, fits: Callable[[int], bool] = lambda section: True
) -> dict[int, int]:
    """For each step that has one, the best section of those that `fits` accepts."""
    sections = build.explanations.introductions(concept)
    return _best_by_step(build, ((each, each) for each in sections if fits(each)))


def definitions_by_step(
    build: Build, concept: int, fits: Callable[[int], bool] = lambda section: True
) -> dict[int, Quotation]:
    fitting = (each for each in definitions_of(build, concept) if fits(each.section))
    return _best_by_step(build, ((each.section, each) for each in fitting))


def definitions_of(build: Build, concept: int) -> list[Quotation]:
    """The best first, without those that are struck or on hidden pages."""
    page_of = build.catalog.page_of.item
    found = [x for x in build.explanations.definitions(concept) if build.steps[page_of(x.section)]]
    return [x for x in found if not (build.struck and build.is_struck(quoted(build, x).sentence))]


def nearest(steps: Iterable[int], level: float | None) -> int | None:
    """The step nearest a level; of two, the easier. For any level, the easiest."""
    return min(steps, key=lambda at: (abs(at - (level or EASIEST)), at), default=None)


def definition_near(
    build: Build,
    concept: int,
    level: float | None,
    hardest: int = HARDEST,
    fits: Callable[[int], bool] = lambda section: True,
) -> Definition | None:
    found = definitions_by_step(build, concept, fits)
    at = nearest((each for each in found if each <= hardest), level)
    return quoted(build, found[at]) if at else None


def glossary(build: Build, level: float | None = None) -> list[GlossaryEntry]:
    """Concepts in alphabetical order, each with its definition nearest the level.

    It leaves out those that are defined only well above the level.
    """
    graph, hardest = build.graph, HARDEST
    if level is not None and checked(level):
        hardest = step(level) + 1
    entries = (
        GlossaryEntry(graph.summary(number).concept, found.sentence, found.page)
        for number in graph.terms.nonzero()[0].tolist()
        if (found := definition_near(build, number, level, hardest))
    )
    return sorted(entries, key=lambda entry: (entry.concept.casefold(), entry.concept))


def _best_by_step(build: Build, ranked: Iterable[tuple[int, T]]) -> dict[int, T]:
    best: dict[int, T] = {}
    for section, each in ranked:
        if at := build.steps.item(build.catalog.page_of.item(section)):  # A hidden page has none.
            best.setdefault(at, each)
    return best
