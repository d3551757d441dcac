"""A first `readladder add` by words, against the same in a checkout of another release.

    python -m benchmarks.first_build DATA OTHER --work FOLDER [--pages 2000 20000] [--listed]

The two run side by side, so that whatever else the machine does slows both alike. The times are the
processor's, of the command and its workers together. It needs Linux or macOS.
"""

import argparse
import compileall
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpus

HERE = Path(__file__).parents[1]
SOURCE = ("crawler", "indexer", "ranker", "readladder")


def started(checkout, arguments, folder):
    own = {"PYTHONPATH": checkout, "READLADDER_DATA": folder, "READLADDER_SENTENCE_MODEL": "none"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "readladder", "add", "d", *arguments],
        env=os.environ | own, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
    )  # fmt: skip


def seconds(process):
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"It failed: {' '.join(map(str, process.args))}")
    return used.ru_utime + used.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("other", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--pages", type=int, nargs="+", default=[2000, 20_000])
    parser.add_argument("--listed", action="store_true", help="give a list of concepts")
    options = parser.parse_args()
    work, checkouts = options.work.absolute(), (HERE, options.other.absolute())
    for folder in (checkout / name for checkout in checkouts for name in SOURCE):
        compileall.compile_dir(folder, quiet=1)
    listed = ["--concepts", corpus.write_concepts(options.data, work / "concepts.txt")]
    print("| Pages | This checkout | The other | Ratio |\n|--:|--:|--:|--:|")
    for pages in options.pages:
        source = corpus.write_jsonl(options.data, pages, work / f"pages-{pages}.jsonl")
        arguments = [source, *listed * options.listed]
        with TemporaryDirectory(dir=work) as one, TemporaryDirectory(dir=work) as two:
            runs = [*map(started, checkouts, [arguments] * 2, (one, two))]
            ours, other = map(seconds, runs)
        print(f"| {pages:,} | {ours:.1f} s | {other:.1f} s | {ours / other:.2f} |", flush=True)


if __name__ == "__main__":
    main()
