"""The tables of chapter 6, for any labelled texts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from readladder.core.tasks import Progress, silent
from readladder.ranker.evaluation.cross_validation import (
    Experiment,
    Results,
    hard_sources,
    run,
    without_source,
)
from readladder.ranker.evaluation.feature_selection import selected
from readladder.ranker.metrics.classification import hard_scores, soft_scores
from readladder.ranker.models.features.extractor import MODELS, THESIS_MODELS, Extractor
from readladder.ranker.training import examples
from readladder.ranker.training.examples import Classes
from readladder.ranker.training.labelled import Labelled
from readladder.text.quantities import counted

SOFT_MODELS = ("Super", "NoDep", "Default")
SELECTED_FROM = ("Morpho-Syntactic", "Syntactic", "Super")

_HARD = ("Accuracy", "Easy precision", "Easy recall", "Hard precision", "Hard recall")
_SOFT = ("Correct", "AmbCorr", "AmbErr", "Erroneous", "Perfect", "# ECs")


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: Sequence[tuple[Any, ...]]  # an undefined figure is None


@dataclass(frozen=True)
class Study:
    """Every model and algorithm on one data set."""

    classes: Classes
    extractor: Extractor
    results: Results

    @classmethod
    def of(cls, labelled: Labelled, extractor: Extractor, progress: Progress = silent) -> "Study":
        """The extractor is one for all of MODELS."""
        language = extractor.language
        if extractor.single_sentences:
            classes = examples.balanced(examples.sentences(labelled, language), examples.SENTENCES)
        else:
            classes = examples.balanced(examples.documents(labelled, language), examples.DOCUMENTS)
        rows = extractor.rows(classes.texts, progress)
        by_model = {model: rows[:, extractor.columns(model)] for model in MODELS}
        experiment = Experiment(classes.hard, classes.groups, by_model)
        return cls(classes, extractor, run(experiment, progress))

    @property
    def description(self) -> str:
        unit = "sentences" if self.extractor.single_sentences else "documents"
        hard = self.classes.hard
        labels = np.array([example.label for example in self.classes.examples])
        return (
            f"{hard.sum():,} easy {unit} (labels up to {labels[~hard].max():g}) and as many hard "
            f"ones (from {labels[hard].min():g}), in seven folds. Figures are percentages."
        )

    def rows(self) -> list[dict[str, Any]]:
        """Those of all the tables, each with its table's title."""
        return [
            {"table": table.title, **dict(zip(table.headings, row, strict=True))}
            for table in self.tables()
            for row in table.rows
        ]

    def tables(self) -> Iterator[Table]:
        yield from map(self.hard_table, MODELS)
        yield from map(self.soft_table, SOFT_MODELS)
        yield self.best_table()
        if (held_out := self.held_out_table()).rows:
            yield held_out
        yield from map(self.selection_table, SELECTED_FROM)

    def hard_table(self, model: str) -> Table:
        size = len(self.extractor.columns(model))
        title = f"Hard classification: {model} ({counted(size, 'feature')})"
        rows = [
            _row(each.algorithm, hard_scores(self.classes.hard, probabilities))
            for each, probabilities in self.results.probabilities.items()
            if each.model == model
        ]
        return Table(title, ("Algorithm", *_HARD), rows)

    def soft_table(self, model: str) -> Table:
        rows = [
            _row(each.algorithm, soft_scores(self.classes.hard, probabilities))
            for each, probabilities in self.results.probabilities.items()
            if each.model == model
        ]
        return Table(f"Soft classification: {model}", ("Algorithm", *_SOFT), rows)

    def best_table(self) -> Table:
        rows: list[tuple[object, ...]] = []
        for name, models in (("The thesis's ten models", THESIS_MODELS), ("All models", MODELS)):
            accuracy, wins = self.results.best(models)
            chosen = (f"{each.model} {each.algorithm} ({n})" for each, n in wins.most_common())
            rows.append((name, accuracy, ", ".join(chosen)))
        headings = ("Chosen among", "Accuracy", "Chosen (in how many folds)")
        return Table("The best configuration, chosen in inner folds", headings, rows)

    def held_out_table(self) -> Table:
        experiment, sources = self.results.experiment, self.classes.sources
        shown = [
            self.results.best([model])[1].most_common(1)[0][0]
            for model in ("LIX", *SOFT_MODELS, "Full")
        ]
        rows: list[tuple[object, ...]] = [
            (source, *(without_source(experiment, each, sources == source) for each in shown))
            for source in hard_sources(self.classes)
        ]
        headings = ("Held out", *(f"{each.model} {each.algorithm}" for each in shown))
        return Table("Accuracy with one source of hard texts held out", headings, rows)

    def selection_table(self, model: str) -> Table:
        names, columns = self.extractor.names, self.extractor.columns(model)
        kept = selected(self.results.experiment.rows[model], self.classes.hard)
        return Table(
            f"Selection keeps {len(kept)} of {model}'s {len(columns)} features",
            ("Feature",),
            [(names[columns[column]],) for column in kept],
        )


def _row(algorithm: str, scores: Sequence[float]) -> tuple[object, ...]:
    return (algorithm, *(None if math.isnan(score) else score for score in scores))
