"""How right the concepts to learn first are, and what concepts cost a build and a reader.

python -m benchmarks.concepts DATA [--only prerequisites|cost] [--pages 100000] [--concepts 25000]
"""

import argparse
import csv
import re
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

from benchmarks import corpus
from benchmarks.iteration import generate, mentions_of
from readladder.app.domain.home import Home
from readladder.core.concept import Concept
from readladder.core.settings import IndexSettings, Settings
from readladder.core.tasks import Inline
from readladder.crawler.formats.jsonl import page_of
from readladder.indexer.concepts.keyphrases.extraction import key_phrases
from readladder.ranker.answers.prerequisites import Routes
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.ranker.graph.layout import write_graph
from readladder.ranker.graph.neighbours import related
from readladder.ranker.levels.methods import levels_by
from tests.support.builds import catalog_of
from tests.support.commands import add

CONCEPTS_A_PAGE = 50


def prerequisites(data, scratch):
    """The suggestions for AL-CPL's concepts on three pages or more, against its pairs."""
    settings = Settings(index=IndexSettings(sentence_model="none"))
    home = Home(scratch / "home", settings, executor=Inline())
    print("| Subject | Method | Suggested | Known prerequisites | The wrong way round |")
    print("|---|---|---|---|---|")
    for subject in "geometry", "precalculus":
        with (data / "prerequisites" / f"{subject}.csv").open(encoding="utf-8") as file:
            rows = [[re.sub(r"_\(.*\)", "", name) for name in row] for row in csv.reader(file)]
        rows = np.char.replace(np.char.lower(rows), "_", " ")
        (scratch / "names.txt").write_text("\n".join(np.unique(rows)), encoding="utf-8")
        add(home, subject, [data / "domains" / "math.jsonl"], scratch / "names.txt")
        build = home.build(subject)
        known = {tuple(map(build.lookups.matcher.find, row)) for row in rows.tolist()}
        asked = np.flatnonzero(build.graph.page_counts >= 3).tolist()
        for method, source in (related, build.graph), (Routes.learn_first, Routes(build)):
            found = [(each, first) for each in asked for first in method(source, each, 6)]
            right, wrong = (np.mean([pair[::way] in known for pair in found]) for way in (1, -1))
            print(f"| {subject} | {method.__name__} | {len(found)} | {right:.2f} | {wrong:.2f} |")


def report(name, action, arguments=(None,)):
    began = time.process_time()
    for argument in arguments:
        action(argument)
    milliseconds = (time.process_time() - began) / len(arguments) * 1000
    tracemalloc.start()
    action(arguments[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"| {name} | {milliseconds:,.1f} | {peak / 1e6:.0f} |", flush=True)


def cost(data, scratch, pages, concept_count):
    print("| Step | Mean CPU ms | Peak MB allocated |\n|---|---|---|")
    key_phrases([], "en")  # loads the word list
    for size in 10, pages // 10, pages:
        rows = corpus.rows(data, size)
        catalog = catalog_of(scratch / f"catalog-{size}", (page_of(row, "") for row in rows))
        report(f"Key phrases of {size:,} pages", lambda each: key_phrases(each, "en"), [catalog])

    concepts = [Concept(f"concept {number}") for number in range(concept_count)]
    for size in pages // 10, pages:
        generate(scratch / "generated", size, size * CONCEPTS_A_PAGE, concept_count)
        mentions, arrays = mentions_of(scratch / "generated", concept_count)
        levels = levels_by("default", arrays["language"], mentions, concepts, "en")
        given = scratch / "graph", concepts, mentions, levels
        report(f"Write the graph of {size:,} pages", lambda each: write_graph(*each), [given])

    graph = ConceptGraph.open(scratch / "graph", levels)
    some = np.linspace(0, concept_count - 1, 100, dtype=int).tolist()
    report("Filter, sort and list 100 concepts", lambda n: graph.summaries(str(n), limit=100), some)
    report("One concept's related concepts", lambda number: related(graph, number), some)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--only", choices=("prerequisites", "cost"))
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--concepts", type=int, default=25_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.only != "cost":
            prerequisites(arguments.data, Path(scratch))
            print()
        if arguments.only != "prerequisites":
            cost(arguments.data, Path(scratch), arguments.pages, arguments.concepts)


if __name__ == "__main__":
    main()
