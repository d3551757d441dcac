"""What the concept graph costs a build and a reader, on a generated graph.

python -m benchmarks.concepts [--pages 100000] [--edges 5000000] [--concepts 25000]
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.iteration import generate, mentions_of
from crawler.concept import Concept
from ranker.concepts.graph import ConceptGraph
from ranker.concepts.layout import write_graph
from ranker.concepts.neighbours import learn_first, path_to, related
from ranker.levels.methods import levels_by


def report(name, action, arguments=(None,)):
    began = time.process_time()
    for argument in arguments:
        action(argument)
    print(f"| {name} | {(time.process_time() - began) / len(arguments) * 1000:.3g} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--edges", type=int, default=5_000_000)
    parser.add_argument("--concepts", type=int, default=25_000)
    size = parser.parse_args()
    concepts = [Concept(f"concept {number}") for number in range(size.concepts)]
    some = np.linspace(0, min(size.concepts, size.pages) - 1, 100, dtype=int).tolist()
    with tempfile.TemporaryDirectory() as scratch:
        generated, folder = Path(scratch, "generated"), Path(scratch, "graph")
        generate(generated, size.pages, size.edges, size.concepts)
        mentions, arrays = mentions_of(generated, size.concepts)
        levels = levels_by("default", arrays["language"], mentions, concepts, "en")
        print("| Step | Mean CPU ms |\n|---|---|")
        report("Write the graph", lambda _: write_graph(folder, concepts, mentions, levels))
        report("Open it", lambda _: ConceptGraph.open(folder, levels))
        graph = ConceptGraph.open(folder, levels)
        report("Filter, sort and list 100", lambda n: graph.summaries(str(n), limit=100), some)
        report("A page's hardest concepts", graph.hardest, some)
        report(
            "Related, learn first and path",
            lambda number: [each(graph, number) for each in (related, learn_first, path_to)],
            some,
        )


if __name__ == "__main__":
    main()
