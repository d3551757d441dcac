"""Refits the regressions behind coverage and answer cards.

python -m benchmarks.fitting DATA [--work FOLDER]
"""

import argparse
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.fitting import cards, coverage, multilingual, other_languages
from benchmarks.fitting.regression import save
from benchmarks.fitting.stages import stages, subjects
from benchmarks.quality.domains import Domains
from readladder.ranker.cards import reading
from readladder.ranker.search.coverage import WEIGHTS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--work", type=Path, default=user_cache_path("readladder-quality"))
    arguments = parser.parse_args()
    domains = Domains(arguments.data.absolute(), arguments.work.absolute() / "default", True)
    built = [stage for subject in subjects(domains) for stage in stages(domains, subject)]
    save(WEIGHTS, coverage.fit(built) | multilingual.fit(domains) | other_languages.fit(domains))
    # Only a covered question is read for a card.
    save(reading.WEIGHTS, cards.fit(domains, built))


if __name__ == "__main__":
    main()
