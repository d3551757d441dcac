"""CPU time and peak memory of the iterations, on a generated graph and on one a tenth the size.

python -m benchmarks.iteration [--pages 1000000] [--edges 25000000] [--concepts 25000]
"""

import argparse
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy import sparse

from readladder.core.arrays import map_arrays, save_arrays
from readladder.core.concept import Concept
from readladder.indexer.concepts.mentions import Mentions
from readladder.ranker.levels.iteration import ic, ics
from readladder.ranker.levels.methods import levels_by

METHODS = ("ic", "ics", "default")


def generate(folder, pages, edges, concepts):
    """Each page draws its concepts from those at or below its level, the easy ones most often."""
    random, each = np.random.default_rng(0), edges // pages
    truth = random.uniform(1, 7, pages)
    reach = (concepts - each) * np.minimum(1, (truth + random.normal(0, 0.5, pages).clip(-1)) / 7)
    drawn = np.sort((random.random((pages, each), np.float32) ** 2 * reach[:, None]).astype("i4"))
    drawn += np.arange(each, dtype=np.int32)  # so that no page draws a concept twice
    noisy = truth + random.normal(0, 1, pages)
    arrays = {
        "indices": drawn.ravel(),
        "counts": random.geometric(0.5, drawn.size).astype(np.int32),
        "bounds": np.arange(pages + 1, dtype=np.int32) * each,
        "language": (1 + 6 / (1 + np.exp(-(noisy - 4) / 1.5))).astype(np.float32),
        "flesch": 95 - 10 * noisy,
    }
    save_arrays(folder, arrays)


def mentions_of(folder, concepts):
    arrays = {name: np.array(array) for name, array in map_arrays(folder).items()}
    shape = len(arrays["language"]), concepts
    counts = sparse.csr_array((arrays["counts"], arrays["indices"], arrays["bounds"]), shape)
    none = sparse.csr_array(shape, dtype=np.int32)
    return Mentions(counts, none, none, np.ones(concepts, bool)), arrays


def run(method, folder, concepts):
    """CPU seconds, the whole process's peak in GB, and the rounds where they vary."""
    mentions, arrays = mentions_of(folder, concepts)
    names = [Concept(f"concept {number}") for number in range(concepts)]

    def once():
        began = time.process_time()
        if method == "default":
            levels_by(method, arrays["language"], mentions, names, "en")
            rounds = "–"
        else:
            rounds = {"ic": ic, "ics": ics}[method](mentions.counts, arrays["flesch"]).rounds
        return time.process_time() - began, rounds

    seconds, rounds = min(once(), once())  # the first pays for imports and word lists
    return seconds, peak_bytes() / 1e9, rounds


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def alone(function, *arguments):
    """In a new process, so that the peak is the function's own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=1_000_000)
    parser.add_argument("--edges", type=int, default=25_000_000)
    parser.add_argument("--concepts", type=int, default=25_000)
    size = parser.parse_args()
    print(f"{size.pages:,} pages, {size.edges:,} edges, {size.concepts:,} concepts\n")
    print("| Method | CPU s | CPU s, a tenth the size | Ratio | Rounds, whole / tenth | Peak GB |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        whole, tenth = Path(scratch, "whole"), Path(scratch, "tenth")
        alone(generate, whole, size.pages, size.edges, size.concepts)
        alone(generate, tenth, size.pages // 10, size.edges // 10, size.concepts)
        for method in METHODS:
            seconds, peak, rounds = alone(run, method, whole, size.concepts)
            small, _, small_rounds = alone(run, method, tenth, size.concepts)
            print(
                f"| {method} | {seconds:.2f} | {small:.2f} | {seconds / small:.1f} "
                f"| {rounds} / {small_rounds} | {peak:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
