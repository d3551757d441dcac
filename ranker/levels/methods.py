"""The levels of a corpus in memory, by any method that settings can name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.method_names import ITERATIONS
from readladder.core.scale import bounded, unbounded
from readladder.indexer.concepts.mentions import Mentions
from readladder.ranker.alike import Alike
from readladder.ranker.levels.anchored import edges_of, graph_weight, need_of, refine
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.concept_levels import (
    Courses,
    commonness,
    concept_levels,
    hardest_concepts,
)
from readladder.ranker.levels.iteration import neighbour_mean, subgraph
from readladder.ranker.levels.pins import by_group_pins, by_source_pins, domain_recalibration
from readladder.ranker.levels.published import SelectionOptions, iterated
from readladder.ranker.levels.smoothing import narrowed_twins, smoothed
from readladder.ranker.levels.table import Levels, Pins


def levels_by(
    method: str,
    start: Array,
    mentions: Mentions,
    concepts: Sequence[Concept],
    language: str,
    pins: Pins | None = None,
    options: SelectionOptions | None = None,
    sources: Array | None = None,
    alike: Alike | None = None,
    courses: Courses | None = None,
) -> Levels:
    """All the levels of a corpus, from what `measure` gave for the same method.

    `sources` has a number for each page's book, site or folder, and -1 where it has none.
    """
    pins, sources = pins or Pins(), np.full(len(start), -1) if sources is None else sources
    page_pins = _spread(pins.pages, len(start))
    concept_pins = _spread(pins.concepts, len(concepts))
    own = unbounded(start.astype(float))
    counts = subgraph(mentions.counts, concepts=mentions.distinct)
    moves = steadiness = np.zeros(len(start))
    twins = np.zeros(len(start), bool)
    if method in ITERATIONS:
        scores, demands = iterated(method, counts, start.astype(float), concepts, options)
        concept_scores = np.where(counts.sum(axis=1) > 0, scores, np.nan)
        calibration = Calibration(method, weight=1.0)
    else:
        edges = edges_of(counts)
        refined = refine(edges, own, graph_weight(edges, own) if method == "default" else 0.0)
        calibration, demands = replace(refined.calibration, method=method), refined.demands
        scores, concept_scores = calibration.blend(own, need_of(edges, demands), refined.concepts)
        unpinned = scores
        if method == "default":
            drawn, steadiness = smoothed(scores, sources)
            twins = narrowed_twins(own, drawn, alike) if alike else twins
            moves, scores = np.where(twins, 0, drawn - scores), np.where(twins, own, drawn)
            steadiness[twins] = 0

    common = commonness(concepts, language)

    def concepts_met(scores: Array) -> Array:
        if method not in ITERATIONS:
            return unbounded(concept_levels(mentions.counts, bounded(scores), common, courses))
        met = neighbour_mean(mentions.counts.T.astype(bool), scores)
        return np.where(np.isnan(demands), met, demands)

    met = concepts_met(scores)
    # In a domain with one source, what pins say of that source they say of the domain.
    sources = sources if len(np.unique(sources)) > 1 else np.full(len(start), -1)
    shift, stretch = domain_recalibration(
        np.r_[scores, met], np.r_[page_pins, concept_pins], np.r_[sources, np.full(len(met), -1)]
    )
    calibration = replace(calibration, shift=shift, stretch=stretch)
    blended = scores
    if pins.concepts and method not in ITERATIONS:
        # What the recalibration leaves of a concept's correction goes to the pages that use it.
        demands = demands + np.nan_to_num(concept_pins - calibration.calibrated(met)) / stretch
        pinned, concept_scores = calibration.blend(own, need_of(edges, demands), refined.concepts)
        blended = scores + pinned - unpinned
    unplaced = shift + stretch * blended
    placed, group_level, exact = by_group_pins(
        by_source_pins(unplaced, page_pins, sources), page_pins, pins.groups
    )
    level = _overruled(_overruled(bounded(placed), exact), page_pins)
    if method in ITERATIONS:
        of_concepts = calibration.calibrated(concepts_met(scores + (placed - unplaced) / stretch))
    else:
        of_concepts = concept_levels(mentions.counts, level, common, courses)
    if mentions.senses:
        of_concepts[~mentions.senses.terms] = np.nan
    of_concepts = _overruled(of_concepts, concept_pins)
    concept_level = calibration.calibrated(concept_scores)
    if method not in ITERATIONS:
        concept_level = np.minimum(concept_level, hardest_concepts(counts, of_concepts))
    return Levels(
        level=level,
        language_level=calibration.calibrated(own),
        concept_level=concept_level,
        pinned=~np.isnan(page_pins),
        of_concepts=of_concepts,
        pinned_concepts=~np.isnan(concept_pins),
        demands=demands,
        calibration=calibration.packed(),
        by_company=calibration.calibrated(blended) - calibration.calibrated(blended - moves),
        steadiness=steadiness.astype(np.float32),
        group_level=group_level.astype(np.float32),
    )


def _spread(pins: Mapping[int, float], size: int) -> Array:
    levels = np.full(size, np.nan)
    levels[list(pins)] = list(pins.values())
    return levels


def _overruled(levels: Array, pins: Array) -> Array:
    return np.where(np.isnan(pins), levels, pins).astype(np.float32)
