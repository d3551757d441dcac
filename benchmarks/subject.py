"""How many easy pages the off-subject filter loses, and how many strangers it catches.

A crawl is simulated. Each concept's results are the pages that mention it most densely: a few easy
ones and more hard ones from the subject's textbooks, and strangers from news and another subject.
"""

import argparse
import json
import random
from collections import Counter
from functools import cache
from pathlib import Path

from crawler.page import Page
from crawler.reading.plain import blocks_of
from readladder.subject import LEAST_FIT, Sample, Subject, is_titled_for

RESULTS = {"easy": 2, "hard": 8, "strangers": 2}  # for each concept
CRAWLS = {3: 20, 10: 6, 30: 1}  # concepts in a crawl: how many such crawls


def read(path, keep=lambda row: True):
    rows = filter(keep, map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    return [Page(row["id"], row.get("title", ""), blocks_of(row["text"])) for row in rows]


def searcher(pages):
    texts = [f" {page.title} {page.text}".lower() for page in pages]

    @cache
    def search(concept):
        counts = [text.count(f" {concept}") for text in texts]
        found = [number for number, count in enumerate(counts) if count]
        found.sort(key=lambda number: -counts[number] / (len(texts[number]) + 1000))
        return [pages[number] for number in found]

    return search


def crawl(concepts, searchers):
    """The kind of each page found, and whether it was dropped."""
    found = {}
    for kind, search in searchers.items():
        for concept in concepts:
            for page in search(concept)[: RESULTS[kind]]:
                found.setdefault(page.id, (kind, page, Sample.of(page, concept, "en")))
    subject = Subject.learn([sample for *_, sample in found.values()], "en")
    for kind, page, sample in found.values():
        judged = subject and not is_titled_for(page.title, sample.concept, "en")
        yield kind, bool(judged and subject.fit(sample) < LEAST_FIT)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    data = parser.parse_args().data
    news = read(data / "english" / "onestop.jsonl")
    print("| Subject | Concepts | Easy pages dropped | Hard pages dropped | Strangers dropped |")
    print("|---|---|---|---|---|")
    for name, other in [("math", "biology"), ("biology", "math")]:
        own = data / "domains" / f"{name}.jsonl"
        searchers = {
            "easy": searcher(read(own, lambda row: row["level"] <= 2)),
            "hard": searcher(read(own, lambda row: row["level"] > 2)),
            "strangers": searcher(news + read(data / "domains" / f"{other}.jsonl")),
        }
        concepts = (data / "queries" / f"{name}.txt").read_text().lower().splitlines()
        for size, crawls in CRAWLS.items():
            dice, tally = random.Random(1), Counter()
            for _ in range(crawls):
                tally.update(crawl(dice.sample(concepts, size), searchers))
            cells = (
                f"{tally[kind, True]} of {tally[kind, True] + tally[kind, False]}"
                for kind in RESULTS
            )
            print(f"| {name} | {size} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
