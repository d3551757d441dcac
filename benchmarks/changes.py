"""What a small change costs beside a whole rebuild by words, in a running process on one core.

python -m benchmarks.changes DATA --work FOLDER [--pages 2000 20000] [--listed]
"""

import argparse
import shutil
import time
from pathlib import Path
from statistics import median

from benchmarks import corpus
from readladder.app.commands.correcting import HidePage, PinPage
from readladder.app.domain.home import Home
from readladder.core.settings import IndexSettings, Settings
from readladder.core.tasks import Inline
from readladder.core.workers import collect_seldom
from tests.support.commands import add, correct, rebuild, refresh

RUNS = 3


def timed(change, *arguments):
    """Seconds by the clock, and of the processor."""
    clock, processor = time.perf_counter(), time.process_time()
    change(*arguments)
    return time.perf_counter() - clock, time.process_time() - processor


def measure(data, work, pages, concepts):
    shutil.rmtree(work / "changes", ignore_errors=True)
    settings = Settings(index=IndexSettings(sentence_model="none"))
    home = Home(work / "changes", settings, executor=Inline())
    source = corpus.write_jsonl(data, pages, work / f"pages-{pages}.jsonl")
    more = corpus.rows(data, RUNS, pages)
    changes = {
        "One pin": lambda n: correct(home, "d", [PinPage(f"page-{n}", 3)]),
        "A refresh that finds no change": lambda n: refresh(home, "d"),
        "One more page": lambda n: add(home, "d", [next(more)]),
        "One hide, with its build": lambda n: correct(home, "d", [HidePage(f"page-{RUNS + n}")]),
    }
    rows = {"The first `add`": timed(add, home, "d", [source], concepts)}
    rows["A whole rebuild"] = whole = timed(rebuild, home, "d")
    for name, change in changes.items():
        served = home.domain("d").current()
        times = [timed(change, n) for n in range(RUNS)]
        kept = ", and no new build" * (home.domain("d").current() == served)
        rows[name + kept] = tuple(map(median, zip(*times, strict=True)))
    for name, times in rows.items():
        cells = (f"{x:.2f} s, {x / of:.1%}" for x, of in zip(times, whole, strict=True))
        print(f"| {pages:,} | {name} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--pages", type=int, nargs="+", default=[2000, 20_000])
    parser.add_argument("--listed", action="store_true", help="give a list of concepts")
    options = parser.parse_args()
    collect_seldom()  # as the command line and the jobs do
    work = options.work.absolute()
    concepts = (
        corpus.write_concepts(options.data, work / "concepts.txt") if options.listed else None
    )
    print("| Pages | Change | By the clock | Of the processor |\n|--:|---|--:|--:|")
    for pages in options.pages:
        measure(options.data, work, pages, concepts)


if __name__ == "__main__":
    main()
