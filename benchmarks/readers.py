"""A class searches a domain beside a greedy client or a rebuild: how much slower is it?

    python -m benchmarks.readers DATA [--pages 10000] [--readers 30] [--pause 1] [--seconds 30]

Each reader asks a real server for the whole search page, with a random concept and level, waits
`pause` seconds on average, and asks again. A rebuild's phase lasts until the new build is served.
The server may open 1,024 files. `benchmarks.greedy` says what the greedy client does.

With --questions, the class asks WikiQA's questions instead, first without cards and then with them.
"""

import argparse
import http.client
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

import readladder
from benchmarks.corpus import read_rows, write_concepts, write_jsonl
from readladder.app.domain.home import Home
from readladder.webui.server import operator_token
from tests.support.commands import add
from tests.support.services import free_port, running

DOMAIN = "class"
PROGRAM = [sys.executable, "-m", "readladder"]
GREEDY = [sys.executable, "-m", "benchmarks.greedy"]
FEW_FILES = ["sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--pages", type=int, default=10_000)
    parser.add_argument("--readers", type=int, default=30)
    parser.add_argument("--pause", type=float, default=1.0)
    parser.add_argument("--seconds", type=float, default=30, help="of a phase with no build")
    parser.add_argument("--no-rebuilds", action="store_true", help="leave out those two phases")
    parser.add_argument("--questions", action="store_true", help="measure what cards cost")
    options = parser.parse_args()
    (with_cards if options.questions else with_other_work)(options)


def with_other_work(options):
    with tempfile.TemporaryDirectory() as scratch:
        home, port = Home(Path(scratch)), free_port()
        pages = write_jsonl(options.data, options.pages, home.folder / "pages.jsonl")
        add(home, DOMAIN, [pages], write_concepts(options.data, home.folder / "concepts.txt"))
        common = home.build(DOMAIN).graph.summaries(sort="pages", limit=2000).concepts
        queries = [concept.concept for concept in common]
        token, environment = operator_token(home), {**os.environ, "READLADDER_DATA": scratch}
        phases = {
            "No build": lambda: time.sleep(options.seconds),
            "A greedy client": lambda: subprocess.run(
                [*GREEDY, str(port), DOMAIN, str(options.seconds), *queries[:10]], check=True
            ),
        }
        rebuilds = {
            "A rebuild started on the web": lambda: rebuild_as_a_job(port, token),
            "`readladder rebuild`": lambda: subprocess.run(
                [*PROGRAM, "rebuild", DOMAIN], env=environment, check=True, capture_output=True
            ),
        }
        phases |= {} if options.no_rebuilds else rebuilds
        with serving(home, port, environment, queries, options):
            report(
                (name, during(work, port, queries, options, name)) for name, work in phases.items()
            )
        print(f"The server logged {(home.folder / 'log').stat().st_size:,} bytes.")


def with_cards(options):
    folder = options.data / "answers" / "wikiqa"
    questions = [row["text"] for row in read_rows(folder / "queries.jsonl")]
    with tempfile.TemporaryDirectory() as scratch:
        home, port, cards = Home(Path(scratch)), free_port(), []
        readladder.add(DOMAIN, folder / "corpus.jsonl", data=scratch)

        def ask_for_card(search):
            start = time.perf_counter()
            ask(port, "GET", f"/d/{DOMAIN}/answer?{search}")
            cards.append(time.perf_counter() - start)

        with serving(home, port, {**os.environ, "READLADDER_DATA": scratch}, questions, options):
            ask(port, "GET", f"/d/{DOMAIN}/answer?{urlencode({'q': questions[0]})}")
            wait = partial(time.sleep, options.seconds)
            report(
                (name, during(wait, port, questions, options, name, then))
                for name, then in (("No cards", None), ("Cards", ask_for_card))
            )
        print("A card took {:.0f} / {:.0f} ms.".format(*np.percentile(cards, [50, 95]) * 1000))


@contextmanager
def serving(home, port, environment, queries, options):
    command = [*FEW_FILES, *PROGRAM, "serve", "--port", str(port), "--no-browser"]
    with running(command, port, home.folder / "log", env=environment):
        during(lambda: time.sleep(3), port, queries, options, "warming up")
        yield


def report(phases):
    print("| While | Searches | Errors | Median, ms | 95th percentile, ms | Ratio |")
    print("|---|---|---|---|---|---|")
    quiet = None
    for name, (seconds, errors) in phases:
        median, slow = np.percentile(seconds, [50, 95]) * 1000
        quiet = quiet or slow
        print(
            f"| {name} | {len(seconds):,} | {errors} | {median:.1f} | {slow:.1f} "
            f"| {slow / quiet:.1f} |"
        )


def during(work, port, queries, options, seed, then=None):
    """How long each search took while the work ran, and how many failed."""
    over = threading.Event()

    def read(number):
        chance, replies = random.Random(f"{seed} {number}"), []
        while not over.wait(chance.uniform(0, 2 * options.pause)):
            search = urlencode({"q": chance.choice(queries), "level": chance.randint(1, 7)})
            start = time.perf_counter()
            try:
                status, _ = ask(port, "GET", f"/d/{DOMAIN}?{search}")
            except (OSError, http.client.HTTPException):
                status = None
            replies.append((time.perf_counter() - start, status))
            if then:
                then(search)
        return replies

    with ThreadPoolExecutor(options.readers) as readers:
        running_readers = readers.map(read, range(options.readers))
        try:
            work()
        finally:
            over.set()
        replies = [reply for reader in running_readers for reply in reader]
    return [seconds for seconds, _ in replies], sum(status != 200 for _, status in replies)


def rebuild_as_a_job(port, token):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    path, order = f"/api/domains/{DOMAIN}/changes", json.dumps({"action": "rebuild"})
    job = json.loads(ask(port, "POST", path, order, headers)[1])
    while job["state"] == "running":
        time.sleep(0.7)  # As often as the job's page looks.
        job = json.loads(ask(port, "GET", f"/api/jobs/{job['id']}", None, headers)[1])
    assert job["state"] == "done", job


def ask(port, *request):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(*request)
        reply = connection.getresponse()
        return reply.status, reply.read()


if __name__ == "__main__":
    main()
