"""A classifier at work as a domain's language model: the shipped Swedish one, or a user's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from importlib.metadata import version
from typing import Any

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import BadInput
from readladder.core.page import Page
from readladder.core.scale import bounded
from readladder.core.settings import ClassifierSettings
from readladder.ranker.models.classifier.phrases import phrase
from readladder.ranker.models.classifier.stored import Classifier, from_data, shipped
from readladder.ranker.models.features.extractor import Extractor
from readladder.ranker.models.features.pipelines import identity
from readladder.ranker.models.features.running_text import whole_sentences
from readladder.ranker.results import Factor
from readladder.text.languages import LANGUAGES
from readladder.text.prose import prose_of, why_unrated


@dataclass(frozen=True)
class TrainedModel:
    classifier: Classifier
    extractor: Extractor

    @property
    def language(self) -> str:
        return self.classifier.language

    @property
    def fingerprint(self) -> str:
        parts = [self.classifier.text(), version("wordfreq")]
        if pipeline := self.extractor.pipeline:
            parts += [identity(pipeline), str(self.extractor.parsed_words)]
        return blake2b("\0".join(parts).encode(errors="replace"), digest_size=8).hexdigest()

    def measure(self, pages: Sequence[Page]) -> Array:
        """Each page's language level, and the probability that it is easy to read.

        The level follows the margin. The probability is nearly 0 for all that is harder than the
        hard examples, and could not put those pages in order (section 6.7.1).
        """
        rated, rows = self._rows(pages)
        scores = self.classifier.linear.scores(rows)
        measures = np.full((len(pages), 2), np.nan)
        measures[rated, 0] = bounded(scores)
        measures[rated, 1] = self.classifier.easy_probability(scores)
        return measures

    def factors(self, page: Page) -> tuple[Factor, ...]:
        rated, rows = self._rows([page])
        return self.classifier.linear.factors(rows[0], phrase) if rated else ()

    def _rows(self, pages: Sequence[Page]) -> tuple[list[int], Array]:
        texts = [prose_of(page, self.language) for page in pages]
        rated = [n for n, prose in enumerate(texts) if not why_unrated(prose, self.language)]
        return rated, self.extractor.rows([whole_sentences(texts[n]) for n in rated])


def load_classifier(
    language: str, data: dict[str, Any] | None, settings: ClassifierSettings
) -> TrainedModel:
    """The model in `data`, or else the shipped one. Fails at once if its pipeline is missing."""
    classifier = shipped(language) if data is None else from_data(data)
    if classifier.language != language:
        raise BadInput(
            f"The model is for {LANGUAGES[classifier.language].name}, "
            f"not {LANGUAGES[language].name}: "
            f"train one with --language {language}."
        )
    extractor = Extractor.of([classifier.model], language, settings, classifier.word_list)
    if extractor.names != classifier.features:
        raise BadInput("The model has other features than this readladder: train it again.")
    return TrainedModel(classifier, extractor)
