"""Opening a published build for reading."""

from pathlib import Path

from crawler.errors import Damaged
from indexer.arrays import map_arrays
from indexer.backends import open_index
from indexer.catalog import Catalog
from indexer.manifest import Manifest
from ranker.build import Build
from ranker.concepts.graph import ConceptGraph
from ranker.levels.table import Levels
from ranker.search.lookups import Lookups
from readladder.settings import Settings


def open_build(folder: Path, settings: Settings) -> Build:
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
            searcher=open_index(
                folder / "index", manifest, catalog, levels.level,
                settings.index, settings.opensearch,
            ),
            lookups=Lookups.open(folder / "lookups", manifest.language),
            notes=map_arrays(folder / "notes"),
        )  # fmt: skip
    except PermissionError:
        raise
    except (OSError, EOFError, ValueError, LookupError, TypeError) as error:
        domain = folder.parent.parent.name
        raise Damaged(
            f"The build of {domain} is damaged, or from another version of readladder: "
            f"run `readladder rebuild {domain}`."
        ) from error
