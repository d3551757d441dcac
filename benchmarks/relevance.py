"""nDCG@10 with no level, on SciFact and SweFAQ, through the real build and the public search.

python -m benchmarks.relevance DATA
"""

import argparse
import math
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.corpus import read_rows
from readladder.app.adding import add
from readladder.app.api import Domain
from readladder.app.domain.home import Home

SETS = {"scifact": ("SciFact", "en", 0.68), "swefaq": ("SweFAQ", "sv", 0.60)}


def judged_queries(folder):
    """Each query that has judgements, with the gain of each relevant page."""
    gains = defaultdict(dict)
    for line in (folder / "qrels.tsv").read_text().splitlines()[1:]:
        query, page, gain = line.split("\t")
        gains[query][page] = int(gain)
    queries = read_rows(folder / "queries.jsonl")
    return [(row["text"], gains[row["_id"]]) for row in queries if row["_id"] in gains]


def ndcg(ids, gains):
    def discounted(values):
        return sum(gain / math.log2(place + 2) for place, gain in enumerate(values[:10]))

    ideal = discounted(sorted(gains.values(), reverse=True))
    return discounted([gains.get(each, 0) for each in ids]) / ideal


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print("| Corpus | Pages | Queries | nDCG@10 | Target |\n|---|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for name, (title, language, target) in SETS.items():
            add(home, name, [data / "relevance" / name / "corpus.jsonl"], language=language)
            domain, queries = Domain(home, name), judged_queries(data / "relevance" / name)
            score = fmean(
                ndcg([hit.id for hit in domain.search(query).hits], gains)
                for query, gains in queries
            )
            pages = domain.build.manifest.pages
            print(f"| {title} | {pages:,} | {len(queries)} | {score:.3f} | {target:.2f} |")


if __name__ == "__main__":
    main()
