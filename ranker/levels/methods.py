"""The levels of a corpus in memory, by any method that settings can name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from crawler.concept import Concept
from crawler.page import Page
from indexer.arrays import Array
from indexer.mentions import Mentions
from ranker.levels.anchored import edges_of, graph_weight, need_of, refine
from ranker.levels.bounds import unbounded
from ranker.levels.meeting import first_met
from ranker.levels.model import LanguageModel
from ranker.levels.pins import recalibration
from ranker.levels.placement import Placement
from ranker.levels.table import Levels, Pins
from ranker.paper.iteration import neighbour_mean, only
from ranker.paper.methods import Choice, flesch_levels, iterated
from ranker.paper.names import FROM_FLESCH, ITERATIONS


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
    choice: Choice | None = None,
) -> Levels:
    """All the levels of a corpus, from what `measure` gave for the same method."""
    pins = pins or Pins()
    page_pins = _spread(pins.pages, len(start))
    concept_pins = _spread(pins.concepts, len(concepts))
    own = unbounded(start.astype(float))
    counts = only(mentions.counts, concepts=mentions.distinct)
    if method in ITERATIONS:
        scores, demands = iterated(method, counts, start.astype(float), concepts, choice)
        concept_scores = np.where(counts.sum(axis=1) > 0, scores, np.nan)
        met = neighbour_mean(mentions.counts.T.astype(bool), scores)
        met = np.where(np.isnan(demands), met, demands)
        placement = _pinned(Placement(method, weight=1.0), (scores, met), (page_pins, concept_pins))
    else:
        edges = edges_of(counts)
        refined = refine(edges, own, graph_weight(edges, own) if method == "default" else 0.0)
        placement, demands = replace(refined.placement, method=method), refined.demands
        scores, concept_scores = placement.blend(own, need_of(edges, demands), refined.concepts)
        met = first_met(mentions, scores, concepts, language)
        placement = _pinned(placement, (scores, met), (page_pins, concept_pins))
        if pins.concepts:
            # What the recalibration leaves of a concept's correction goes to the pages that use it.
            left = np.nan_to_num(concept_pins - placement.calibrated(met))
            demands = demands + left / placement.stretch
            scores, concept_scores = placement.blend(own, need_of(edges, demands), refined.concepts)
    return Levels(
        level=_overruled(placement.calibrated(scores), page_pins),
        language_level=placement.calibrated(own),
        concept_level=placement.calibrated(concept_scores),
        pinned=~np.isnan(page_pins),
        of_concepts=_overruled(placement.calibrated(met), concept_pins),
        pinned_concepts=~np.isnan(concept_pins),
        demands=demands,
        placement=placement.packed(),
    )


def _pinned(placement: Placement, scores: Sequence[Array], pins: Sequence[Array]) -> Placement:
    shift, stretch = recalibration(np.concatenate(scores), np.concatenate(pins))
    return replace(placement, shift=shift, stretch=stretch)


def _spread(pins: Mapping[int, float], size: int) -> Array:
    levels = np.full(size, np.nan)
    levels[list(pins)] = list(pins.values())
    return levels


def _overruled(levels: Array, pins: Array) -> Array:
    return np.where(np.isnan(pins), levels, pins).astype(np.float32)
