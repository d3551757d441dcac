"""The shipped English language model: a weighted sum of features, kept as JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, dataclass
from functools import cache
from hashlib import blake2b
from itertools import compress
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.core.page import Page
from readladder.ranker.models.english.features import (
    COLUMNS,
    FEATURES,
    LENGTH,
    VERSION,
    features_of,
)
from readladder.ranker.models.english.graded_terms import graded
from readladder.ranker.models.fingerprints import fingerprint
from readladder.ranker.models.linear import LinearModel, on_the_scale
from readladder.ranker.results import Factor
from readladder.text.prose import FEWEST_WORDS, Prose, prose_of, why_unrated

SHIPPED = Path(__file__).with_name("model.json")


@dataclass(frozen=True)
class Term:
    """One feature's part in the sum. Past the range that was fitted on, it counts no further."""

    weight: float
    mean: float
    low: float
    high: float
    to_length: float = 0.0  # its weight in foretelling the sentence length of a text that has none


@dataclass(frozen=True)
class EnglishModel:
    base: float  # the score of a page that is average in every feature
    terms: dict[str, Term]  # in the order of COLUMNS
    seen: str  # the marks of the pages that it was fitted on, with spaces between
    without: tuple[str, ...] = ()  # subjects whose graded terms it doesn't know
    language = "en"

    @property
    def fingerprint(self) -> str:
        parts = VERSION, graded(self.without).digest, self.base, self.terms
        return blake2b(repr(parts).encode(), digest_size=8).hexdigest()

    def measure(self, pages: Sequence[Page]) -> Array:
        return self.levels(feature_rows(pages, self.without)).reshape(-1, 1)

    def levels(self, rows: Array) -> Array:
        """The language levels of pages whose `feature_rows` are known."""
        return on_the_scale(self._linear.scores(rows))

    def factors(self, page: Page) -> tuple[Factor, ...]:
        row = feature_rows([page], self.without)[0]
        measured = set(compress(FEATURES, ~np.isnan(row)))

        def phrase(feature: str, high: bool) -> str | None:
            return FEATURES[feature][not high] if feature in measured else None

        return self._linear.factors(row, phrase)

    def fitted_on(self, pages: Sequence[Page]) -> Array:
        """Which of these pages were among its examples, whatever their ids and titles."""
        seen = set(self.seen.split())
        return np.array([fingerprint(page) in seen for page in pages], bool)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    @classmethod
    def open(cls, path: Path) -> "EnglishModel":
        data = json.loads(path.read_text(encoding="utf-8"))
        terms = {name: Term(**data["terms"][name]) for name in COLUMNS}
        return cls(data["base"], terms, data["seen"], tuple(data["without"]))

    @property
    def _linear(self) -> LinearModel:
        weights, means, lows, highs, to_length = np.array([*map(astuple, self.terms.values())]).T

        def scaled(rows: Array) -> Array:
            return with_lengths(rows.clip(lows, highs) - means, to_length)

        return LinearModel(COLUMNS, scaled, weights, self.base)


def with_lengths(centred: Array, to_length: Array) -> Array:
    """The rows, with the sentence length that is usual for its words wherever a text has none."""
    missing = np.isnan(centred) & (np.array(COLUMNS) == LENGTH)
    return np.where(missing, (np.where(missing, 0, centred) @ to_length)[..., None], centred)


@cache
def shipped() -> EnglishModel:
    return EnglishModel.open(SHIPPED)


def feature_rows(pages: Sequence[Page], without: tuple[str, ...] = ()) -> Array:
    """A row of COLUMNS for each page, all NaN if it can't be rated."""
    return prose_rows(map(ratable, pages), without)


def prose_rows(texts: Iterable[Prose | None], without: tuple[str, ...]) -> Array:
    unrated = np.full(len(COLUMNS), np.nan)
    rows = [features_of(prose, graded(without)) if prose else unrated for prose in texts]
    return np.reshape(rows, (-1, len(COLUMNS)))


def ratable(page: Page) -> Prose | None:
    prose = prose_of(page, "en")
    # The count comes first, since the test of a short text's language would load a large model.
    return None if len(prose.words) < FEWEST_WORDS or why_unrated(prose, "en") else prose
