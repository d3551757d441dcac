"""Opening a published build for reading."""

from pathlib import Path

from readladder.core.arrays import map_arrays
from readladder.core.errors import Damaged
from readladder.core.settings import Settings
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.index.backends import open_index
from readladder.indexer.lookups.tables import Lookups
from readladder.indexer.manifest import Manifest
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.ranker.build import Build
from readladder.ranker.explanations.table import Explanations
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.ranker.levels.table import Levels


def open_build(folder: Path, settings: Settings) -> Build:
    by_meaning = settings.index.sentence_model != "none"
    try:
        manifest = Manifest.load(folder)
        catalog = Catalog.open(folder / "catalog")
        levels = Levels.open(folder / "levels")
        return Build(
            folder=folder,
            manifest=manifest,
            catalog=catalog,
            levels=levels,
            graph=ConceptGraph.open(folder / "graph", levels, manifest.language),
            searcher=open_index(folder / "index", manifest, settings.opensearch),
            lookups=Lookups.open(folder / "lookups", manifest.language),
            explanations=Explanations.open(folder / "explanations"),
            notes=map_arrays(folder / "notes"),
            vectors=PassageVectors.open(folder / "vectors") if by_meaning else None,
        )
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
        raise Damaged(
            f"The build of {domain} is damaged, or from another version of readladder: "
            f"run `readladder rebuild {domain}`."
        ) from error
