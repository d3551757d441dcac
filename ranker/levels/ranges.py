"""How far a level may be off. The figures are from English books that a model hadn't seen."""

import math

from readladder.core.scale import EASIEST, HARDEST
from readladder.text.languages import REFINED

# Those in which the shared model has put graded texts in order
MEASURED = frozenset({"de", "fr", "it", "pt", "ru"})

# Variances, in levels squared
_OF_BOOK = 0.75  # what a whole book is misjudged by
_BY_SHARED_MODEL = 1.7  # the same, by the model that languages share
_UNMEASURED = 1.0  # more, as translations of one text differ by about a level
_OF_PAGE = 0.2  # what a page strays from its book by, however long it is
_OF_WORD = 40.0  # and further, divided by its words
_FOUR_IN_FIVE = 1.28  # standard deviations


def level_range(
    level: float, words: int, steadiness: float = 0.0, told: bool = False, language: str = "en"
) -> tuple[float, float]:
    """The levels between which a page's label lies four times in five.

    `steadiness` is how strongly its source drew it. `told` says that its group's level is known.
    """
    own = (_OF_PAGE + _OF_WORD / max(words, 1)) * (1 - steadiness) ** 2
    book = _OF_BOOK
    if language not in REFINED:
        book = _BY_SHARED_MODEL + _UNMEASURED * (language not in MEASURED)
    margin = _FOUR_IN_FIVE * math.sqrt(own + book * (0.25 if told else 1))
    return round(max(level - margin, EASIEST), 1), round(min(level + margin, HARDEST), 1)
