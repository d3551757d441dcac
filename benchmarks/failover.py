"""Three OpenSearch nodes and two Dask workers on loopback, some killed in mid-work.

    scripts/failover DATA [--pages 600]

A worker is killed while `add` reads pages, and is replaced. Then readers search during a `rebuild`,
in which the cluster's manager and another worker are killed. Every answer, page, level and concept
count must equal that of an undisturbed build with the embedded index.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from heapq import nlargest
from itertools import cycle
from pathlib import Path

from benchmarks.corpus import write_html
from readladder.app.domain.home import Home
from readladder.core.arrays import unpack_json
from readladder.core.errors import Unavailable
from readladder.core.settings import IndexSettings, OpenSearchSettings, Settings, WorkerSettings
from readladder.python.api import Domain
from readladder.text.words import stem
from tests.support.cluster import any_of
from tests.support.commands import add, rebuild
from tests.support.services.dask import dask
from tests.support.services.opensearch import opensearch

DOMAIN = "failover"
READERS = 3


def answer(home, query):
    """Every match, so that the order of two with almost the same score doesn't count."""
    result = Domain(home, DOMAIN).search(query, level=3, limit=10_000)
    return result.histogram, {hit.id for hit in result.hits}


@contextmanager
def readers(home, expected):
    """Search until the block ends, counting how each search ends."""
    outcomes, waits, stop = [], [0.0], threading.Event()

    def read():
        for query in cycle(expected):
            start = time.monotonic()
            try:
                outcomes.append("right" if answer(home, query) == expected[query] else "wrong")
            except Unavailable:
                outcomes.append("refused")
            waits.append(time.monotonic() - start)
            if stop.wait(0.05):
                return

    with ThreadPoolExecutor(READERS) as threads:
        running = [threads.submit(read) for _ in range(READERS)]
        try:
            yield outcomes, waits
        finally:
            stop.set()
    for reader in running:
        reader.result()


def killing(victims):
    """A Progress that kills each stage's victim at that stage's first report."""

    def progress(stage, done, total):
        if stage in victims:
            name, victim = victims.pop(stage)
            victim.kill()
            print(f"Killed {name} at: {stage}, {done:,} done.", flush=True)

    return progress


def differences(home, reference):
    """The pages that the cluster can't find, and the pages and concepts that differ."""
    build = home.build(DOMAIN)
    stems = map(partial(stem, language="en"), unpack_json(build.lookups.vocabulary.arrays["words"]))
    commonest = nlargest(500, set(stems), build.lookups.vocabulary.sections_with)
    found = set(build.catalog.page_of[build.searcher.search(any_of(*commonest)).sections].tolist())
    ours, theirs = Domain(home, DOMAIN), Domain(reference, DOMAIN)
    lost = {page.id for page in theirs.pages()} - {build.catalog.record(n).id for n in found}
    changed = {*ours.pages(), *ours.concepts()} ^ {*theirs.pages(), *theirs.concepts()}
    print(f"{len(found):,} pages found, {len(lost)} lost, {len(changed)} rows differ.")
    return len(lost) + len(changed)


def run(data, pages, folder):
    sources, concepts = [write_html(data, pages, folder / "pages")], data / "concepts" / "math.txt"
    reference = Home(folder / "reference")
    add(reference, DOMAIN, sources, concepts)
    queries = (data / "queries" / "math.txt").read_text(encoding="utf-8").splitlines()
    expected = {query: answer(reference, query) for query in queries}

    with opensearch(3) as nodes, dask(folder) as cluster:
        first, second = cluster.add_worker(), cluster.add_worker()
        hosts = tuple(node.url for node in nodes)
        settings = Settings(
            workers=WorkerSettings(scheduler=cluster.address),
            index=IndexSettings("opensearch"),
            opensearch=OpenSearchSettings(hosts, shards=3, replicas=1, bulk_words=10_000),
        )
        home = Home(folder / "data", settings)
        victims = {"Reading pages": ("a worker", first)}
        add(home, DOMAIN, sources, concepts, progress=killing(victims))
        faults = differences(home, reference)
        cluster.add_worker()

        [manager] = nodes[0].send_to_any_node("GET", "/_cat/cluster_manager?format=json")
        [doomed] = [node for node in nodes if node.name == manager["node"]]
        victims["Indexing"] = "the cluster's manager", doomed
        victims["Rating pages"] = "a worker", second
        with readers(home, expected) as (outcomes, waits):
            rebuild(home, DOMAIN, progress=killing(victims))
        faults += differences(home, reference)

    counts = Counter(outcomes)
    print(
        f"{counts.total():,} searches: {counts['right']:,} right, {counts['wrong']} wrong, "
        f"{counts['refused']} refused with an error. The slowest took {max(waits):.1f} s."
    )
    return not (faults or victims or counts["wrong"]) and counts["right"] > counts["refused"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--pages", type=int, default=600)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="readladder-") as scratch:
        passed = run(arguments.data, arguments.pages, Path(scratch))
    print("Passed." if passed else "FAILED.")
    sys.exit(not passed)
