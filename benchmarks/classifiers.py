"""Sjöholm's classifiers on the public corpora, for docs/results.md.

python -m benchmarks.classifiers DATA [speed] [tables] [ordering] [shipped]
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.settings import ClassifierSettings
from readladder.ranker.evaluation.classifier_tables import SELECTED_FROM, Study, Table
from readladder.ranker.evaluation.cross_validation import Configuration, Experiment, without_source
from readladder.ranker.metrics.classification import accuracy
from readladder.ranker.metrics.ranking import pairwise_accuracy, spearman
from readladder.ranker.models import formulas
from readladder.ranker.models.classifier.model import load_classifier
from readladder.ranker.models.features.extractor import MODELS, Extractor
from readladder.ranker.models.features.lexical import information
from readladder.ranker.models.features.running_text import whole_sentences
from readladder.ranker.models.features.word_lists import read_word_list
from readladder.ranker.training import examples, refit
from readladder.ranker.training.classifier import fit, train
from readladder.ranker.training.folds import FOLDS
from readladder.ranker.training.labelled import Labelled, read_labelled
from readladder.text.prose import prose_from, prose_of

COMPARED = ("Default", "NoDep", "Super")
NAMES = {"sv": "Swedish", "en": "OneStopEnglish"}
CUT = 80  # words; nine in ten of the easy Swedish articles are longer


def speed(data: Path, settings: ClassifierSettings, most: int) -> Iterator[Table]:
    """From a page to its level, by CPU time, with the pipeline and the word frequencies loaded."""
    rows = []
    for language, name in NAMES.items():
        corpus = refit.corpus(data, language)
        classes = examples.balanced(examples.documents(corpus, language), most)
        pages = corpus.pages[:: len(corpus) // 100][:most]
        words = sum(len(prose_of(page, language).words) for page in pages)
        whole = replace(settings, parsed_words=10**6)
        measured = []
        for model in COMPARED:
            training = train(classes.examples, model, Extractor.of([model], language, settings))
            rater = load_classifier(language, training.classifier.data(), whole)
            start = time.process_time()
            rater.measure(pages)
            measured.append((model, round(words / (time.process_time() - start)), training))
        slowest = measured[-1][1]
        rows += [(name, m, rate, rate / slowest, t.accuracy) for m, rate, t in measured]
    yield Table("Speed", ("Texts", "Model", "Words a second", "Times Super", "Accuracy"), rows)


def tables(data: Path, settings: ClassifierSettings, most: int) -> Iterator[Table]:
    swedish = data / "swedish"
    sentences = {
        "sv": read_labelled(
            swedish / "easy_8sidor.jsonl", swedish / "ordinary_news_sentences.jsonl"
        ),
        "en": read_labelled(data / "english" / "onestop_sentences.jsonl"),
    }
    for language, name in NAMES.items():
        for unit, corpus in (
            ("documents", refit.corpus(data, language)),
            ("sentences", sentences[language]),
        ):
            extractor = Extractor.of(list(MODELS), language, settings, None, unit == "sentences")
            study = Study.of(_at_most(corpus, most), extractor)
            for table in _digest(study, data, settings):
                yield table._replace(title=f"{name} {unit}: {table.title}")


def _digest(study: Study, data: Path, settings: ClassifierSettings) -> Iterator[Table]:
    """The study's tables, with one row for each model, and checks for what gives a class away."""
    rows = []
    for model in MODELS:
        scores = study.hard_table(model).rows
        best = max(scores, key=lambda row: row[1])
        accuracies = [row[1] for row in scores] + [None] * (5 - len(scores))
        pairs = (" / ".join(map(_cell, pair)) for pair in (best[2:4], best[4:6]))
        rows.append((model, *accuracies, *pairs))
    headings = ("Model", "Tree", "CvR", "NB", "SVM", "Kernel", "Easy P / R", "Hard P / R")
    yield Table(study.description, headings, rows)
    yield study.best_table()
    soft = {model: study.soft_table(model) for model in ("Super", "NoDep")}
    rows = [(model, *row) for model, table in soft.items() for row in table.rows]
    yield Table("Soft classification", ("Model", *soft["Super"].headings), rows)
    yield study.held_out_table()
    kept = [(model, study.selection_table(model).rows) for model in SELECTED_FROM]
    rows = [(model, ", ".join(str(name) for (name,) in names)) for model, names in kept]
    yield Table("Selection", ("Model", "Features kept"), rows)
    yield Table("Checks, by SVM", ("Check", "Accuracy"), list(_checks(study, data, settings)))


def _checks(study: Study, data: Path, settings: ClassifierSettings) -> Iterator[tuple[str, float]]:
    classes, language = study.classes, study.extractor.language
    single = study.extractor.single_sentences

    def by_svm(rows: Array) -> float:
        experiment = Experiment(classes.hard, classes.groups, {"": rows})
        return accuracy(classes.hard, experiment.cross_validated(Configuration("", "SVM")))

    yield "Word count alone", by_svm(np.log([[len(prose.words)] for prose in classes.texts]))
    if not single:
        openings = []
        for prose in classes.texts:
            count = np.cumsum([len(words) for words in prose.sentence_words]).searchsorted(CUT) + 1
            openings.append(prose_from(prose.sentences[:count], language))
        for model in ("Default", "Super"):
            rows = Extractor.of([model], language, settings).rows(openings)
            yield f"{model}, on each text's first {CUT} words", by_svm(rows)
    if language == "sv" and single:
        yield "Full, with NTREX's sentences for the hard ones in testing", _on_ntrex(study, data)
    if language == "sv":
        swevoc = read_word_list(data / "swedish" / "swevoc.tsv")
        for model in ("Lexical", "Super"):
            rows = Extractor.of([model], language, settings, swevoc, single).rows(classes.texts)
            yield f"{model}, with SweVoc", by_svm(rows)


def _on_ntrex(study: Study, data: Path) -> float:
    """The ordinary sentences have one source, so the source to hold out is brought in."""
    known = study.results.experiment
    news = examples.sentences(read_labelled(data / "swedish" / "ordinary_news_ntrex.jsonl"), "sv")
    news = news[: len(known.hard)]
    experiment = Experiment(
        np.concatenate([known.hard, np.ones(len(news), bool)]),
        np.concatenate([known.groups, [f"NTREX {each.group}" for each in news]]),
        {"": np.vstack([known.rows["Full"], study.extractor.rows([each.prose for each in news])])},
    )
    unseen = np.arange(len(experiment.hard)) >= len(known.hard)
    return without_source(experiment, Configuration("", "SVM"), unseen)


def ordering(data: Path, settings: ClassifierSettings, most: int) -> Iterator[Table]:
    """Section 6.7.3's question: does the probability of being easy put graded texts in order?"""
    onestop = _at_most(read_labelled(data / "english" / "onestop.jsonl"), most)
    clear = read_labelled(data / "english" / "clear.jsonl")
    clear = _at_most(clear.take(clear.column("split") == "test"), most)
    articles = np.unique(onestop.column("pair"), return_inverse=True)[1]
    ends = onestop.levels != refit.INTERMEDIATE
    texts, others = (
        [whole_sentences(prose_of(page, "en")) for page in c.pages] for c in (onestop, clear)
    )

    def row(name: str, scores: Array, clear_scores: Array) -> tuple[object, ...]:
        versions = [articles == article for article in np.unique(articles)]
        triples = [each for each in versions if each.sum() == 3]
        in_order = [pairwise_accuracy(onestop.levels[each], scores[each]) == 1 for each in triples]
        return (
            name,
            100 * float(np.mean(in_order)),
            100 * pairwise_accuracy(onestop.levels, scores),
            f"{spearman(onestop.levels, scores):.2f}",
            f"{spearman(clear.levels, clear_scores):.2f}",
        )

    def hardness(model: str, extractor: Extractor, rows: Array, learnt: Array, new: Array) -> Array:
        levels, hard = (
            onestop.levels[learnt],
            onestop.levels[learnt] > refit.INTERMEDIATE,
        )
        classifier = fit(model, extractor, rows[learnt], levels, hard, articles[learnt])
        return -classifier.easy_probability(classifier.linear.scores(new))

    rows = [
        row(name, *(np.array([measure(prose) for prose in each]) for each in (texts, others)))
        for name, measure in (
            ("Word count", lambda prose: len(prose.words)),
            ("Flesch", lambda prose: -formulas.flesch(prose)),
        )
    ]
    for model in COMPARED:
        extractor = Extractor.of([model], "en", settings)
        features, scores = extractor.rows(texts), np.empty(len(texts))
        for fold in range(FOLDS):
            test = articles % FOLDS == fold
            scores[test] = hardness(model, extractor, features, ends & ~test, features[test])
        on_clear = hardness(model, extractor, features, ends, extractor.rows(others))
        rows.append(row(model, scores, on_clear))
    headings = (
        "Ordered by",
        "OneStop: articles with all three in order",
        "OneStop: pairs in order",
        "OneStop: Spearman",
        "CLEAR: Spearman",
    )
    yield Table("Ordering", headings, rows)


def shipped(data: Path, settings: ClassifierSettings, most: int) -> Iterator[Table]:
    """The shipped classifiers on texts of other kinds, and the choice of hardest sentences."""
    yield _swedish_sources(_at_most(refit.corpus(data, "sv"), most), settings)

    english, rows = load_classifier("en", None, settings), []
    for name in ("math", "biology", "medicine-pairs"):
        labelled = _at_most(read_labelled(data / "domains" / f"{name}.jsonl"), most)
        easy = english.measure(labelled.pages)[:, 1]
        shares = (
            100 * np.mean(easy[labelled.levels == n] > 0.5) for n in np.unique(labelled.levels)
        )
        order = 100 * pairwise_accuracy(labelled.levels, -easy)
        rows.append((name, order, ", ".join(f"{share:.0f}" for share in shares)))
    yield Table("English", ("Texts", "Pairs in order", "Called easy at each label, %"), rows)

    cefr = read_labelled(data / "swedish" / "cefr_sentences.jsonl")
    texts, swedish = (
        [prose_of(page, "sv") for page in cefr.pages],
        load_classifier("sv", None, settings),
    )
    measures: dict[str, Array | list[float]] = {
        "LIX": [formulas.lix(prose) for prose in texts],
        "The shipped model": swedish.classifier.linear.scores(swedish.extractor.rows(texts)),
        "Information": [information(prose.words, "sv") for prose in texts],
    }
    rows = [(name, f"{spearman(cefr.levels, scores):.2f}") for name, scores in measures.items()]
    yield Table("Swedish sentences graded A1 to C1", ("Ordered by", "Spearman"), rows)


def _swedish_sources(corpus: Labelled, settings: ClassifierSettings) -> Table:
    """The easy texts have one source, so they are held out by halves while each other source is."""
    publishers = np.char.partition(corpus.column("source"), "/")[:, 0]
    easy, half = corpus.levels == 0, np.arange(len(corpus)) % 2
    rows, figures = [], []
    for publisher in np.unique(publishers[~easy]):
        tested, measures = easy | (publishers == publisher), np.zeros((len(corpus), 2))
        for part in tested & (half == 0), tested & (half == 1):
            fitted = refit.fit(corpus.take(~part & (publishers != publisher)), "sv").classifier
            model = load_classifier("sv", fitted.data(), settings)
            measures[part] = model.measure(corpus.take(part).pages)
        levels, chance = measures.T
        recalls = np.mean(chance[easy] > 0.5), np.mean(chance[tested & ~easy] <= 0.5)
        order = pairwise_accuracy(corpus.levels[tested], levels[tested])
        median = np.nanmedian(levels[tested & ~easy])
        figures.append([50 * sum(recalls), 100 * recalls[1], 100 * order, median])
        rows.append((publisher, *figures[-1]))
    headings = "Left out", "Balanced accuracy", "Its recall", "Pairs in order", "Its median level"
    mean = "Mean", *np.mean(figures, axis=0)
    return Table("The shipped Swedish model, with each source left out", headings, [*rows, mean])


def _at_most(corpus: Labelled, most: int) -> Labelled:
    """The first rows of each label, if the labels are classes."""
    labels = np.unique(corpus.levels)
    if len(labels) > 10:
        return corpus.take(np.arange(len(corpus))[:most])
    return corpus.take(np.concatenate([np.flatnonzero(corpus.levels == n)[:most] for n in labels]))


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,.1f}" if isinstance(value, float) else f"{value:,}"
    return "" if value is None else str(value)


def main() -> None:
    parts = {part.__name__: part for part in (speed, tables, ordering, shipped)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; else all")
    parser.add_argument("--pipelines", default="", help="the folder of spaCy's pipelines")
    parser.add_argument("--most", type=int, default=10_000, help="texts of each class")
    arguments = parser.parse_args()
    settings = ClassifierSettings(pipelines=arguments.pipelines)
    for part in arguments.parts or parts:
        for table in parts[part](arguments.data, settings, arguments.most):
            lines = [table.headings, ["---"] * len(table.headings), *table.rows]
            if table.rows:
                text = "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)
                print(f"{table.title}\n\n{text}\n", flush=True)


if __name__ == "__main__":
    main()
