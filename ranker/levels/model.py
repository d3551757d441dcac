"""The seam for language models: what rates a page by its words and sentences alone."""

from collections.abc import Sequence
from typing import Any, Protocol

from crawler.page import Page
from indexer.arrays import Array
from ranker.results import Factor
from ranker.sjoholm.settings import ClassifierSettings


class LanguageModel(Protocol):
    """An implementation is picklable, since pages are measured in workers."""

    @property
    def language(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Changes whenever `measure` would."""

    def measure(self, pages: Sequence[Page]) -> Array:
        """A row for each page, with its language level first. An unrated page's row is NaN."""

    def factors(self, page: Page) -> tuple[Factor, ...]:
        """What moves the page's language level most, strongest first."""


def load_model(
    language: str, data: dict[str, Any] | None, classifier_settings: ClassifierSettings
) -> LanguageModel:
    """The model that a domain brought as `data`, or else the language's shipped one."""
    if language == "en" and data is None:
        from ranker.levels.english import shipped

        return shipped()
    from ranker.sjoholm.trained import load

    return load(language, data, classifier_settings)
