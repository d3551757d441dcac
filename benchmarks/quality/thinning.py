"""Queries with the pages that answer them, and copies of a domain without those pages."""

import csv
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import readladder
from benchmarks.quality.search import judged_queries

WRITTEN = Path(__file__).parent.parent / "queries"  # model-written


class Asked(NamedTuple):
    text: str
    relevant: frozenset  # any of these pages covers it
    related: frozenset = frozenset()  # and it is uncovered only once these are gone too

    def covered_by(self, kept):
        """None where that can't be said."""
        return True if self.relevant & kept else None if self.related & kept else False


def written(name):
    with (WRITTEN / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def lay_queries(name, rows):
    """Each names its pages by a pattern for their titles."""
    return [
        Asked(
            each["query"], frozenset(r["id"] for r in rows if re.search(each["titles"], r["title"]))
        )
        for each in written(name)
    ]


def judged(domains, folder, file="queries"):
    return [
        Asked(text, frozenset(page for page, gain in gains.items() if gain))
        for text, gains in judged_queries(domains, folder, file)
    ]


def pages_of(queries):
    return {page for each in queries for page in each.relevant | each.related}


def without(domain, ids, folder):
    """A copy of the domain in another data folder, built without these pages."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(domain.home.folder / "domains" / domain.name, folder / "domains" / domain.name)
    shutil.copy(domain.home.folder / "seal.key", folder)  # so that the index is reused
    shown = [page.id for page in domain.pages() if page.id in ids]
    readladder.correct(domain.name, hide=shown, data=folder)
    return readladder.open(domain.name, data=folder)
