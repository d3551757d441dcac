"""A fitted classifier as plain data, which NumPy alone can apply."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import BadInput, OverLimit
from readladder.ranker.models.features.extractor import MODELS
from readladder.ranker.models.features.word_lists import WordList
from readladder.ranker.models.linear import LinearModel, Scaling
from readladder.text.decoding import decode
from readladder.text.languages import LANGUAGES

FORMAT = 1  # Raise it when a feature's definition changes.
MAX_BYTES = 30_000_000
_CURE = "make one with `readladder train`"


@dataclass(frozen=True)
class Classifier:
    """A text's score is its margin, stretched so that it reads as a level."""

    language: str
    model: str
    features: list[str]
    centre: list[float]
    spread: list[float]
    weights: list[float]  # levels for each standard deviation
    bias: float
    boundary: float  # the score at which easy and hard are equally likely
    steepness: float  # the log odds of being hard, for each level above the boundary
    word_list: WordList | None

    @property
    def linear(self) -> LinearModel:
        scaling = Scaling(np.array(self.centre), np.array(self.spread))
        return LinearModel(self.features, scaling, np.array(self.weights), self.bias)

    def easy_probability(self, scores: Array) -> Array:
        return np.asarray(np.exp(-np.logaddexp(0, self.steepness * (scores - self.boundary))))

    def data(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    def text(self) -> str:
        """JSON, with a field to a line."""
        fields = (
            f'"{name}": {json.dumps(value, ensure_ascii=False)}'
            for name, value in self.data().items()
        )
        return "{\n  " + ",\n  ".join(fields) + "\n}\n"


def from_data(data: object, name: str = "The domain's model") -> Classifier:
    """The data may come from anywhere, so all of it is checked."""
    if not isinstance(data, dict) or "format" not in data:
        raise BadInput(f"{name} is not a readladder model: {_CURE}.")
    if data["format"] != FORMAT:
        raise BadInput(f"{name} is from another version of readladder: {_CURE}.")
    try:
        classifier = Classifier(**{key: value for key, value in data.items() if key != "format"})
        sound = _is_sound(classifier)
    except (TypeError, AttributeError):
        sound = False
    if not sound:
        raise BadInput(f"{name} is damaged: {_CURE}.")
    return classifier


def read_classifier(path: Path) -> Classifier:
    if path.stat().st_size > MAX_BYTES:
        raise OverLimit(f"{path} is over {MAX_BYTES:,} bytes, and so no model: {_CURE}.")
    try:
        data = json.loads(decode(path.read_bytes()))
    except (ValueError, RecursionError):
        data = None
    return from_data(data, str(path))


def shipped_file(language: str) -> Path:
    return Path(__file__).with_name(f"{language}.json")


def shipped(language: str) -> Classifier:
    return read_classifier(shipped_file(language))


def _is_sound(classifier: Classifier) -> bool:
    columns = classifier.centre, classifier.spread, classifier.weights
    numbers = [number for column in columns for number in column]
    numbers += [classifier.bias, classifier.boundary, classifier.steepness]
    return (
        classifier.language in LANGUAGES
        and classifier.model in MODELS
        and all(len(column) == len(classifier.features) for column in columns)
        and all(isinstance(number, int | float) and abs(number) < 1e12 for number in numbers)
        and all(spread > 1e-12 for spread in classifier.spread)
        and all(isinstance(letters, str) for letters in (classifier.word_list or {}).values())
    )
