"""How right Easier, a concept's best pages and its definitions are.

    python -m benchmarks.explanations DATA --work FOLDER [--only easier|concepts] [--words]

The domains stay in the folder, so that a second run encodes nothing. A sample of definitions is
written there too, to be judged by reading.
"""

import argparse
import json
import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import mean
from zlib import crc32

from readladder.app.adding import add
from readladder.app.domain.home import Home
from readladder.core.page import page_key
from readladder.core.settings import Settings
from readladder.core.tasks import Inline
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.search.engine import same_topic
from readladder.text.words import name_key

PAIRS = {"wikipedia": "graded/encyclopedia-pairs", "cochrane": "domains/medicine-pairs"}
COMMON = 10  # pages
SAMPLE = 50  # definitions of each subject


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def easier(data, home):
    """Half of the plain twins are left out. Levels are the build's own, not the labels."""
    print("| Pairs | Hard pages | Finds the twin | Says none without it |\n|---|--:|--:|--:|")
    for name, path in PAIRS.items():
        rows = rows_of(data / f"{path}.jsonl")
        rows = [row for row in rows if row["level"] or crc32(row["pair"].encode()) % 2]
        add(home, name, [{key: row[key] for key in ("id", "title", "text")} for row in rows])
        build, twins = home.build(name), {r["pair"]: r["id"] for r in rows if not r["level"]}
        right = defaultdict(list)
        for row in rows:
            if row["level"] and build.catalog.number(key := page_key(row["id"])) is not None:
                found, twin = same_topic(build, key, harder=False), twins.get(row["pair"])
                right[bool(twin)].append((found and found.id) == twin)
        count = len(right[True] + right[False])
        print(f"| {name} | {count} | {mean(right[True]):.2f} | {mean(right[False]):.2f} |")


def concepts(data, home):
    """The listed concepts on ten or more pages that an author has marked as a term."""
    print("| Subject | Concepts | Best pages hold the author's | Best pages | With a definition |")
    print("|---|--:|--:|--:|--:|")
    for name in "biology", "math":
        add(home, name, [data / "domains" / f"{name}.jsonl"], data / "concepts" / f"{name}.txt")
        build, marked = home.build(name), defaultdict(set)
        for row in rows_of(data / "definitions" / f"{name}.jsonl"):
            marked[name_key(row["concept"], "en")].add(row["page"])
        common = (build.graph.distinct & (build.graph.page_counts >= COMMON)).nonzero()[0]
        names = (build.graph.summary(number).concept for number in common.tolist())
        details = [concept_detail(build, each) for each in names if name_key(each, "en") in marked]
        best = {each.concept: {page.id for page in each.best_pages if page} for each in details}
        held = mean(bool(pages & marked[name_key(each, "en")]) for each, pages in best.items())
        shown, defined = mean(map(len, best.values())), mean(any(d.definitions) for d in details)
        print(f"| {name} | {len(details)} | {held:.2f} | {shown:.1f} | {defined:.2f} |")
        lines = [f"{d.concept}\t{one.sentence}\n" for d in details for one in d.definitions if one]
        sample = random.Random(1).sample(lines, SAMPLE)
        (home.folder / f"{name}-definitions.tsv").write_text("".join(sample), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--work", type=Path, required=True, help="where the domains are kept")
    parser.add_argument("--only", choices=("easier", "concepts"))
    parser.add_argument("--words", action="store_true", help="without the sentence model")
    arguments, settings = parser.parse_args(), Settings()
    if arguments.words:
        settings = replace(settings, index=replace(settings.index, sentence_model="none"))
    home = Home(arguments.work.absolute(), settings, executor=Inline())
    for measure in easier, concepts:
        if arguments.only in (None, measure.__name__):
            measure(arguments.data, home)


if __name__ == "__main__":
    main()
