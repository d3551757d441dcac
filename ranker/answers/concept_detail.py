"""What a build can tell about one concept."""

from dataclasses import asdict

from readladder.core.scale import EASIEST, STEPS, checked, histogram
from readladder.ranker.answers.definitions import (
    definitions_by_step,
    introductions_by_step,
    page_section,
    quoted,
)
from readladder.ranker.answers.prerequisites import Routes
from readladder.ranker.build import Build
from readladder.ranker.graph.neighbours import related
from readladder.ranker.results import ConceptDetail, PathStep


def concept_detail(build: Build, name: str, level: float | None = None) -> ConceptDetail:
    """`level` is the reader's, from which the path starts."""
    graph, routes = build.graph, Routes(build)
    number = graph.number(name)
    sections, quotations = introductions_by_step(build, number), definitions_by_step(build, number)
    best = {at: page_section(build, section) for at, section in sections.items()}
    definitions = {at: quoted(build, quotation) for at, quotation in quotations.items()}
    path = (
        PathStep(
            **asdict(graph.summary(each)), page=None if at is None else page_section(build, at)
        )
        for each, at in routes.path_to(number, level and checked(level))
    )
    return ConceptDetail(
        **asdict(graph.summary(number)),
        distribution=tuple(histogram(build.levels.level[graph.pages_of(number)[0]])[EASIEST:]),
        best_pages=tuple(map(best.get, STEPS)),
        definitions=tuple(map(definitions.get, STEPS)),
        related=tuple(map(graph.summary, related(graph, number))),
        learn_first=tuple(map(graph.summary, routes.learn_first(number))),
        path=tuple(path),
    )
