"""A concept's definitions and the sections that introduce it, by level. All of it is quoted."""

from collections.abc import Callable, Iterable

from readladder.core.page import text_of
from readladder.core.scale import EASIEST, HARDEST, checked, reported, step
from readladder.ranker.build import Build
from readladder.ranker.explanations.table import Quotation
from readladder.ranker.results import Definition, GlossaryEntry, PageSection
from readladder.text.alphabet import alphabetical

_CLEARLY = 15  # percent, by which a definition outdoes those of the steps beside it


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
    section, block, start, end, _ = quotation
    text = text_of(build.catalog.section(section)[1][block:])
    return Definition(text[start:end].strip(), page_section(build, section))


def introductions_by_step(
    build: Build, concept: int, fits: Callable[[int], bool] = lambda section: True
) -> dict[int, int]:
    """For each step that has one, the best section of those that `fits` accepts."""
    best: dict[int, int] = {}
    for section in build.explanations.introductions(concept):
        if (at := step_of(build, section)) and fits(section):
            best.setdefault(at, section)
    return best


def definitions_by_step(
    build: Build, concept: int, fits: Callable[[int], bool] = lambda section: True
) -> dict[int, Quotation]:
    """For each step, the best that `fits` accepts, unless the next step has a far better one."""
    best: dict[int, Quotation] = {}
    for each in definitions_of(build, concept):
        at = step_of(build, each.section)
        rival = max((best[x].percent for x in (at - 1, at + 1) if x in best), default=0)
        if at not in best and each.percent + _CLEARLY >= rival and fits(each.section):
            best[at] = each
    return best


def definitions_of(build: Build, concept: int) -> list[Quotation]:
    """The best first, without those that are struck or on hidden pages."""
    found = [x for x in build.explanations.definitions(concept) if step_of(build, x.section)]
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
    return sorted(entries, key=lambda entry: alphabetical(build.manifest.language)(entry.concept))


def step_of(build: Build, section: int) -> int:
    """That of its page, or 0 if the page is hidden."""
    return int(build.steps[build.catalog.page_of[section]])
