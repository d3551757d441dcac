"""The levels of a corpus in memory, by any method that settings can name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.method_names import FROM_FLESCH, ITERATIONS
from readladder.core.page import Page
from readladder.core.scale import unbounded
from readladder.indexer.concepts.mentions import Mentions
from readladder.ranker.levels.anchored import edges_of, graph_weight, need_of, refine
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.concept_levels import concept_scores_of
from readladder.ranker.levels.iteration import neighbour_mean, subgraph
from readladder.ranker.levels.pins import recalibration
from readladder.ranker.levels.published import SelectionOptions, flesch_levels, iterated
from readladder.ranker.levels.table import Levels, Pins
from readladder.ranker.models.interface import LanguageModel


def measure(pages: Sequence[Page], model: LanguageModel, method: str = "default") -> Array:
    """The language levels from which a method starts. Nothing else needs the pages' text."""
    if method in FROM_FLESCH:
        return flesch_levels(pages, model.language).astype(np.float32)
    return model.measure(pages)[:, 0].astype(np.float32)


def levels_by(
    method: str,
    start: Array,
    mentions: Mentions,
    concepts: Sequence[Concept],
    language: str,
    pins: Pins | None = None,
    options: SelectionOptions | None = None,
) -> Levels:
    """All the levels of a corpus, from what `measure` gave for the same method."""
    pins = pins or Pins()
    page_pins = _spread(pins.pages, len(start))
    concept_pins = _spread(pins.concepts, len(concepts))
    own = unbounded(start.astype(float))
    counts = subgraph(mentions.counts, concepts=mentions.distinct)
    if method in ITERATIONS:
        scores, demands = iterated(method, counts, start.astype(float), concepts, options)
        concept_scores = np.where(counts.sum(axis=1) > 0, scores, np.nan)
        met = neighbour_mean(mentions.counts.T.astype(bool), scores)
        met = np.where(np.isnan(demands), met, demands)
        calibration = _pinned(
            Calibration(method, weight=1.0), (scores, met), (page_pins, concept_pins)
        )
    else:
        edges = edges_of(counts)
        refined = refine(edges, own, graph_weight(edges, own) if method == "default" else 0.0)
        calibration, demands = replace(refined.calibration, method=method), refined.demands
        scores, concept_scores = calibration.blend(own, need_of(edges, demands), refined.concepts)
        met = concept_scores_of(mentions, scores, concepts, language)
        calibration = _pinned(calibration, (scores, met), (page_pins, concept_pins))
        if pins.concepts:
            # What the recalibration leaves of a concept's correction goes to the pages that use it.
            left = np.nan_to_num(concept_pins - calibration.calibrated(met))
            demands = demands + left / calibration.stretch
            scores, concept_scores = calibration.blend(
                own, need_of(edges, demands), refined.concepts
            )
    return Levels(
        level=_overruled(calibration.calibrated(scores), page_pins),
        language_level=calibration.calibrated(own),
        concept_level=calibration.calibrated(concept_scores),
        pinned=~np.isnan(page_pins),
        of_concepts=_overruled(calibration.calibrated(met), concept_pins),
        pinned_concepts=~np.isnan(concept_pins),
        demands=demands,
        calibration=calibration.packed(),
    )


def _pinned(
    calibration: Calibration, scores: Sequence[Array], pins: Sequence[Array]
) -> Calibration:
    shift, stretch = recalibration(np.concatenate(scores), np.concatenate(pins))
    return replace(calibration, shift=shift, stretch=stretch)


def _spread(pins: Mapping[int, float], size: int) -> Array:
    levels = np.full(size, np.nan)
    levels[list(pins)] = list(pins.values())
    return levels


def _overruled(levels: Array, pins: Array) -> Array:
    return np.where(np.isnan(pins), levels, pins).astype(np.float32)
