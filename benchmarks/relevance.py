"""nDCG@10 with no level, and good pages for readers' queries, through the real build and search.

python -m benchmarks.relevance DATA --work FOLDER

FOLDER keeps the domains, and so their vectors, for the next run.
"""

import argparse
import csv
import math
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks.corpus import read_rows
from benchmarks.search import BY_WORDS
from readladder.app.adding import add
from readladder.app.domain.home import Home
from readladder.app.python.api import Domain

SETS = [
    ("LiveQA, as written", "liveqa", "queries"),
    ("LiveQA, summarised", "liveqa", "queries-summarised"),
    ("Cranfield", "cranfield", "queries"),
    ("SciFact", "scifact", "queries"),
    ("SweFAQ", "swefaq", "queries"),
]


def judged_queries(folder, name):
    """Each query that has a relevant page, with the gain of each relevant page."""
    gains = defaultdict(dict)
    for line in (folder / "qrels.tsv").read_text().splitlines()[1:]:
        query, page, gain = line.split("\t")
        gains[query][page] = int(gain)
    queries = read_rows(folder / f"{name}.jsonl")
    return [(row["text"], gains[row["_id"]]) for row in queries if any(gains[row["_id"]].values())]


def ndcg(ids, gains):
    def discounted(values):
        return sum(gain / math.log2(place + 2) for place, gain in enumerate(values[:10]))

    ideal = discounted(sorted(gains.values(), reverse=True))
    return discounted([gains.get(each, 0) for each in ids]) / ideal


def mean_ndcg(domain, queries):
    return fmean(ndcg([hit.id for hit in domain.search(q).hits], gains) for q, gains in queries)


def has_good_page(home, row):
    hits = Domain(home, row["corpus"]).search(row["query"], float(row["level"]), 3).hits
    return any(re.search(row["good_title"], hit.title, re.IGNORECASE) for hit in hits)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    arguments = parser.parse_args()
    data, homes = arguments.data, [Home(arguments.work), Home(arguments.work, BY_WORDS)]

    def build(name, source):
        if name not in homes[0].names():
            add(homes[0], name, [source], language="sv" if name == "swefaq" else "en")

    print("| Collection | Queries | Words and meaning | Words alone |\n|---|--:|--:|--:|")
    for title, name, file in SETS:
        build(name, data / "relevance" / name / "corpus.jsonl")
        queries = judged_queries(data / "relevance" / name, file)
        scores = (f"{mean_ndcg(Domain(home, name), queries):.3f}" for home in homes)
        print(f"| {title} | {len(queries)} | {' | '.join(scores)} |", flush=True)
    lines = (data / "field" / "queries.tsv").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t"))
    for row in rows:
        build(row["corpus"], data / "field" / f"{row['corpus']}.jsonl")
    good = (str(sum(has_good_page(home, row) for row in rows)) for home in homes)
    print(f"| Field: a good page in the top three | {len(rows)} | {' | '.join(good)} |")


if __name__ == "__main__":
    main()
