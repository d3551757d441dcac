"""Why a page has its level."""

from readladder.core.settings import ClassifierSettings
from readladder.ranker.build import Build
from readladder.ranker.models.interface import load_model
from readladder.ranker.results import Explanation
from readladder.text.prose import prose_of, why_unrated

_CONCEPTS = 8


def explain(build: Build, key: str, classifier_settings: ClassifierSettings) -> Explanation:
    """The page's hardest concepts, and the features of its language that count most."""
    number = build.page_number(key)
    page, summary = build.catalog[number], build.page_summary(number)
    language = build.manifest.language
    concepts = build.graph.hardest(number, limit=_CONCEPTS)
    if summary.language_level is None:
        reason = why_unrated(prose_of(page, language), language) if summary.level is None else None
        return Explanation(summary, concepts, (), reason)
    model = load_model(language, build.model_data, classifier_settings)
    return Explanation(summary, concepts, model.factors(page), None)
