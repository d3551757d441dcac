"""The levels of a text from outside: those that it would get as a page of the domain."""

import numpy as np

from crawler.page import Page
from indexer.arrays import Array
from indexer.vectors import zoned
from ranker.build import Build
from ranker.levels.anchored import need_of
from ranker.levels.bounds import unbounded
from ranker.levels.methods import measure
from ranker.levels.model import LanguageModel
from ranker.levels.placement import Placement
from ranker.paper.names import ITERATIONS
from ranker.scale import reported


def text_levels(
    page: Page, model: LanguageModel, build: Build | None
) -> tuple[float | None, float | None, float | None]:
    """The level, the language level and the concept level."""
    if build is None:
        level = reported(measure([page], model).item())
        return level, level, None
    placement = Placement.unpacked(build.levels.placement)
    own = unbounded(measure([page], model, placement.method).astype(float))
    demands = _demands(page, build)
    need = _need(demands, placement.method)
    blend, concept = placement.blend(own, need, np.array([len(demands)]))
    level, language, concepts = (
        reported(placement.calibrated(score).item()) for score in (blend, own, concept)
    )
    return level, language, concepts


def _demands(page: Page, build: Build) -> Array:
    spans = (span for _, text in zoned(page) for span in build.lookups.names.spans(text))
    demands = build.levels.demands[sorted({number for _, _, number in spans})]
    return np.asarray(demands[~np.isnan(demands)])


def _need(demands: Array, method: str) -> Array:
    if not len(demands):
        return np.array([np.nan])
    if method in ITERATIONS:
        # The paper's new page joins at the mean of its concepts (3.2.2).
        return np.array([demands.mean()])
    return need_of(np.ones((1, len(demands))), demands)
