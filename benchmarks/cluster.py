"""OpenSearch beside the embedded index: search speed, a build's cost, and what more pages need.

    python -m benchmarks.cluster DATA --work FOLDER

It starts one node on loopback, and rebuilds there a copy of `benchmarks.search`'s domain in FOLDER.
"""

import argparse
import gc
import multiprocessing
import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil

from benchmarks.search import built, timings
from benchmarks.search_queries import KINDS, Queries
from readladder.app.domain.home import Home
from readladder.core.settings import IndexSettings, OpenSearchSettings, Settings
from readladder.indexer.index.opensearch.cluster import connect
from readladder.python.api import Domain
from tests.support.builds import terms
from tests.support.commands import rebuild
from tests.support.services.opensearch import FULL_SPEED, opensearch

GOAL = 10_000_000  # pages
WORKER_CORES, CLUSTER_CORES, SHARDS = 16, 12, 12  # the machines that the estimate supposes
WARM_UP, WARM_ROUNDS = 60, 12  # The JVM compiles a query's code only after thousands of them.
GB = 1e9


@dataclass(frozen=True)
class Engine:
    name: str
    top: object


@dataclass(frozen=True)
class Cost:
    """Of one build. Times are seconds of CPU, but for `wall`; sizes are bytes."""

    pages: int
    wall: float
    builder: float
    workers: float
    cluster: float
    memory: int  # what the builder's own grew by, mapped files left out
    index: int
    folder: int
    store: int


def _rebuild(home, name):
    rebuild(home, name)
    times = psutil.Process().cpu_times()
    return times.user + times.system, times.children_user + times.children_system


def measured_build(home, name, node):
    def cluster_time():
        return sum(psutil.Process(node.process.pid).cpu_times()[:2])

    def memory():
        held = builder.memory_info()
        return held.rss - held.shared

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        builder = psutil.Process(process.submit(_ready).result())
        start, before, used = time.perf_counter(), cluster_time(), [memory()]
        building = process.submit(_rebuild, home, name)
        while wait([building], 0.05).not_done:
            used.append(memory())
    wall, cluster = time.perf_counter() - start, cluster_time() - before
    node.send_to_any_node("POST", "/_refresh")  # lets go of the segments from before the merge
    node.send_to_any_node("POST", "/_flush")
    build, stats = home.build(name), node.send_to_any_node("GET", "/_stats/store")
    return Cost(
        build.manifest.pages, wall, *building.result(), cluster, max(used) - used[0],
        stats["_all"]["primaries"]["store"]["size_in_bytes"],
        sum(file.stat().st_size for file in build.folder.rglob("*")),
        home.domain(name).store.stat().st_size,
    )  # fmt: skip


def _ready():
    return psutil.Process().pid


def engines(embedded, clustered):
    """The first to see a query finds the caches cold, so the one on trial goes first."""
    cluster = connect(clustered.home.settings.opensearch)

    def plain(text, level):
        kind = "match_phrase" if '"' in text else "match"
        query = {kind: {"stems": " ".join(terms(text, "en"))}}
        return cluster.send_to_any_node("POST", "/_search", {"query": query})

    return [
        Engine("OpenSearch, with a level", clustered.search),
        Engine("OpenSearch, no level", lambda text, _: clustered.search(text)),
        Engine("Plain match query", plain),
        Engine("Embedded, with a level", embedded.search),
    ]


def compare(engines, queries, count):
    """Prints the table, and gives each kind's median seconds with a level."""
    warm_up = [query for kind in KINDS for query in queries.take(kind, WARM_UP)]
    timings(engines, "top", warm_up * WARM_ROUNDS, time.perf_counter, timeout=20)
    gc.freeze()
    print(f"\nMedian / 95th percentile of {count} queries, in milliseconds\n")
    print(f"| Queries | {' | '.join(each.name for each in engines)} | With a level ÷ plain |")
    print("|---|" + "--:|" * (len(engines) + 1))
    medians = {}
    for kind in KINDS:
        seconds = timings(engines, "top", queries.take(kind, count), time.perf_counter, 60)
        spreads = [np.percentile(seconds[each.name], [50, 95]) * 1000 for each in engines]
        cells = [f"{half:.3g} / {most:.3g}" for half, most in [*spreads, spreads[0] / spreads[2]]]
        print(f"| {kind} | {' | '.join(cells)} |", flush=True)
        medians[kind] = spreads[0][0] / 1000
    return medians


def estimate(cost, medians):
    """Straight lines through the measured points."""
    times = GOAL / cost.pages
    print(f"\nThe build of {cost.pages:,} pages took {cost.wall:.0f} s.\n")
    print(f"| | {cost.pages:,} pages | {GOAL:,} pages |\n|---|--:|--:|")
    for label, seconds, cores in [
        ("CPU of the building process", cost.builder, 1),
        ("CPU of the workers", cost.workers, WORKER_CORES),
        ("CPU of the cluster, one replica", cost.cluster, CLUSTER_CORES / 2),
    ]:
        spread = f" ÷ {cores:g}" if cores > 1 else ""
        hours = seconds * times / cores / 3600
        print(f"| {label} | {seconds:.0f} s | × {times:.0f}{spread} = {hours:.1f} h |")
    for label, size, copies in [
        ("Memory of the building process", cost.memory, 1),
        ("Index: three builds, one replica", cost.index, 6),
        ("Build folder, on each web server", cost.folder, 1),
        ("Store", cost.store, 1),
    ]:
        factors = f"× {times:.0f}" + (f" × {copies}" if copies > 1 else "")
        print(f"| {label} | {size / GB:.2f} GB | {factors} = {size * times * copies / GB:.0f} GB |")
    for kind, seconds in medians.items():
        most = seconds * times / SHARDS * 1000
        print(
            f"| Search for {kind}, at most | {1000 * seconds:.1f} ms "
            f"| × {times:.0f} ÷ {SHARDS} = {most:.0f} ms |"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--queries", type=int, default=240, help="for each line of the table")
    arguments = parser.parse_args()
    embedded = built(arguments.data, arguments.work, arguments.pages)
    queries, name = Queries(arguments.data, embedded), embedded.name
    with tempfile.TemporaryDirectory() as folder, opensearch(jvm=FULL_SPEED) as [node]:
        cluster = OpenSearchSettings((node.url,), replicas=0)
        home = Home(
            Path(folder),
            Settings(index=IndexSettings("opensearch", sentence_model="none"), opensearch=cluster),
        )
        home.place(name).path.mkdir(parents=True)
        shutil.copy(embedded.home.domain(name).store, home.place(name).store)
        cost = measured_build(home, name, node)
        medians = compare(engines(embedded, Domain(home, name)), queries, arguments.queries)
    estimate(cost, medians)


if __name__ == "__main__":
    main()
