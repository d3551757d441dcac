"""Search a running server while its domain is rebuilt again and again, and watch it for leaks.

    python -m benchmarks.soak [--searches 100000] [--rebuilds 20]

The domain is the sample. Each query has a new word, so a cache without a bound would show. The
bounded caches of words are filled first, with as many new words again.
"""

import argparse
import http.client
import json
import os
import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import psutil

from readladder.app.demo import build_demo
from readladder.app.domain.home import Home
from readladder.core.tasks import Inline
from tests.support.commands import rebuild
from tests.support.services import free_port, running


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--searches", type=int, default=100_000)
    parser.add_argument("--rebuilds", type=int, default=20)
    options = parser.parse_args()
    chance, port = random.Random(1), free_port()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(1) as builder:
        home = Home(Path(scratch), executor=Inline())
        name = build_demo(home)
        words = sorted({word for page in home.build(name).catalog for word in page.text.split()})
        command = [sys.executable, "-m", "readladder", "serve", "--port", str(port), "--no-browser"]
        environment = {**os.environ, "READLADDER_DATA": scratch}
        with running(command, port, home.folder / "log", env=environment) as server:
            process = psutil.Process(server.pid)
            connection = http.client.HTTPConnection("127.0.0.1", port)
            print(
                "| Searches | Rebuilds | Memory, MB | Open files | Mapped files | Builds on disk |"
            )
            print("|---|---|---|---|---|---|")
            for turn in range(options.searches // 100):
                search(connection, name, " ".join(f"w{turn}n{n}" for n in range(100)), 1)
            searches = 0
            for rebuilds in range(1, options.rebuilds + 1):
                building = builder.submit(rebuild, home, name)
                while searches < options.searches * rebuilds // options.rebuilds:
                    searches += 1
                    query = f"{' '.join(chance.sample(words, 2))} -x{searches}"
                    search(connection, name, query, chance.uniform(1, 7))
                building.result()
                search(connection, name, "number", 1)
                memory = process.memory_info().rss / 1e6
                mapped = sum(scratch in each.path for each in process.memory_maps())
                builds = len(list(home.domain(name).builds.iterdir()))
                print(
                    f"| {searches:,} | {rebuilds} | {memory:.1f} | {process.num_fds()} "
                    f"| {mapped} | {builds} |",
                    flush=True,
                )


def search(connection: http.client.HTTPConnection, name: str, query: str, level: float) -> None:
    connection.request(
        "GET", f"/api/domains/{name}/search?{urlencode({'q': query, 'level': level})}"
    )
    reply = connection.getresponse()
    body = reply.read()
    assert reply.status == 200 and "hits" in json.loads(body), body


if __name__ == "__main__":
    main()
