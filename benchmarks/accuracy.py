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
from readladder.core.scale import bounded, unbounded
from readladder.indexer.concepts.mentions import mentions_in
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.measuring import measure
from readladder.ranker.levels.published import flesch_levels
from readladder.ranker.levels.ranges import level_range
from readladder.ranker.levels.smoothing import smoothed
from readladder.ranker.levels.table import Pins
from readladder.ranker.metrics.ranking import bootstrap, mean_error, pairwise_accuracy, spearman
from readladder.ranker.models.english.graded_terms import subjects
from readladder.ranker.training.english_corpora import SUBJECTS
from readladder.ranker.training.labelled import read_labelled
from readladder.text.prose import prose_of
from tests.support.heldout import TERMS_OF, Study, cut, formulas
from tests.support.layouts import layouts

DRAWS = 60  # of pinned pages, and of small corpora


def subjects_left_out(study):
    yield "Pairwise / mean error", *SUBJECTS, "Mean", "Median at 1, 6, 7", "In range"
    rated = list(study.graded.values())
    runs = {
        "Language alone": {"method": "language"},
        "With the graph": {"sources": -1},
        "With the graph and sources": {},
    }
    truth = np.concatenate([each.truth for each in rated])
    for name, options in runs.items():
        found = [(each, each.levels(**options)) for each in rated]
        figures = [
            (pairwise_accuracy(each.truth, levels.level), mean_error(each.truth, levels.level))
            for each, levels in found
        ]
        cells = ("{:.3f} / {:.2f}".format(*each) for each in (*figures, np.mean(figures, axis=0)))
        pooled = np.concatenate([levels.level for _, levels in found])
        medians = ", ".join(f"{np.nanmedian(pooled[truth == label]):.1f}" for label in (1, 6, 7))
        yield name, *cells, medians, f"{np.mean([in_range(*each) for each in found]):.0%}"


def in_range(rated, levels):
    """The share of the pages whose range holds their label."""
    words = (len(prose_of(page, "en").words) for page in rated.pages)
    lows, highs = np.array([*map(level_range, levels.level, words, levels.steadiness)]).T
    return np.mean((lows <= rated.truth) & (rated.truth <= highs))


def summary(study):
    yield "Measure", "Result", "95% interval"

    def row(name, figure, rated, groups):
        levels = rated.levels().level
        low, high = bootstrap(figure, rated.truth, levels, groups)
        return name, figure(rated.truth, levels), f"{low:.2f} to {high:.2f}"

    for name in "math", "biology":
        for unseen, rated in (
            ("subject", study.unseen_subjects[name]),
            ("publisher", study.new_books(name)),
        ):
            yield row(f"Pairwise, unseen {unseen}: {name}", pairwise_accuracy, rated, rated.sources)
            yield row(f"Mean error, unseen {unseen}: {name}", mean_error, rated, rated.sources)
        rated = study.unseen_subjects[name]
        yield f"In range, unseen subject: {name}", in_range(rated, rated.levels()), ""
    medicine, pairs = study.unseen_subjects["medicine-pairs"], study.cochrane.column("pair")
    yield row("Pairwise, unseen subject: medicine-pairs", pairwise_accuracy, medicine, pairs)
    for name, corpus in ("medicine-consumer", "consumer"), ("SciFact", "research"):
        median = np.nanmedian(study.new_subject(corpus).levels().level)
        yield f"Median level, unseen: {name}", median, ""
    clear = read_labelled(study.data / "english" / "clear.jsonl")
    levels = measure(clear.pages, study.model(lambda each: False))
    interval = "{:.2f} to {:.2f}".format(*bootstrap(spearman, clear.levels, levels))
    yield "Spearman on CLEAR", spearman(clear.levels, levels), interval

    twins = read_labelled(study.data / "graded" / "encyclopedia-pairs.jsonl")
    model = study.model(lambda each: each.corpus == "encyclopedia")
    levels = measure(lengths_matched(twins), model)
    simple, full = levels[np.lexsort((twins.levels, twins.column("pair")))].reshape(-1, 2).T
    yield "Simple Wikipedia below its twin, by language alone", np.mean(simple < full), ""


def mixed_sources(study):
    yield "The spread of levels that is kept", "With its own sources", "Shuffled", "As one source"
    random = np.random.default_rng(0)
    for name, rated in (study.graded | study.unseen_subjects).items():
        sources = -1, rated.sources, random.permutation(rated.sources), 0
        alone, *spreads = (np.nanstd(rated.levels(sources=each).level) for each in sources)
        yield name, *(f"{spread / alone:.0%}" for spread in spreads)
    mixed, books = study.unseen_subjects["medicine-pairs"], study.unseen_subjects["biology"]
    scores = unbounded(np.r_[mixed.start, books.start].astype(float))
    drawn, _ = smoothed(scores, np.r_[np.zeros(len(mixed.pages), int), 1 + books.sources])
    alone, among = (np.nanstd(bounded(each[: len(mixed.pages)])) for each in (scores, drawn))
    yield "medicine-pairs, among biology's books", "", "", f"{among / alone:.0%}"


def layout(study):
    yield "Distance from the level as prose", "Median", "95%", "Within 0.3"
    model, pages = study.model(lambda each: False), [each.page for each in study.examples[::40]]
    texts = ([s for s in prose_of(page, "en").sentences if s.endswith(".")] for page in pages)
    versions = [layouts(each[:12]) for each in texts if len(each) >= 6]
    levels = np.array([measure([*each.values()], model) for each in versions])
    for name, gaps in zip(versions[0], abs(levels - levels[:, :1]).T, strict=True):
        yield name, *np.nanpercentile(gaps, [50, 95]), f"{np.mean(gaps <= 0.3):.0%}"


def methods(study):
    yield "Corpus", "Word count", "Flesch", "ic", "Language", "No sources", "Default", "Weight"
    matched = study.medicine(lengths_matched(study.cochrane))
    corpora = study.unseen_subjects | {"medicine-pairs, lengths matched": matched}
    corpora |= {f"{name}, unseen publisher": study.new_books(name) for name in ("math", "biology")}
    eases = cache(lambda pages: flesch_levels(pages, "en"))
    for name, rated in corpora.items():
        flesch = rated._replace(start=eases(tuple(rated.pages)))
        levels = rated.levels()
        lengths = [len(page.text.split()) for page in rated.pages]
        ours = rated.start, rated.levels(sources=-1).level, levels.level
        orders = lengths, flesch.start, flesch.levels("ic").level, *ours
        figures = [pairwise_accuracy(rated.truth, order) for order in orders]
        weight = Calibration.unpacked(levels.calibration).weight
        yield name, *figures, f"{weight:.2f}"


def lengths_matched(labelled):
    """The two texts of each pair, cut to the length of the shorter."""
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
                levels = part.levels(sources=-1)
                after, before = (
                    pairwise_accuracy(part.truth, x) for x in (levels.level, part.start)
                )
                draws.append((Calibration.unpacked(levels.calibration).weight, after - before))
            cells.append("{:.2f} / {:+.3f}".format(*np.mean(draws, axis=0)))
        yield name, *cells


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
    # A pair counts half if it is tied, or if one of the two has no level.
    signs = (np.nan_to_num(np.sign(order[later] - order[earlier])) for order in orders)
    shares = ((each.mean() + 1) / 2 for each in signs)
    return len(pairs), len(later), *shares


def prerequisites(study):
    yield "Subject", "Pairs", "Counted", "Rarity alone", "Three easiest pages", "Default"
    for subject in "geometry", "precalculus":
        yield subject, *prerequisite_order(study, subject)


_TABLES = subjects_left_out, summary, methods, mixed_sources, layout, terms, scale, length
_TABLES += formulas, prerequisites, pins, sizes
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
