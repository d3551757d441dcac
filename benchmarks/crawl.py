"""How close a crawl comes to the rate that politeness allows, and whether it ever exceeds it.

The hosts are loopback addresses (so this needs Linux), served by another process. The crawl is
the real one, with its workers, its store and its early builds.
"""

import argparse
import json
import multiprocessing
import random
import tempfile
from contextlib import ExitStack
from html import escape
from itertools import pairwise
from pathlib import Path

from readladder.app.crawl.crawling import fetch_urls
from readladder.app.domain.home import Home
from readladder.app.storage.writer import writing
from readladder.core.settings import CrawlSettings, Settings
from tests.support.services.site import Answer, serving


def serve(pipe, arguments):
    rows = (arguments.data / "domains" / "math.jsonl").read_text(encoding="utf-8").splitlines()
    chosen = iter(random.Random(1).sample(rows, arguments.hosts * arguments.pages))
    with ExitStack() as stack:
        sites = []
        for host in range(arguments.hosts):
            routes = {f"/{page}": html(json.loads(next(chosen))) for page in range(arguments.pages)}
            routes["/robots.txt"] = "User-agent: *\nDisallow: /private"
            answers = {path: Answer(body, after=arguments.latency) for path, body in routes.items()}
            sites.append(stack.enter_context(serving(answers, f"127.0.1.{host + 1}")))
        pipe.send([site.url for site in sites])
        pipe.recv()
        pipe.send([[(asked.began, asked.ended) for asked in site.log] for site in sites])


def html(row):
    paragraphs = "".join(f"<p>{escape(text)}</p>" for text in row["text"].split("\n\n"))
    return f"<html><title>{escape(row['title'])}</title><article>{paragraphs}</article></html>"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--hosts", type=int, default=20)
    parser.add_argument("--pages", type=int, default=100, help="on each host")
    parser.add_argument("--latency", type=float, default=0.1, help="of each reply, in seconds")
    parser.add_argument("--delay", type=float, default=CrawlSettings().delay)
    arguments = parser.parse_args()

    pipe, far_end = multiprocessing.Pipe()
    server = multiprocessing.Process(target=serve, args=[far_end, arguments], daemon=True)
    server.start()
    urls = [f"{site}/{page}" for site in pipe.recv() for page in range(arguments.pages)]
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder), Settings(crawl=CrawlSettings(delay=arguments.delay)))
        with writing(home, "crawl", create=True) as writer:
            fetch_urls(writer, urls)
            pages = writer.store.page_count()
    pipe.send("done")
    logs = pipe.recv()

    period = arguments.latency + arguments.delay
    starts = [began for log in logs for began, _ in log]
    rate = (len(starts) - len(logs)) / (max(starts) - min(starts))
    busiest = max((len(log) - 1) / (log[-1][0] - log[0][0]) for log in logs)
    pause = min(began - ended for log in logs for (_, ended), (began, _) in pairwise(log))
    allowed = len(logs) / period
    print("| Measure | Politeness allows | Measured |\n|---|---|---|")
    print(f"| Requests a second, all hosts | {allowed:.1f} | {rate:.1f} ({rate / allowed:.0%}) |")
    print(f"| Requests a second, busiest host | {1 / period:.2f} | {busiest:.2f} |")
    print(f"| Shortest pause on any host | {arguments.delay:.3f} s | {pause:.3f} s |")
    print(f"\n{len(starts):,} requests to {len(logs)} hosts; {pages:,} pages stored.")


if __name__ == "__main__":
    main()
