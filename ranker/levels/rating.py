"""The levels of one build."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

from readladder.core.concept import Concept
from readladder.core.settings import LevelSettings
from readladder.core.tasks import Progress
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.mentions import Mentions
from readladder.ranker.alike import Alike
from readladder.ranker.levels.measuring import measure_pages
from readladder.ranker.levels.methods import levels_by
from readladder.ranker.levels.published import SelectionOptions
from readladder.ranker.levels.sections import section_levels
from readladder.ranker.levels.smoothing import sources_of
from readladder.ranker.levels.table import Levels, Pins
from readladder.ranker.models.interface import LanguageModel


@dataclass(frozen=True)
class Corpus:
    """What a build knows of its pages before they have levels."""

    catalog: Catalog
    concepts: Sequence[Concept]
    mentions: Mentions
    pins: Pins
    alike: Alike


def rate_build(
    folder: Path,
    previous: Path | None,
    corpus: Corpus,
    model: LanguageModel,
    settings: LevelSettings,
    executor: Executor,
    progress: Progress,
) -> Levels:
    """Work out the levels and save them in `folder`. `previous` is that of the last build."""
    catalog, method = corpus.catalog, settings.method
    start, marks, offsets = measure_pages(
        folder, previous, catalog, model, method, executor, progress
    )
    options = SelectionOptions(settings.share, catalog.ranks)
    graph = corpus.mentions, corpus.concepts
    levels = levels_by(
        method,
        start,
        *graph,
        model.language,
        corpus.pins,
        options,
        sources_of(catalog),
        corpus.alike,
    )
    of_sections = section_levels(levels.level, offsets, catalog.section_bounds)
    levels = replace(levels, of_sections=of_sections, marks=marks)
    levels.save(folder)
    return levels
