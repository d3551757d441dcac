"""Measures the headline figures with default settings, and fails if one is past its limit.

    scripts/quality [DATA] [--work FOLDER] [--only GROUP ...] [--words]

The domains stay in the folder, so that a second run encodes nothing.
"""

import argparse
import os
import time
import tomllib
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.quality import answers, concepts, languages, levels, search
from benchmarks.quality.domains import Domains

GROUPS = {
    each.__name__: each
    for each in (
        levels.twins,
        levels.subjects,
        levels.ratings,
        search.slider,
        search.relevance,
        search.field,
        answers.coverage,
        answers.cards,
        answers.by_ear,
        concepts.explanations,
        concepts.glossaries,
        concepts.prerequisites,
        languages.languages,
    )
}
ON_REQUEST = {
    "other_cards": answers.other_cards,
    "language_levels": languages.language_levels,
    "across_languages": languages.across_languages,
}
LIMITS = Path(__file__).with_name("limits.toml")


def verdict(name, value, limits):
    """What the figure is held to, and whether it holds. One that has no limit is only shown."""
    if name in limits["at least"]:
        return f"at least {limits['at least'][name]}", value >= limits["at least"][name]
    if name in limits["at most"]:
        return f"at most {limits['at most'][name]}", value <= limits["at most"][name]
    return "", True


def failures(figures, limits, whole):
    """Prints each figure, and returns the names that failed. A `whole` run must give them all."""
    print("| Figure | Result | Limit |\n|---|--:|---|")
    failed, missing = [], {*limits["at least"], *limits["at most"]} if whole else set()
    for name, value in figures:
        limit, holds = verdict(name, value, limits)
        print(f"| {name} | {value:.3f} | {limit}{'' if holds else ': **failed**'} |", flush=True)
        missing.discard(name)
        failed += [name] * (not holds)
    return [*failed, *(f"{name} (not measured)" for name in sorted(missing))]


def main():
    parser = argparse.ArgumentParser("scripts/quality", description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--work", type=Path, default=user_cache_path("readladder-quality"))
    groups = GROUPS | ON_REQUEST
    parser.add_argument("--only", nargs="+", choices=groups, metavar="GROUP", help=str([*groups]))
    parser.add_argument("--words", action="store_true", help="with no model, and no limits")
    arguments, began = parser.parse_args(), time.monotonic()
    limits = tomllib.loads(LIMITS.read_text(encoding="utf-8"))
    os.environ.pop("READLADDER_SENTENCE_MODEL", None)
    if arguments.words:
        limits = {"at least": {}, "at most": {}}
    work = arguments.work / ("words" if arguments.words else "default")
    domains = Domains(arguments.data.absolute(), work.absolute(), not arguments.words)
    figures = (each for name in arguments.only or GROUPS for each in groups[name](domains))
    failed = failures(figures, limits, whole=not arguments.only)
    print(f"\nMeasured in {time.monotonic() - began:.0f} s.")
    if failed:
        raise SystemExit("Past the limit: " + "; ".join(failed))


if __name__ == "__main__":
    main()
