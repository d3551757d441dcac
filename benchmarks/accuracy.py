"""Levels against labels, with the default settings, for docs/results.md.

python -m benchmarks.accuracy DATA [--only TABLE ...]
"""

import argparse
import csv
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from readladder.core.concept import Concept
from readladder.core.scale import unbounded
from readladder.indexer.concepts.mentions import mentions_in
from readladder.indexer.concepts.treatment import treatment
from readladder.ranker.levels import anchored
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.methods import measure
from readladder.ranker.levels.published import flesch_levels
from readladder.ranker.levels.table import Pins
from readladder.ranker.metrics.ranking import bootstrap, mean_error, pairwise_accuracy, spearman
from readladder.ranker.models.english.graded_terms import subjects
from readladder.ranker.training.labelled import read_labelled
from tests.support.heldout import TERMS_OF, Study, cut, formulas

DRAWS = 60  # of pinned pages, and of small corpora


def targets(study):
    yield "Measure", "Result", "95% interval", "Target"

    def row(name, figure, rated, groups, target):
        levels = rated.levels().level
        low, high = bootstrap(figure, rated.truth, levels, groups)
        return name, figure(rated.truth, levels), f"{low:.2f} to {high:.2f}", target

    math, biology, medicine = study.unseen_subjects.values()
    books = {name: [each.book for each in study.of(name)] for name in ("math", "biology")}
    pairs, seen = study.cochrane.column("pair"), study.new_books("math")
    yield row("Pairwise, unseen subject: math", pairwise_accuracy, math, books["math"], "0.86")
    yield row("The same: biology", pairwise_accuracy, biology, books["biology"], "0.87")
    yield row("The same: medicine-pairs", pairwise_accuracy, medicine, pairs, "0.93")
    yield row("Mean error, unseen subject: math", mean_error, math, books["math"], "1.2")
    yield row("The same: biology", mean_error, biology, books["biology"], "0.75")
    errors = pinned_errors(math, 10)
    interval = "{:.2f} to {:.2f}".format(*np.percentile(errors, [2.5, 97.5]))
    yield "The same: math, ten pages pinned", np.mean(errors), interval, "0.8"
    yield row("Pairwise, unseen publisher: math", pairwise_accuracy, seen, books["math"], "0.92")
    yield row("Mean error, unseen publisher: math", mean_error, seen, books["math"], "0.65")
    for name, corpus, target in (
        ("medicine-consumer", "consumer", "2.5 to 4"),
        ("SciFact", "research", "6 or more"),
    ):
        median = np.nanmedian(study.new_subject(corpus).levels().level)
        yield f"Median level, unseen: {name}", median, "", target
    for name, target in ("geometry", "0.85"), ("precalculus", "0.90"):
        yield f"Prerequisites in order: {name}", prerequisite_order(study, name)[-1], "", target
    clear = read_labelled(study.data / "english" / "clear.jsonl")
    levels = measure(clear.pages, study.model(lambda each: False))
    interval = "{:.2f} to {:.2f}".format(*bootstrap(spearman, clear.levels, levels))
    yield "Spearman on CLEAR", spearman(clear.levels, levels), interval, "0.68"


def methods(study):
    yield "Corpus", "Word count", "Flesch", "ic", "Language", "Default", "Graph's gain", "Weight"
    matched = study.medicine(lengths_matched(study.cochrane))
    corpora = study.unseen_subjects | {"medicine-pairs, lengths matched": matched}
    corpora |= {f"{name}, unseen publisher": study.new_books(name) for name in ("math", "biology")}
    eases = cache(lambda pages: flesch_levels(pages, "en"))
    for name, rated in corpora.items():
        flesch = rated._replace(start=eases(tuple(rated.pages)))
        levels = rated.levels()
        lengths = [len(page.text.split()) for page in rated.pages]
        orders = lengths, flesch.start, flesch.levels("ic").level, rated.start, levels.level
        figures = [pairwise_accuracy(rated.truth, order) for order in orders]
        weight = Calibration.unpacked(levels.calibration).weight
        yield name, *figures, f"{figures[-1] - figures[-2]:+.3f}", f"{weight:.2f}"


def lengths_matched(labelled):
    """Each summary and its abstract, cut to the length of the shorter."""
    pairs = labelled.column("pair")
    lengths = np.array([len(page.text.split()) for page in labelled.pages])
    return [
        cut(page, 0, lengths[pairs == pair].min())
        for page, pair in zip(labelled.pages, pairs, strict=True)
    ]


def terms(study):
    yield "Left out of the fit", "Graded terms", "math", "biology"
    for left_out, start in ("The subject", study.unseen), ("The publisher", study.by_publisher):
        for label in "none", "other subjects'", "all":
            cells = []
            for name in "math", "biology":
                without = {"none": subjects(), "all": ()}.get(label, TERMS_OF[name])
                rated = study.rated(name, start(name, without))
                cells.append(order_and_error(rated.truth, rated.levels().level))
            yield left_out, label, *cells


def order_and_error(truth, levels):
    return f"{pairwise_accuracy(truth, levels):.3f} / {mean_error(truth, levels):.2f}"


def scale(study):
    yield "Corpus", "Label", "Pages", "Median in the whole", "Alone: 5%", "Median", "95%"
    for name in "math", "biology", "consumer", "research":
        rated = study.new_books(name) if name == "math" else study.new_subject(name)
        whole = rated.levels().level
        for label in np.unique(rated.truth):
            chosen = rated.truth == label
            alone = np.nanpercentile(rated.part(chosen).levels().level, [5, 50, 95])
            figures = (f"{level:.1f}" for level in (np.nanmedian(whole[chosen]), *alone))
            yield name, f"{label:g}", chosen.sum(), *figures


def pinned_errors(rated, pins):
    """For each draw of pages pinned to their labels, the mean error of the others."""
    random, errors = np.random.default_rng(0), []
    for _ in range(DRAWS):
        chosen = random.choice(len(rated.pages), pins, replace=False)
        levels = rated.levels(pins=Pins({number: rated.truth[number] for number in chosen}))
        errors.append(mean_error(rated.truth[~levels.pinned], levels.level[~levels.pinned]))
    return errors


def pins(study):
    yield "Mean error, unseen subject", "No pins", "3", "10", "30"
    for name in "math", "biology":
        rated = study.unseen_subjects[name]
        errors = (np.mean(pinned_errors(rated, count)) for count in (3, 10, 30))
        yield name, mean_error(rated.truth, rated.levels().level), *errors


def sizes(study):
    counts = 20, 40, 100, 300, 1000
    yield "Weight / gain", *(f"{count:,} pages" for count in counts)
    random = np.random.default_rng(0)
    for name, rated in study.unseen_subjects.items():
        cells = []
        for count in counts:
            draws = []
            for _ in range(DRAWS // 4):
                part = rated.part(random.choice(len(rated.pages), count, replace=False))
                levels = part.levels()
                after, before = (
                    pairwise_accuracy(part.truth, x) for x in (levels.level, part.start)
                )
                draws.append((Calibration.unpacked(levels.calibration).weight, after - before))
            cells.append("{:.2f} / {:+.3f}".format(*np.mean(draws, axis=0)))
        yield name, *cells


def edges(study):
    yield "Edges", "math", "biology"
    for label in "All alike (the default)", "Weighted by how fully the page explains":
        cells = []
        for name in "math", "biology":
            rated = study.unseen_subjects[name]
            own, found = unbounded(rated.start), rated.mentions
            graph = anchored.edges_of(found.counts)
            weight = anchored.graph_weight(graph, own)
            if label.startswith("Weighted"):
                at, counts = graph.nonzero(), found.counts.data
                share = counts / found.counts.sum(axis=1)[at[0]]
                graph.data = treatment(counts, found.in_title[at], found.in_heading[at], share)
            refined = anchored.refine(graph, own, weight)
            need = anchored.need_of(graph, refined.demands)
            scores = refined.calibration.blend(own, need, refined.concepts)[0]
            cells.append(order_and_error(rated.truth, refined.calibration.calibrated(scores)))
        yield label, *cells


def length(study):
    yield "Level / language level", "Pages", "First half", "Second half", "Repeated"
    model = study.model(lambda each: False)
    for name, rated in study.unseen_subjects.items():
        pages = rated.pages[::3]
        ends = [(page, len(page.text.split())) for page in pages]
        versions = (
            pages,
            [cut(page, 0, end // 2) for page, end in ends],
            [cut(page, end // 2, end) for page, end in ends],
            [replace(page, blocks=page.blocks * 2) for page in pages],
        )
        found = (study.outside(each, None, model, rated.concepts) for each in versions)
        whole, *changed = (np.array([each.levels().level, each.start]) for each in found)
        steady = (np.mean(abs(levels - whole) < 0.5, axis=1) for levels in changed)
        yield name, len(pages), *("{:.0%} / {:.0%}".format(*shares) for shares in steady)


def prerequisite_order(study, subject):
    """The pairs, those of concepts on three pages or more, and three shares of these in order."""
    with (study.data / "prerequisites" / f"{subject}.csv").open(encoding="utf-8") as file:
        pairs = [
            [re.sub(r"_\(.*\)", "", name).replace("_", " ").lower() for name in row]
            for row in csv.reader(file)
        ]
    names, numbers = np.unique(pairs, return_inverse=True)
    concepts = [Concept(name) for name in names.tolist()]
    rated = study.new_books("math")
    mentions = mentions_in(rated.pages, concepts, "en")
    levels = rated._replace(mentions=mentions, concepts=concepts).levels()
    columns = mentions.counts.T.toarray() > 0
    pages = columns.sum(axis=1)
    later, earlier = numbers[(pages[numbers] >= 3).all(axis=1)].T
    easiest = np.sort(np.where(columns, levels.level, np.nan))[:, :3].mean(axis=1)
    orders = -pages, easiest, levels.of_concepts
    shares = ((np.sign(order[later] - order[earlier]).mean() + 1) / 2 for order in orders)
    return len(pairs), len(later), *shares


def prerequisites(study):
    yield "Subject", "Pairs", "Counted", "Rarity alone", "Three easiest pages", "Default"
    for subject in "geometry", "precalculus":
        yield subject, *prerequisite_order(study, subject)


_TABLES = targets, methods, terms, scale, length, formulas, prerequisites, pins, sizes, edges
TABLES = {table.__name__: table for table in _TABLES}


def markdown(rows):
    def cell(value):
        return f"{value:.3f}" if isinstance(value, float | np.floating) else str(value)

    header, *body = (f"| {' | '.join(map(cell, row))} |" for row in rows)
    return "\n".join([header, "|---" * (header.count("|") - 1) + "|", *body])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of labelled corpora")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES), metavar="TABLE")
    arguments = parser.parse_args()
    study = Study(arguments.data)
    for name in arguments.only:
        print(f"## {name}\n\n{markdown(TABLES[name](study))}\n", flush=True)


if __name__ == "__main__":
    main()
