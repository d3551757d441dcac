"""The levels of one build."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from readladder.core.concept import Concept
from readladder.core.settings import LevelSettings
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.mentions import Mentions
from readladder.ranker.alike import Alike
from readladder.ranker.levels.concept_levels import Courses
from readladder.ranker.levels.measuring import Measures
from readladder.ranker.levels.methods import levels_by
from readladder.ranker.levels.published import SelectionOptions
from readladder.ranker.levels.sections import section_levels
from readladder.ranker.levels.smoothing import sources_of
from readladder.ranker.levels.table import Levels, Pins


@dataclass(frozen=True)
class Corpus:
    """What a build knows of its pages before they have levels."""

    catalog: Catalog
    concepts: Sequence[Concept]
    mentions: Mentions
    pins: Pins
    alike: Alike
    courses: Courses


def rate_build(
    corpus: Corpus, measures: Measures, language: str, settings: LevelSettings
) -> Levels:
    catalog, method, (start, marks, offsets) = corpus.catalog, settings.method, measures
    options = SelectionOptions(settings.share, catalog.ranks)
    graph, company = (corpus.mentions, corpus.concepts), (sources_of(catalog), corpus.alike)
    levels = levels_by(
        method, start, *graph, language, corpus.pins, options, *company, corpus.courses
    )
    of_sections = section_levels(levels.level, offsets, catalog.section_bounds)
    return replace(levels, of_sections=of_sections, marks=marks)
