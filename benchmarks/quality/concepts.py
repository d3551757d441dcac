"""Concepts: their best pages and definitions, and their order against prerequisite pairs."""

import csv
import random
import re
from collections import defaultdict
from statistics import fmean

import numpy as np

from benchmarks.books import Book, key_of
from readladder.ranker.answers.definitions import definitions_of, quoted
from readladder.text.words import name_key

SUBJECTS = "geometry", "precalculus"
COMMON = 10  # pages
FEW = 3  # pages; a concept on fewer has no level worth judging
SAMPLE = 50  # definitions of each subject


def explanations(domains):
    """The listed concepts on ten or more pages that an author has marked as a term.

    A sample of their definitions is left beside the domains, to be judged by reading.
    """
    for subject in "biology", "math":
        domain, marked = domains.textbooks(subject), defaultdict(set)
        for row in domains.rows(f"definitions/{subject}"):
            marked[name_key(row["concept"], "en")].add(row["page"])
        names = (each.concept for each in domain.concepts() if each.pages >= COMMON)
        details = [domain.concept(each) for each in names if name_key(each, "en") in marked]
        best = {each.concept: {page.id for page in each.best_pages if page} for each in details}
        held = (bool(pages & marked[name_key(each, "en")]) for each, pages in best.items())
        yield f"Best pages hold the author's: {subject}", fmean(held)
        yield f"Best pages a concept: {subject}", fmean(map(len, best.values()))
        yield f"Concepts with a definition: {subject}", fmean(any(d.definitions) for d in details)
        lines = [f"{d.concept}\t{one.sentence}\n" for d in details for one in d.definitions if one]
        sample = "".join(random.Random(1).sample(lines, SAMPLE))
        (domains.work / f"{subject}-definitions.tsv").write_text(sample, encoding="utf-8")


def glossaries(domains):
    """Two textbooks by words, against their own glossaries. The shipped models have seen both.

    `benchmarks.fitting.concepts` gives the figures for books that are left out.
    """
    terms, definitions = [], []
    for name in "economics", "sociology":
        book = Book(domains.data / "glossaries" / name)
        pages = book.folder / "pages.jsonl"
        drawn = domains.made(f"{name}-drawn", pages, meaning=False).concepts()
        terms.append(book.term_figures([(each.concept, *each.aliases) for each in drawn]))
        listed = domains.made(f"{name}-listed", pages, meaning=False, concepts=book.concepts).build
        best = ((n, definitions_of(listed, n)) for n in range(len(listed.graph)))
        shown = {key_of(listed.graph.name(n)): quoted(listed, x[0]).sentence for n, x in best if x}
        definitions.append(book.definition_figures(shown))
    labels = "terms found", "concepts marked", "terms defined", "sentences that agree"
    figures = np.mean(np.column_stack([terms, definitions]), axis=0)
    yield from ((f"Glossaries: {x}", figure) for x, figure in zip(labels, figures, strict=True))


def prerequisites(domains):
    for subject in SUBJECTS:
        build, pairs = with_prerequisites(domains, subject)
        orders = {"level": build.levels.of_concepts, "pages": -build.graph.page_counts}
        for label, places in orders.items():
            yield f"Prerequisites in order by {label}: {subject}", in_order(places, pairs)


def with_prerequisites(domains, subject):
    """The maths pages with a subject's concepts, and rows of a concept and one that it needs."""
    with (domains.data / "prerequisites" / f"{subject}.csv").open(encoding="utf-8") as file:
        named = [[*map(_name, row)] for row in csv.reader(file)]
    source, model = domains.data / "domains" / "math.jsonl", domains.unseen("math")
    names = sorted({name for pair in named for name in pair})
    build = domains.made(subject, source, model, meaning=False, concepts=names).build
    pairs = np.array([[*map(build.graph.number, pair)] for pair in named])
    return build, pairs[build.graph.page_counts[pairs].min(axis=1) >= FEW]


def in_order(places, pairs):
    """The share of pairs in order. One counts half if it is tied, or if a concept has no place."""
    return (np.nan_to_num(np.sign(places[pairs[:, 0]] - places[pairs[:, 1]])).mean() + 1) / 2


def _name(title):
    return re.sub(r"_\(.*\)", "", title).replace("_", " ").lower()
