"""Prerequisite pairs in the ladder's order, with settings chosen on the other subject's pairs.

python -m benchmarks.ladder DATA --work FOLDER
"""

import argparse
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.quality.concepts import SUBJECTS, in_order, with_prerequisites
from benchmarks.quality.domains import Domains
from readladder.app.builds.stages import concepts_in
from readladder.core.arrays import map_arrays
from readladder.indexer.concepts.mentions import Mentions
from readladder.ranker.levels import concept_levels as rules

_VARIED = "_READ", "_STRAY", "_BY_LANGUAGE", "_BY_LATENESS", "_REACH"
_FACTORS = 1, 0.5, 2  # The shipped settings come first.


def by_settings(build, pairs):
    """The share of pairs in order, for each combination of nearby settings."""
    mentions = Mentions.unpacked(map_arrays(build.folder / "mentions"))
    common = rules.commonness(concepts_in(build.folder), "en")
    courses = rules.Courses(**map_arrays(build.folder / "courses"))
    for factors in product(_FACTORS, repeat=len(_VARIED)):
        nearby = {name: getattr(rules, name) * x for name, x in zip(_VARIED, factors, strict=True)}
        with patch.multiple(rules, **nearby):
            levels = rules.concept_levels(mentions.counts, build.levels.level, common, courses)
        yield in_order(np.where(mentions.senses.terms, levels, np.nan), pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--work", type=Path, required=True)
    arguments = parser.parse_args()
    domains = Domains(arguments.data.absolute(), arguments.work.absolute(), meaning=False)
    made = [with_prerequisites(domains, subject) for subject in SUBJECTS]
    shares = [np.array([*by_settings(*each)]) for each in made]
    print("| Subject | Pairs | By pages | Shipped | Chosen on the other | Worst | Above pages |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for subject, (build, pairs), own, other in zip(
        SUBJECTS, made, shares, shares[::-1], strict=True
    ):
        by_pages = in_order(-build.graph.page_counts, pairs)
        row = by_pages, own[0], own[other.argmax()], own.min(), (own > by_pages).mean()
        print(f"| {subject} | {len(pairs)} | {' | '.join(f'{each:.3f}' for each in row)} |")


if __name__ == "__main__":
    main()
