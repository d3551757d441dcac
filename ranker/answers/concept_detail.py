"""What a build can tell about one concept."""

from dataclasses import asdict

from readladder.core.scale import EASIEST, STEPS, histogram, steps
from readladder.indexer.concepts.treatment import worth_reading
from readladder.ranker.build import Build
from readladder.ranker.graph.neighbours import learn_first, path_to, related
from readladder.ranker.results import ConceptDetail, PageSummary


def concept_detail(build: Build, name: str) -> ConceptDetail:
    graph = build.graph
    number = graph.number(name)
    pages, treatments = graph.pages_of(number)
    at = steps(build.levels.level[pages])
    explaining = worth_reading(treatments)

    def best_page(step: int) -> PageSummary | None:
        here = explaining & (at == step)
        if not here.any():
            return None
        return build.page_summary(int(pages[here][treatments[here].argmax()]))

    return ConceptDetail(
        **asdict(graph.summary(number)),
        distribution=tuple(histogram(build.levels.level[pages])[EASIEST:]),
        best_pages=tuple(map(best_page, STEPS)),
        related=tuple(map(graph.summary, related(graph, number))),
        learn_first=tuple(map(graph.summary, learn_first(graph, number))),
        path=tuple(map(graph.summary, path_to(graph, number))),
    )


def easier_page(build: Build, concept: int, below: float) -> PageSummary | None:
    """The page that explains a concept best, of those whose level is under `below`."""
    pages, treatments = build.graph.pages_of(concept)
    # Levels are reported rounded, and a page must never come out as easier than itself.
    fit = worth_reading(treatments) & (build.levels.level[pages] < below - 0.001)
    if not fit.any():
        return None
    return build.page_summary(int(pages[fit][treatments[fit].argmax()]))
