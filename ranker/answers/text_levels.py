"""The levels of a text from outside: those that it would get as a page of the domain."""

from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.method_names import FROM_FLESCH, ITERATIONS
from readladder.core.page import Page
from readladder.core.scale import reported, unbounded
from readladder.indexer.concepts.mentions import concepts_in
from readladder.ranker.answers.explanation import certainty_of
from readladder.ranker.build import Build
from readladder.ranker.levels.anchored import need_of
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.measuring import measure
from readladder.ranker.levels.ranges import level_range
from readladder.ranker.models.fingerprints import fingerprint
from readladder.ranker.models.interface import LanguageModel


class TextLevels(NamedTuple):
    level: float | None
    language_level: float | None
    concept_level: float | None
    level_range: tuple[float, float] | None
    by_company: float = 0.0
    stored_as: str | None = None


def text_levels(page: Page, words: int, model: LanguageModel, build: Build | None) -> TextLevels:
    """A text that the domain holds has its page's levels. Any other is rated with no source."""
    calibration = Calibration.unpacked(build.levels.calibration) if build else Calibration()
    own = unbounded(measure([page], model, calibration.method).astype(float))
    demands, hardest = _concepts(page, build) if build else (np.empty(0), np.nan)
    need = _need(demands, calibration.method)
    blend, concept = calibration.blend(own, need, np.array([len(demands)]))
    concept = calibration.calibrated(concept)
    if calibration.method not in ITERATIONS:
        concept = np.minimum(concept, hardest)
    level, language = (reported(calibration.calibrated(score).item()) for score in (blend, own))
    concepts = reported(concept.item())
    if build and len(same := np.flatnonzero(build.levels.marks == int(fingerprint(page), 16))):
        stored = build.page_summary(number := int(same[0]))
        margins = certainty_of(build, number, words)
        return TextLevels(stored.level, language, concepts, *margins, stored.id)
    if level is None or calibration.method in FROM_FLESCH:
        return TextLevels(level, language, concepts, None)
    return TextLevels(level, language, concepts, level_range(level, words, language=model.language))


def _concepts(page: Page, build: Build) -> tuple[Array, float]:
    """The demands of the text's concepts, and the level of its hardest."""
    numbers = concepts_in(page, build.lookups.matcher, build.graph.profiles)
    demands, levels = build.levels.demands[numbers], build.levels.of_concepts[numbers]
    return demands[~np.isnan(demands)], float(np.fmax.reduce(levels, initial=np.nan))


def _need(demands: Array, method: str) -> Array:
    if not len(demands):
        return np.array([np.nan])
    if method in ITERATIONS:
        # The paper's new page joins at the mean of its concepts (3.2.2).
        return np.array([demands.mean()])
    return need_of(np.ones((1, len(demands))), demands)
