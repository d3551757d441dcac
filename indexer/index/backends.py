"""The text index that a build's manifest names. Each is imported only when it is used."""

from pathlib import Path

from readladder.core.settings import IndexSettings, OpenSearchSettings
from readladder.indexer.index.interface import IndexBuilder, Searcher
from readladder.indexer.manifest import Manifest


def new_index(
    folder: Path,
    previous: Path | None,
    manifest: Manifest,
    settings: IndexSettings,
    opensearch_settings: OpenSearchSettings,
    owner: str = "",
) -> IndexBuilder:
    """An index to be built in `folder`, or in a cluster under a name with the owner's mark.

    The embedded index reuses what `previous`, the published one, holds.
    """
    if manifest.backend == "opensearch":
        from readladder.indexer.index.opensearch.aliases import alias_name
        from readladder.indexer.index.opensearch.builder import OpenSearchBuilder
        from readladder.indexer.index.opensearch.cluster import connect

        name = f"{alias_name(opensearch_settings.prefix, manifest.domain, owner)}-{manifest.build}"
        return OpenSearchBuilder(folder, connect(opensearch_settings), name, manifest.language)
    from readladder.indexer.index.embedded.builder import WhooshBuilder

    return WhooshBuilder(folder, previous, manifest.language, settings)


def open_index(
    folder: Path, manifest: Manifest, opensearch_settings: OpenSearchSettings
) -> Searcher:
    if manifest.backend == "opensearch":
        from readladder.indexer.index.opensearch.searcher import OpenSearchSearcher

        return OpenSearchSearcher(folder, manifest, opensearch_settings)
    from readladder.indexer.index.embedded.searcher import ArraySearcher

    return ArraySearcher(folder)
