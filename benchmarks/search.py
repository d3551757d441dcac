"""The whole reply's speed by words, beside tantivy and stock Whoosh. No query is repeated.

    python -m benchmarks.search DATA --work FOLDER

FOLDER keeps the corpora and every engine's index for the next run. `benchmarks.build` leaves
readladder's there too.
"""

import argparse
import gc
import time
from pathlib import Path

import numpy as np

import readladder
from benchmarks import corpus
from benchmarks.search_peers import Tantivy, Whoosh
from benchmarks.search_queries import KINDS, Queries
from readladder.app.domain.home import Home
from readladder.core.settings import IndexSettings, Settings
from readladder.core.tasks import batched
from readladder.python.api import Domain
from tests.support.commands import add

BY_WORDS = Settings(index=IndexSettings(sentence_model="none"))
PEERS = (Tantivy, Whoosh)
WARM_UP = 60  # queries of each kind
TURN = 20  # queries before the next engine has its turn, so that all meet the same machine
TIMEOUT = 15  # seconds of one kind of query, after which a slow engine skips the rest


class Readladder:
    """The public `search`, which always has a total and a histogram."""

    name = "readladder"

    def __init__(self, domain):
        self.domain = domain

    def whole(self, text, level):
        return self.domain.search(text, level)


def built(data, work, pages):
    """The domain of this many pages, searched by words, and built unless it can be opened."""
    name, home = f"pages-{pages}", Home(work / "home", BY_WORDS)
    try:
        home.build(name)
    except readladder.ReadladderError:
        source = corpus.write_jsonl(data, pages, work / f"{name}.jsonl")
        add(home, name, [source], corpus.write_concepts(data, work / "concepts.txt"))
    return Domain(home, name)


def timings(engines, measure, queries, clock, timeout=TIMEOUT):
    """For each engine, the seconds that it took over each query until its time ran out."""
    seconds = {engine.name: [] for engine in engines}
    for turn in batched(queries, TURN):
        for engine in engines:
            ask, taken = getattr(engine, measure), seconds[engine.name]
            for text, level in turn:
                if sum(taken) > timeout:
                    break
                start = clock()
                ask(text, level)
                taken.append(clock() - start)
    return seconds


def line(kind, seconds):
    def spread(name, count=None):
        return np.percentile(seconds[name][:count], [50, 95]) * 1000

    def figures(values):
        return " / ".join(f"{value:,.0f}" if value >= 100 else f"{value:.3g}" for value in values)

    names = [Readladder.name, *(peer.name for peer in PEERS)]
    cells = [figures(spread(name)) if name in seconds else "" for name in names]
    shared = len(seconds[Whoosh.name])
    cells += [
        figures(spread(Readladder.name) / spread(Tantivy.name)),
        figures(spread(Whoosh.name) / spread(Readladder.name, shared)) + f" ({shared})",
    ]
    return f"| {kind} | {' | '.join(cells)} |"


def compare(data, work, pages, count, clock):
    domain = built(data, work, pages)
    source = corpus.write_jsonl(data, pages, work / f"pages-{pages}.jsonl")
    engines = [Readladder(domain)]
    engines += [peer(source, work / f"{peer.name.lower()}-{pages}") for peer in PEERS]
    queries = Queries(data, domain)

    for kind in KINDS:
        warm_up = queries.take(kind, min(WARM_UP, count))
        timings(engines, "whole", warm_up, clock, timeout=1)
    gc.freeze()  # No engine should pay for collecting the others' objects.

    print(f"\n{pages:,} pages; median / 95th percentile of {count} queries, in milliseconds\n")
    print(
        "| Queries | readladder | tantivy | Whoosh "
        "| readladder ÷ tantivy | Whoosh ÷ readladder (queries) |\n|---|" + "--:|" * 5
    )
    for kind in KINDS:
        print(line(kind, timings(engines, "whole", queries.take(kind, count), clock)), flush=True)


def options(description):
    """The command line's arguments, and the clock that they choose."""
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--pages", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--queries", type=int, default=240, help="for each line of the table")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    arguments = parser.parse_args()
    return arguments, time.process_time if arguments.cpu else time.perf_counter


def main():
    arguments, clock = options(__doc__)
    for pages in arguments.pages:
        compare(arguments.data, arguments.work, pages, arguments.queries, clock)


if __name__ == "__main__":
    main()
