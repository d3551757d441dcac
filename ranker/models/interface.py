"""The seam for language models: what rates a page by its words and sentences alone."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from readladder.core.arrays import Array
from readladder.core.files import file_digest
from readladder.core.page import Page
from readladder.core.settings import ClassifierSettings
from readladder.ranker.results import Factor
from readladder.text.languages import REFINED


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
        from readladder.ranker.models.english.model import shipped

        return shipped()
    if language not in REFINED and data is None:
        from readladder.ranker.models.general import GeneralModel

        return GeneralModel.shipped(language)
    from readladder.ranker.models.classifier.model import load_classifier

    return load_classifier(language, data, classifier_settings)


def model_for(language: str, main: LanguageModel) -> LanguageModel:
    """What rates a page in this language, in a domain whose model is `main`."""
    return main if language == main.language else load_model(language, None, ClassifierSettings())


@cache
def shipped_digest() -> str:
    """Changes whenever one of the shipped models is fitted again. None of them is loaded."""
    return "".join(file_digest(x)[:4] for x in sorted(Path(__file__).parent.rglob("*.json")))
