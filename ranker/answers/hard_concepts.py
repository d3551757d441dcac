"""The concepts of a page that are above a reader's level, each with an easier page."""

from dataclasses import dataclass

from readladder.core.scale import HARDEST, step
from readladder.ranker.answers.concept_detail import easier_page
from readladder.ranker.build import Build
from readladder.ranker.results import ConceptSummary, PageSummary

_MOST = 12


@dataclass(frozen=True)
class HardConcept:
    number: int
    concept: ConceptSummary
    easier: PageSummary | None


def hard_concepts(build: Build, number: int, level: int | None) -> list[HardConcept]:
    """A page's concepts above the reader's level or, for a reader of any level, at its own."""
    ceiling = build.page_summary(number).level or HARDEST + 1
    reader = level or step(ceiling) - 1

    def with_easier_page(concept: ConceptSummary) -> HardConcept:
        """One within the reader's reach or, failing that, as little beyond it as can be."""
        found = build.graph.number(concept.concept)
        reaches = range(reader, HARDEST + 1)
        pages = (easier_page(build, found, min(reach + 0.5, ceiling)) for reach in reaches)
        return HardConcept(found, concept, next(filter(None, pages), None))

    above = max(reader, 1) + 0.5
    return [with_easier_page(each) for each in build.graph.hardest(number, above, _MOST)]
