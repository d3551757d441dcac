"""Every method measured on one labelled corpus, as in the paper's Tables 2 and 3."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.errors import BadInput
from readladder.core.method_names import FROM_FLESCH, ICS_SHARE, WARM_STARTS
from readladder.core.scale import EASIEST, HARDEST, bounded
from readladder.indexer.concepts.mentions import Mentions, mentions_in
from readladder.ranker.alike import alike_among
from readladder.ranker.evaluation.baselines import CLASSIFIERS, FOLDS, cross_validated
from readladder.ranker.evaluation.curves import Point, selection_curves
from readladder.ranker.levels.iteration import subgraph
from readladder.ranker.levels.measuring import measure
from readladder.ranker.levels.methods import levels_by
from readladder.ranker.levels.published import SelectionOptions, flesch_levels, iterated
from readladder.ranker.metrics import ranking
from readladder.ranker.models.interface import LanguageModel
from readladder.ranker.training.labelled import Labelled

FROM_MODEL = ("language", "default")
METHODS = ("words", *FROM_FLESCH, *WARM_STARTS, *CLASSIFIERS, *FROM_MODEL)
USUAL_METHODS = ("words", "flesch", "ic", "ics", *CLASSIFIERS, *FROM_MODEL)
GROUPINGS = ("article", "pair", "source")


@dataclass(frozen=True, slots=True)
class MethodFigures:
    """One method's figures. Each interval is a 95% bootstrap interval."""

    method: str
    pairwise: float | None
    pairwise_interval: tuple[float, float] | None
    spearman: float | None
    spearman_interval: tuple[float, float] | None
    mean_error: float | None
    mean_error_interval: tuple[float, float] | None
    pages: int
    pairs: int
    unrated: int
    held_out: bool  # false if the method may have been fitted on some of these pages


@dataclass(frozen=True)
class Comparison:
    """Each costly step is taken once, and only if a method asks for it."""

    corpus: Labelled  # rows with no label are part of the graph, but are not measured
    concepts: Sequence[Concept]
    model: LanguageModel
    group: str | None  # the field whose rows stay together in folds and resamples
    on_scale: bool
    resamples: int
    share: float = ICS_SHARE  # of the pages or concepts, for the methods that select

    def row(self, method: str) -> MethodFigures:
        truth, scores = self.truth, self._scores(method)

        def figure(
            measure: ranking.Measure, wanted: bool = True
        ) -> tuple[float | None, tuple[float, float] | None]:
            value = ranking.defined(measure(truth, scores)) if wanted else None
            if value is None:
                return None, None
            bounds = ranking.bootstrap(measure, truth, scores, self._groups, self.resamples)
            low, high = map(ranking.defined, bounds)
            return value, None if low is None or high is None else (low, high)

        return MethodFigures(
            method,
            *figure(ranking.pairwise_accuracy),
            *figure(ranking.spearman),
            *figure(ranking.mean_error, self.on_scale and method != "words"),
            pages=len(truth),
            pairs=ranking.qualified_pairs(truth),
            unrated=int(np.isnan(scores).sum()),
            held_out=method not in FROM_MODEL or self.fitted_on == 0,
        )

    def curves(self) -> list[Point]:
        return list(selection_curves(self._iterated, self.truth, self.search_ranks))

    @cached_property
    def search_ranks(self) -> Array:
        return np.array([page.rank or 0 for page in self.corpus.pages])

    @cached_property
    def truth(self) -> Array:
        return np.asarray(self.corpus.levels[self._labelled])

    @cached_property
    def fitted_on(self) -> int | None:
        """How many labelled pages the model was fitted on; None if it can't tell."""
        if not hasattr(self.model, "fitted_on"):
            return None
        return int(self.model.fitted_on(self.corpus.labelled().pages).sum())

    @cached_property
    def mentions(self) -> Mentions:
        return mentions_in(self.corpus.pages, self.concepts, self.model.language)

    def _scores(self, method: str) -> Array:
        if method == "words":
            pages = self.corpus.labelled().pages
            return np.array([len(page.text.split()) for page in pages], float)
        if method in CLASSIFIERS:
            counts = self.mentions.counts[self._labelled][:, self.mentions.distinct]
            return cross_validated(method, counts, self.truth, self._groups)
        if method in FROM_MODEL:
            names = np.array([page.source for page in self.corpus.pages])
            sources = np.where(names == "", -1, np.unique(names, return_inverse=True)[1])
            graph = self.mentions, self.concepts, self.model.language
            alike = alike_among(self.corpus.pages, self.model.language)
            levels = levels_by(method, self._by_model, *graph, sources=sources, alike=alike)
            return np.asarray(levels.level[self._labelled])
        if method == "flesch":
            return np.asarray(self._by_flesch[self._labelled])
        return self._iterated(method, SelectionOptions(self.share, self.search_ranks))

    def _iterated(self, method: str, options: SelectionOptions) -> Array:
        counts = subgraph(self.mentions.counts, concepts=self.mentions.distinct)
        scores, _ = iterated(method, counts, self._by_flesch, self.concepts, options)
        return bounded(scores[self._labelled])

    @cached_property
    def _by_flesch(self) -> Array:
        return flesch_levels(self.corpus.pages, self.model.language)

    @cached_property
    def _by_model(self) -> Array:
        return measure(self.corpus.pages, self.model, "language")

    @cached_property
    def _labelled(self) -> Array:
        return np.asarray(~np.isnan(self.corpus.levels))

    @cached_property
    def _groups(self) -> Array:
        return groups_of(self.corpus, self.group)


def in_fixed_order(corpus: Labelled) -> Labelled:
    """The rows as a build orders them, so that no figure depends on their order in the file."""
    keys = [(page.key, page.digest) for page in corpus.pages]
    order = sorted(range(len(corpus)), key=lambda row: (keys[row], corpus.levels[row]))
    return corpus.take(np.array(order))


def grouping(corpus: Labelled, named: str | None) -> str | None:
    """The field to group by: the one named, or else the first usual one that fills the folds."""
    labelled = corpus.labelled()
    values = {field: set(labelled.column(field)) - {""} for field in (*GROUPINGS, named) if field}
    if named is None:
        return next((field for field in GROUPINGS if len(values[field]) >= FOLDS), None)
    if named == "id":
        return None
    if len(values[named]) < 2:
        raise BadInput(
            f'The field "{named}" has fewer than two values in the labelled rows: '
            "group by another, or by id to keep each page apart."
        )
    return named


def groups_of(corpus: Labelled, field: str | None) -> Array:
    """A number for each labelled row's group. A row that lacks the field is a group of one."""
    labelled = corpus.labelled()
    alone = np.arange(len(labelled))
    if field is None:
        return alone
    values = labelled.column(field)
    return np.where(values == "", -1 - alone, np.unique(values, return_inverse=True)[1])


def fits_scale(truth: Array) -> bool:
    return bool(np.nanmin(truth) >= EASIEST and np.nanmax(truth) <= HARDEST)


def looks_on_scale(truth: Array) -> bool:
    """Labels that stop at 5 are more likely another scale's: three bands, five stars, CEFR."""
    return fits_scale(truth) and bool(np.nanmax(truth) > 5)
