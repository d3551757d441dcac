"""The levels of a text from outside: those that it would get as a page of the domain."""

import numpy as np

from readladder.core.arrays import Array
from readladder.core.method_names import ITERATIONS
from readladder.core.page import Page
from readladder.core.scale import reported, unbounded
from readladder.indexer.concepts.mentions import concepts_in
from readladder.ranker.build import Build
from readladder.ranker.levels.anchored import need_of
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.methods import measure
from readladder.ranker.models.interface import LanguageModel


def text_levels(
    page: Page, model: LanguageModel, build: Build | None
) -> tuple[float | None, float | None, float | None]:
    """The level, the language level and the concept level."""
    if build is None:
        level = reported(measure([page], model).item())
        return level, level, None
    calibration = Calibration.unpacked(build.levels.calibration)
    own = unbounded(measure([page], model, calibration.method).astype(float))
    demands = _demands(page, build)
    need = _need(demands, calibration.method)
    blend, concept = calibration.blend(own, need, np.array([len(demands)]))
    level, language, concepts = (
        reported(calibration.calibrated(score).item()) for score in (blend, own, concept)
    )
    return level, language, concepts


def _demands(page: Page, build: Build) -> Array:
    demands = build.levels.demands[concepts_in(page, build.lookups.matcher)]
    return np.asarray(demands[~np.isnan(demands)])


def _need(demands: Array, method: str) -> Array:
    if not len(demands):
        return np.array([np.nan])
    if method in ITERATIONS:
        # The paper's new page joins at the mean of its concepts (3.2.2).
        return np.array([demands.mean()])
    return need_of(np.ones((1, len(demands))), demands)
