"""Searching the cluster: it scores every section that holds a term, and returns the matches."""

from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, map_arrays, unpack_json
from readladder.core.errors import OverLimit, Remedy, Unavailable
from readladder.core.settings import OpenSearchSettings
from readladder.indexer.index.interface import Matches, Phrase, SearchRequest
from readladder.indexer.index.opensearch.cluster import Json, Rejected, connect
from readladder.indexer.index.opensearch.queries import holding_body, search_body
from readladder.indexer.manifest import Manifest

_OPTIONS = "allow_partial_search_results=false&filter_path=timed_out,_shards,aggregations"


class OpenSearchSearcher:
    def __init__(self, folder: Path, manifest: Manifest, settings: OpenSearchSettings) -> None:
        self._index = unpack_json(map_arrays(folder)["index"])
        self._manifest = manifest
        self._settings = settings

    def search(self, request: SearchRequest) -> Matches:
        found = self._ask(search_body(request))["aggregations"]
        strong, scores = _listed(found["strong"])
        kept = scores >= request.floor * scores.max(initial=0)
        covering, their_scores = _listed(found["covering"]["all"])
        sections, at = np.unique(np.concatenate([covering, strong[kept]]), return_index=True)
        relevance = np.concatenate([their_scores, scores[kept]])[at]
        return Matches(sections, relevance, at < len(covering))

    def holding(self, phrase: Phrase) -> Array:
        return np.sort(_listed(self._ask(holding_body(phrase))["aggregations"]["strong"])[0])

    def _ask(self, body: Json) -> Json:
        limit = f"timeout={round(1000 * self._settings.search_seconds)}ms"
        path = f"/{self._index}/_search?{_OPTIONS}&{limit}"
        try:
            return connect(self._settings).send_to_any_node("POST", path, body)
        except Rejected as refusal:
            domain = self._manifest.domain
            if "index_not_found" in refusal.cause:
                raise Unavailable(
                    f"The cluster has no index for this build of {domain}. If this is a copy, "
                    "copy the current build here. If not",
                    Remedy.REBUILD,
                    domain,
                ) from None
            if "too_many" in refusal.cause:
                raise OverLimit(
                    "The query has more words than the cluster takes at once: shorten it."
                ) from None
            raise


def _listed(aggregation: Json) -> tuple[Array, Array]:
    """The sections and the scores that all shards listed."""
    shards = [*filter(None, aggregation["value"] or ())]
    sections = np.array([each for shard in shards for each in shard["sections"]], np.intp)
    return sections, np.array([each for shard in shards for each in shard["scores"]], np.float32)
