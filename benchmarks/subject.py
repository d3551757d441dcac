"""How many of a subject's pages the off-subject filter loses, and how many strangers it catches.

A crawl is simulated. Each concept's results are the pages that mention it most densely: a few easy
ones and more hard ones from the subject, and strangers from general reading and another subject.
"""

import argparse
import json
import random
from collections import Counter
from functools import cache
from pathlib import Path

from readladder.core.concept import Concept
from readladder.core.page import Page
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import read_concepts
from readladder.crawler.formats.plain import blocks_of
from readladder.crawler.seeding import starters
from readladder.crawler.seeding.subject import PageWords, Subject

KINDS = ("easy", "hard", "stranger")
# Concepts in a crawl, each one's results of the three kinds, and how many such crawls are made.
CRAWLS = [(3, (1, 2, 1), 30), (3, (2, 8, 2), 20), (10, (2, 8, 2), 6), (30, (2, 8, 2), 1)]


def read(path, keep=lambda row: True):
    rows = filter(keep, map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    return [Page(row["id"], row.get("title", ""), blocks_of(row["text"])) for row in rows]


def subjects(data):
    """Each subject's concepts, and its pages of the three kinds."""
    domains = data / "domains"
    general = [*read(data / "english/onestop.jsonl"), *read(data / "english/clear.jsonl")][::3]
    for name, other in [("math", "biology"), ("biology", "math")]:
        yield (
            [*map(Concept, (data / "queries" / f"{name}.txt").read_text().splitlines())],
            read(domains / f"{name}.jsonl", lambda row: row["level"] <= 2),
            read(domains / f"{name}.jsonl", lambda row: row["level"] > 2),
            general + read(domains / f"{other}.jsonl"),
        )
    yield (
        read_concepts(starters.path("medicine"), ReadingSettings()),
        read(domains / "medicine-consumer.jsonl"),
        read(domains / "medicine-pairs.jsonl", lambda row: row["level"] == 1),
        read(domains / "math.jsonl"),  # General reading says too much of health to be a stranger.
    )


def searcher(pages):
    texts = [f" {page.title} {page.text}".lower() for page in pages]

    @cache
    def search(concept):
        counts = [text.count(f" {concept.name.lower()}") for text in texts]
        found = [number for number, count in enumerate(counts) if count]
        found.sort(key=lambda number: -counts[number] / (len(texts[number]) + 1000))
        return [pages[number] for number in found]

    return search


def crawl(concepts, searchers, results):
    """The kind of each page found, and whether it was dropped."""
    found = {}
    for kind, search, wanted in zip(KINDS, searchers, results, strict=True):
        for concept in concepts:
            for page in search(concept)[:wanted]:
                found.setdefault(page.id, (kind, page, concept))
    samples = [PageWords.of(page, concept.name, "en") for _, page, concept in found.values()]
    subject = Subject.learn(samples, "en")
    for kind, page, concept in found.values():
        yield kind, bool(subject and subject.is_off_subject(page, concept.name, concept.names))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    dice, tallies = random.Random(arguments.seed), {shape: Counter() for shape in CRAWLS}
    for concepts, *kinds in subjects(arguments.data):
        searchers = [searcher(pages) for pages in kinds]
        for (size, results, crawls), tally in tallies.items():
            for _ in range(crawls):
                tally.update(crawl(dice.sample(concepts, size), searchers, results))
    print("| Concepts | Results each | Easy pages lost | Hard pages lost | Strangers caught |")
    print("|---|---|---|---|---|")
    for (size, results, _), tally in tallies.items():
        cells = (f"{tally[k, True]:,} of {tally[k, True] + tally[k, False]:,}" for k in KINDS)
        print(f"| {size} | {sum(results)} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
