"""The text index that a build's manifest names. Each is imported only when it is used."""

from pathlib import Path

from indexer.arrays import Array
from indexer.catalog import Catalog
from indexer.index import IndexBuilder, Searcher
from indexer.manifest import Manifest
from indexer.opensearch.settings import OpenSearchSettings
from indexer.settings import IndexSettings


def new_index(
    folder: Path,
    previous: Path | None,
    manifest: Manifest,
    settings: IndexSettings,
    opensearch_settings: OpenSearchSettings,
) -> IndexBuilder:
    """An index to be built in `folder`. What `previous`, the published one, holds is reused."""
    from indexer.embedded.builder import WhooshBuilder

    return WhooshBuilder(folder, previous, manifest.language, settings)


def open_index(
    folder: Path,
    manifest: Manifest,
    catalog: Catalog,
    levels: Array,
    settings: IndexSettings,
    opensearch_settings: OpenSearchSettings,
) -> Searcher:
    from indexer.embedded.searcher import ArraySearcher

    return ArraySearcher(folder, catalog, levels)
