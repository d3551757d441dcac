"""Moving a corpus into the cluster and its term vectors out, with every page accounted for."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from readladder.core.errors import Unavailable
from readladder.core.tasks import streamed
from readladder.indexer.index.opensearch.cluster import (
    Cluster,
    Json,
    Rejected,
    Transient,
    failure_of,
)

T = TypeVar("T")
R = TypeVar("R")

_ALREADY_THERE = 409


def create(cluster: Cluster, index: str, definition: Json) -> None:
    """By default only the primaries are waited for, and a node lost then takes its pages along."""
    nodes = cluster.send_with_backoff("GET", "/_cluster/health")["number_of_data_nodes"]
    copies = min(nodes, 1 + definition["settings"]["number_of_replicas"])
    try:
        cluster.send_with_backoff("PUT", f"/{index}?wait_for_active_shards={copies}", definition)
    except Rejected as refusal:
        if "resource_already_exists" not in refusal.cause:  # Or else only the reply was lost.
            raise


def load(cluster: Cluster, index: str, batches: Iterable[list[bytes]]) -> Iterator[int]:
    """Yields the number of pages that are in so far, and ends when all of them can be found."""
    sent = 0
    for size in _side_by_side(cluster, partial(_send_all, cluster, index), batches):
        sent += size
        yield sent
    backoff = cluster.backoff()
    while True:
        cluster.send_with_backoff("POST", f"/{index}/_refresh")
        counting = {"size": 0, "track_total_hits": True}
        held = cluster.send_with_backoff("POST", f"/{index}/_search", counting)["hits"]["total"][
            "value"
        ]
        if held == sent:
            return
        backoff.wait(
            Unavailable(
                f"OpenSearch holds {held:,} of the {sent:,} pages that it accepted: "
                "check the cluster's health, and build again."
            )
        )


def term_vectors(cluster: Cluster, index: str, batches: Iterable[range]) -> Iterator[str]:
    """For each batch a reply that has all of its pages, for `documents.vectors_in`."""
    return _side_by_side(cluster, partial(_vectors_of, cluster, index), batches)


def _side_by_side(cluster: Cluster, request: Callable[[T], R], batches: Iterable[T]) -> Iterator[R]:
    """The back-pressure: the next batch isn't asked for until the cluster has dealt with one."""
    at_once = cluster.settings.bulk_requests
    threads = ThreadPoolExecutor(at_once)
    try:
        for _, future in streamed(threads, request, batches, window=at_once):
            yield future.result()
    finally:
        threads.shutdown(cancel_futures=True)


def _send_all(cluster: Cluster, index: str, items: list[bytes]) -> int:
    """A bulk request succeeds or fails item by item. Those that were put off are sent again."""
    path = f"/{index}/_bulk?timeout=10s&filter_path=items.*.status,items.*.error"
    waiting, backoff = items, cluster.backoff()
    while True:
        try:
            reply = cluster.send("POST", path, b"".join(waiting), cluster.settings.build_seconds)
        except Transient as failure:
            backoff.wait(failure)
            continue
        failed = [
            (item, failure_of(result["status"], result.get("error")))
            for item, result in zip(waiting, (r["create"] for r in reply["items"]), strict=True)
            if result["status"] >= 300 and result["status"] != _ALREADY_THERE
        ]
        if not failed:
            return len(items)
        for _, cause in failed:
            if not isinstance(cause, Transient):
                raise cause
        if len(failed) < len(waiting):
            backoff = cluster.backoff()  # A cluster that takes some is slow, not stuck.
        waiting = [item for item, _ in failed]
        backoff.wait(failed[0][1])


def _vectors_of(cluster: Cluster, index: str, pages: range) -> str:
    path = f"/{index}/_mtermvectors?fields=words&field_statistics=false&offsets=false"
    wanted, backoff = {"ids": list(map(str, pages))}, cluster.backoff()
    while True:
        try:
            reply = cluster.text("POST", path, wanted, cluster.settings.build_seconds)
            if reply.count('"found":true') != len(pages):  # No word has a quotation mark.
                raise Transient(
                    "OpenSearch gave no term vectors for some pages: "
                    "check the cluster's health, and build again."
                )
            return reply
        except Transient as failure:
            backoff.wait(failure)
