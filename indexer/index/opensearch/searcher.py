"""Searching the cluster: it scores every match by relevance and level, and counts them by step."""

from pathlib import Path

from readladder.core.errors import OverLimit, Unavailable
from readladder.core.settings import OpenSearchSettings
from readladder.indexer.index.interface import SearchRequest, TopHits
from readladder.indexer.index.opensearch.cluster import Json, Rejected, connect
from readladder.indexer.index.opensearch.queries import search_body
from readladder.indexer.index.opensearch.statistics import IndexStatistics
from readladder.indexer.index.scoring import MATCH_SHARES, idf, suffices
from readladder.indexer.manifest import Manifest

_OPTIONS = "&".join(
    [
        "search_type=dfs_query_then_fetch",  # IDF of the whole index, not of each shard
        "allow_partial_search_results=false",
        "filter_path=timed_out,_shards,hits.hits.sort,aggregations",
    ]
)


class OpenSearchSearcher:
    def __init__(self, folder: Path, manifest: Manifest, settings: OpenSearchSettings) -> None:
        self._statistics = IndexStatistics.open(folder)
        self._manifest = manifest
        self._settings = settings

    def search(self, request: SearchRequest) -> TopHits:
        pages = self._manifest.pages
        idfs = {
            stem: idf(count, pages)
            for stem in {stem for variant in request.variants for stem in variant.stems}
            if (count := self._statistics.pages_with(stem))
        }
        tried, found = None, TopHits([], [], [])
        for share in MATCH_SHARES:
            body = search_body(request, idfs, share)
            if body != tried:
                tried, found = body, _found(self._ask(body))
            if suffices(sum(found.counts), share, request.enough):
                break
        return found

    def _ask(self, body: Json) -> Json:
        limit = f"timeout={round(1000 * self._settings.search_seconds)}ms"
        path = f"/{self._statistics.index}/_search?{_OPTIONS}&{limit}"
        try:
            return connect(self._settings).send_to_any_node("POST", path, body)
        except Rejected as refusal:
            domain = self._manifest.domain
            if "index_not_found" in refusal.cause:
                raise Unavailable(
                    f"The cluster has no index for this build of {domain}: if this is a copy, "
                    f"copy the current build here; if not, run `readladder rebuild {domain}`."
                ) from None
            if "too_many" in refusal.cause:
                raise OverLimit(
                    "The query has more words than the cluster takes at once: shorten it."
                ) from None
            raise


def _found(reply: Json) -> TopHits:
    counts = [0] * 8
    for bucket in reply["aggregations"]["steps"]["buckets"]:
        counts[int(bucket["key"])] = bucket["doc_count"]
    hits = [hit["sort"] for hit in reply.get("hits", {}).get("hits", ())]
    return TopHits([page for _, page in hits], [score for score, _ in hits], counts)
