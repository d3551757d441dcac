"""Why a page has its level."""

import math

from readladder.core.method_names import FROM_FLESCH
from readladder.core.scale import reported
from readladder.core.settings import ClassifierSettings
from readladder.ranker.build import Build
from readladder.ranker.levels.calibration import Calibration
from readladder.ranker.levels.ranges import level_range
from readladder.ranker.models.interface import load_model
from readladder.ranker.results import Explanation, Factor
from readladder.text.prose import prose_of, why_unrated

_CONCEPTS = 8


def explain(build: Build, key: str, classifier_settings: ClassifierSettings) -> Explanation:
    """The page's hardest concepts, the features of its language that count most, and its range."""
    number = build.page_number(key)
    page, summary = build.catalog[number], build.page_summary(number)
    language = build.manifest.language
    prose = prose_of(page, language)
    factors: tuple[Factor, ...] = ()
    if summary.language_level is not None:
        factors = load_model(language, build.model_data, classifier_settings).factors(page)
    return Explanation(
        summary,
        build.graph.hardest(number, limit=_CONCEPTS),
        factors,
        why_unrated(prose, language) if summary.level is None else None,
        *certainty_of(build, number, len(prose.words)),
        group_level=reported(build.levels.group_level[number]),
    )


def certainty_of(build: Build, number: int, words: int) -> tuple[tuple[float, float] | None, float]:
    """A page's range, and how far its company moved it. Only an estimate of ours has either."""
    levels = build.levels
    by_company = float(levels.by_company[number])
    published = Calibration.unpacked(levels.calibration).method in FROM_FLESCH
    if published or levels.pinned[number] or math.isnan(by_company):
        return None, 0.0
    told = not math.isnan(levels.group_level[number])
    found = level_range(float(levels.level[number]), words, float(levels.steadiness[number]), told)
    return found, round(by_company, 2)
