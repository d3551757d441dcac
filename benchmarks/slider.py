"""Slider fit: the share of the top five that is on topic and truly within one level.

    python -m benchmarks.slider DATA

A page is on topic if the query, or its plural, is in its title or three times in its text. Each
query is asked at levels 2, 4 and 6, and counted where five such pages exist.
"""

import argparse
import re
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.corpus import read_rows
from readladder.app.adding import add
from readladder.app.domain.home import Home
from readladder.core.settings import SearchSettings
from readladder.ranker.search.engine import search
from tests.support.heldout import levels_by_book

LEVELS = (2, 4, 6)
TOP = 5


def cases(rows, queries):
    """Each query and level that counts, with the ids of the pages that fit it."""
    for query in queries:
        plural = re.sub(r"y$", "ie", query) + "e?s"
        mention = re.compile(rf"\b(?:{query}|{plural})\b", re.IGNORECASE)
        on_topic = [
            row
            for row in rows
            if mention.search(row["title"]) or len(mention.findall(row["text"])) >= 3
        ]
        for level in LEVELS:
            fitting = {row["id"] for row in on_topic if abs(row["level"] - level) <= 1}
            if len(fitting) >= TOP:
                yield query, level, fitting


def with_levels(build, rows, levels):
    """The build, searching by these levels, one for each row, in place of its own."""
    by_id = {row["id"]: level for row, level in zip(rows, levels, strict=True)}
    ordered = np.array([by_id[page.id] for page in build.catalog], np.float32)
    return replace(build, levels=replace(build.levels, level=ordered, of_sections=ordered[:0]))


def fit(build, counted, use_level=True):
    def share(query, level, fitting):
        hits = search(build, query, SearchSettings(), level if use_level else None, limit=TOP).hits
        return sum(hit.id in fitting for hit in hits) / TOP

    return fmean(share(*case) for case in counted)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print("| Corpus | Cases | No level | Held-out levels | The books' own levels |")
    print("|---|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for subject in ("math", "biology"):
            source = data / "domains" / f"{subject}.jsonl"
            add(home, subject, [source], data / "concepts" / f"{subject}.txt")
            build, rows = home.build(subject), list(read_rows(source))
            queries = (data / "queries" / f"{subject}.txt").read_text().splitlines()
            counted = list(cases(rows, queries))
            fits = [
                fit(build, counted, use_level=False),
                fit(with_levels(build, rows, levels_by_book(subject, data)), counted),
                fit(with_levels(build, rows, [row["level"] for row in rows]), counted),
            ]
            print(f"| {subject} | {len(counted)} |", " | ".join(f"{x:.3f}" for x in fits), "|")


if __name__ == "__main__":
    main()
