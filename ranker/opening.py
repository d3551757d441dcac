"""Opening a published build for reading."""

from pathlib import Path

from readladder.core.arrays import map_arrays
from readladder.core.errors import Damaged, Remedy
from readladder.core.settings import Settings
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.backends import open_index
from readladder.indexer.lookups.tables import Lookups
from readladder.indexer.manifest import Manifest
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.indexer.store.operator import Exclusions
from readladder.ranker.build import Build
from readladder.ranker.explanations.table import Explanations
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.ranker.levels.table import Levels
from readladder.ranker.masking import without
from readladder.text.languages import LANGUAGES

_NOTES = "notes", "signatures", "selection"


def open_build(folder: Path, settings: Settings, exclusions: Exclusions) -> Build:
    """The build, without the pages that have been hidden or blocked since it was made."""
    by_meaning = settings.index.sentence_model != "none"
    try:
        manifest = Manifest.load(folder)
        catalog = Catalog.open(folder / "catalog")
        levels = Levels.open(folder / "levels")
        build = Build(
            folder=folder,
            manifest=manifest,
            catalog=catalog,
            levels=levels,
            graph=ConceptGraph.open(folder / "graph", levels, manifest.language),
            searcher=open_index(folder / "index", manifest, settings.opensearch),
            lookups=Lookups.open(folder / "lookups", folder / "completions", manifest.language),
            explanations=Explanations.open(folder / "explanations"),
            notes={
                name: array for part in _NOTES for name, array in map_arrays(folder / part).items()
            },
            vectors=PassageVectors.open(folder / "vectors") if by_meaning else None,
            multilingual=PassageVectors.open(folder / "multilingual") if by_meaning else None,
            answer_model=settings.index.answer_model_for(LANGUAGES[manifest.language].answer_model),
        )
        return without(build, exclusions)
    except (
        FileNotFoundError,
        NotADirectoryError,
        IsADirectoryError,
        EOFError,
        ValueError,
        LookupError,
        TypeError,
    ) as error:
        domain = folder.parent.parent.name
        cause = f"The build of {domain} is damaged, or from another version of readladder"
        raise Damaged(cause, Remedy.REBUILD, domain) from error
