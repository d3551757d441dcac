"""The levels of a corpus in memory, by any method that settings can name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from crawler.concept import Concept
from crawler.page import Page
from indexer.arrays import Array
from indexer.mentions import Mentions
from ranker.levels.anchored import refine
from ranker.levels.bounds import unbounded
from ranker.levels.meeting import first_met
from ranker.levels.model import LanguageModel
from ranker.levels.pins import recalibration
from ranker.levels.placement import Placement
from ranker.levels.published import FROM_FLESCH, ITERATIONS, flesch_levels, iterated
from ranker.levels.table import Levels, Pins
from ranker.paper.iteration import neighbour_mean, only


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
) -> Levels:
    """All the levels of a corpus, from what `measure` gave for the same method."""
    pins = pins or Pins()
    page_pins = _spread(pins.pages, len(start))
    concept_pins = _spread(pins.concepts, len(concepts))
    own = unbounded(start.astype(float))
    counts = only(mentions.counts, concepts=mentions.distinct)
    if method in ITERATIONS:
        scores, demands = iterated(method, counts, start.astype(float))
        placement = Placement(method, weight=1.0)
        concept_scores = np.where(counts.sum(axis=1) > 0, scores, np.nan)
        met = neighbour_mean(mentions.counts.T.astype(bool), scores)
        met = np.where(np.isnan(demands), met, demands)
    else:
        refined = refine(counts, start.astype(float))
        demands, placement = refined.demands, replace(refined.placement, method=method)
        if method != "default":
            placement = replace(placement, weight=0.0)
        scores, concept_scores = placement.blend(own, refined.need)
        met = first_met(mentions, scores)

    estimates, wanted = np.concatenate([scores, met]), np.concatenate([page_pins, concept_pins])
    shift, stretch = recalibration(estimates[~np.isnan(wanted)], wanted[~np.isnan(wanted)])
    placement = replace(placement, shift=shift, stretch=stretch)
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


def _spread(pins: Mapping[int, float], size: int) -> Array:
    levels = np.full(size, np.nan)
    levels[list(pins)] = list(pins.values())
    return levels


def _overruled(levels: Array, pins: Array) -> Array:
    return np.where(np.isnan(pins), levels, pins).astype(np.float32)
