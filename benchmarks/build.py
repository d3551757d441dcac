"""Build time, memory and start-up, of whole `readladder` processes.

    python -m benchmarks.build DATA --work FOLDER

FOLDER keeps the corpora, and the domains that `benchmarks.search` then uses.
"""

import argparse
import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import numpy as np

import readladder
from benchmarks import corpus
from benchmarks.build_runs import run, running
from benchmarks.search_queries import KINDS, Queries
from readladder.app.domain.home import Home
from tests.support.services import free_port

PROGRAM = ["-m", "readladder"]
ROWS = ("growth", "adding", "serving", "start")


def line(measure, ours, beside, result, target):
    print(f"| {measure} | {ours} | {beside} | {result} | {target} |", flush=True)


class Bench:
    def __init__(self, data, work, pages):
        self.data, self.work, self.pages = data, work, pages
        self.concepts = corpus.write_concepts(data, work / "concepts.txt")
        self.builds = {}

    def source(self, pages):
        return corpus.write_jsonl(self.data, pages, self.work / f"pages-{pages}.jsonl")

    def add(self, name, source, folder=None):
        """A full build."""
        shutil.rmtree(Home(folder or self.work / "home").place(name).path, ignore_errors=True)
        arguments = [*PROGRAM, "add", name, source, "--concepts", self.concepts]
        return run(arguments, self.work, folder, watch=True)

    def built(self, pages):
        if pages not in self.builds:
            self.builds[pages] = self.add(f"pages-{pages}", self.source(pages))
        return self.builds[pages]

    def warm_up(self):
        """Compile the bytecode."""
        with TemporaryDirectory(dir=self.work) as scratch:
            pages = corpus.write_html(self.data, 20, Path(scratch, "pages"))
            self.add("warm", pages, Path(scratch))

    def growth(self):
        pages = 10 * self.pages
        small, large = self.built(self.pages), self.built(pages)
        ratio = f"{large.seconds / small.seconds:.1f} times"
        line(f"Build from {pages:,} rows", large, f"{self.pages:,}: {small}", ratio, "12")
        line("Its peak memory, with the workers'", "", "", f"{large.megabytes:,.0f} MB", "3,000")

    def adding(self):
        name, count, full = f"pages-{self.pages}", self.pages // 100, self.built(self.pages)
        more = corpus.write_jsonl(self.data, count, self.work / f"more-{count}.jsonl", self.pages)
        with TemporaryDirectory(dir=self.work) as scratch:
            home = Home(Path(scratch))
            shutil.copytree(self.work / "home" / "domains" / name, home.place(name).path)
            shutil.copy(self.work / "home" / "seal.key", scratch)
            added = run([*PROGRAM, "add", name, more], self.work, home.folder)
            levels = home.build(name).levels.level.copy()
            run([*PROGRAM, "rebuild", name], self.work, home.folder)
            same = np.array_equal(levels, home.build(name).levels.level, equal_nan=True)
        result = f"{added.seconds / full.seconds:.1%}; {'the same' if same else 'OTHER'} levels"
        line(f"Adding {count:,} pages to {self.pages:,}", added, f"full: {full}", result, "15%")

    def serving(self):
        name, port = f"pages-{10 * self.pages}", free_port()
        queries = Queries(self.data, readladder.open(name, data=self.work / "home"))
        asked = [query for kind in KINDS for query in queries.take(kind, self.pages // 12)]
        serve = [*PROGRAM, "serve", "--port", port, "--no-browser"]
        with (
            running(serve, self.work, watch=True) as (server, usage),
            httpx.Client(base_url=f"http://127.0.0.1:{port}/api", trust_env=False) as client,
        ):
            _wait_for(client, server)
            for text, level in asked:
                reply = client.get(f"/domains/{name}/search", params={"q": text, "level": level})
                reply.raise_for_status()
            server.terminate()
        measure = f"Peak memory to serve {len(asked):,} searches of {10 * self.pages:,} pages"
        line(measure, "", "", f"{usage.megabytes:,.0f} MB", "900")

    def start(self):
        for pages in (self.pages, 10 * self.pages):
            search = [*PROGRAM, "search", f"pages-{pages}", "prime number", "--level", "3"]
            programs = search, ["-c", "import numpy"]
            runs = [[run(each, self.work).seconds for each in programs] for _ in range(21)]
            ours, peer = map(median, zip(*runs, strict=True))
            measure, ratio = f"`readladder search`, {pages:,} pages", f"{ours / peer:.2f} times"
            line(measure, f"{ours:.3f} s", f"`import numpy`: {peer:.3f} s", ratio, "6")


def _wait_for(client, server):
    while server.poll() is None:
        try:
            client.get("/domains")
            return
        except httpx.ConnectError:
            time.sleep(0.2)
    raise SystemExit("The server did not start: see last.log in the work folder.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--pages", type=int, default=10_000, help="of the smaller corpus")
    parser.add_argument(
        "--rows", nargs="+", choices=ROWS, default=ROWS, help="the last two need growth's domains"
    )
    arguments = parser.parse_args()
    bench = Bench(arguments.data, arguments.work.absolute(), arguments.pages)
    bench.warm_up()
    print("| Measure | readladder | Beside | Result | At most |\n|---|--:|--:|--:|--:|")
    for row in arguments.rows:
        getattr(bench, row)()


if __name__ == "__main__":
    main()
