"""Everything that can be said of one text from outside: what `rate` prints."""

import heapq
import math
from dataclasses import dataclass, replace
from typing import Any

from readladder.core.page import Page
from readladder.core.settings import ClassifierSettings
from readladder.crawler.formats.plain import blocks_of
from readladder.indexer.concepts.mentions import concepts_in
from readladder.ranker.answers.hard_sentences import hard_places, hardest_sentences, sentence_loads
from readladder.ranker.answers.text_levels import text_levels
from readladder.ranker.build import Build
from readladder.ranker.models.classifier.model import TrainedModel, load_classifier
from readladder.ranker.models.formulas import FORMULAS
from readladder.ranker.models.interface import LanguageModel, load_model
from readladder.ranker.results import ConceptSummary, Rating
from readladder.text.identification import language_of
from readladder.text.languages import LANGUAGES, REFINED, unread
from readladder.text.prose import prose_of, why_unrated

HARDEST_CONCEPTS = 5

_SEARCHED_CHARACTERS = 200_000  # for the hardest sentences


@dataclass(frozen=True)
class Rater:
    """The models, loaded once for any number of texts."""

    model: LanguageModel
    classifier: TrainedModel | None  # Only English and Swedish have a shipped one.
    build: Build | None
    is_told: bool = False  # whether the texts are said to be in its language

    @classmethod
    def of(
        cls,
        language: str,
        build: Build | None,
        settings: ClassifierSettings,
        model_data: dict[str, Any] | None = None,
    ) -> "Rater":
        """With the domain's model if there is a build, and otherwise with `model_data`."""
        data = build.model_data if build else model_data
        has_one = data or language in REFINED
        classifier = load_classifier(language, data, settings) if has_one else None
        return cls(load_model(language, data, settings), classifier, build)

    def rate(self, page: Page, text: str | None = None) -> Rating:
        """The rating's marks are places in `text`, if the page was read from one, or in its own."""
        language = self.model.language
        own = language if self.is_told else language_of(page, language)
        if own != language and own in LANGUAGES:
            other = Rater.of(own, None, ClassifierSettings())
            return replace(other, build=self.build, is_told=True).rate(page, text)
        prose = prose_of(page, language)
        if reason := unread(own) or why_unrated(prose, language):
            undefined = dict.fromkeys(LANGUAGES[language].formulas)
            return Rating(None, None, None, None, undefined, (), (), (), reason, language=own)
        loads = sentence_loads(prose_of(page, language, _SEARCHED_CHARACTERS))
        return Rating(
            **text_levels(page, len(prose.words), self.model, self.build)._asdict(),
            easy_probability=self._easy_probability(page),
            formulas={
                name: _finite(FORMULAS[name](prose)) for name in LANGUAGES[language].formulas
            },
            hardest_sentences=hardest_sentences(loads),
            marks=hard_places(loads, (text or page.text)[:_SEARCHED_CHARACTERS]),
            hardest_concepts=_hardest_concepts(page, self.build) if self.build else (),
            factors=self.model.factors(page),
            unrated_because=None,
            language=language,
        )

    def _easy_probability(self, page: Page) -> float | None:
        return float(f"{self.classifier.measure([page])[0, 1]:.6g}") if self.classifier else None


def rate_text(
    text: str | Page, language: str, build: Build | None, settings: ClassifierSettings
) -> Rating:
    """A string is always the text itself, never a path or an address."""
    rater = Rater.of(language, build, settings)
    if isinstance(text, str):
        return rater.rate(Page("", "", blocks_of(text)), text)
    return rater.rate(text)


def _finite(value: float) -> float | None:
    return round(value, 2) if math.isfinite(value) else None


def _hardest_concepts(page: Page, build: Build) -> tuple[ConceptSummary, ...]:
    numbers = concepts_in(page, build.lookups.matcher, build.graph.profiles).tolist()
    rated = (each for each in map(build.graph.summary, numbers) if each.level is not None)
    return tuple(heapq.nlargest(HARDEST_CONCEPTS, rated, key=lambda each: each.level or 0))
