"""Whether a page explains a concept or only mentions it: Zhao & Kan's open question in 4.1.3."""

import numpy as np

from readladder.core.arrays import Array

EXPLAINS = 2.0  # the treatment from which a page counts as explaining a concept
PASSING = 1.0  # about the most that one mention scores


def treatment(count: Array, in_title: Array, in_heading: Array, share: Array) -> Array:
    """How fully a page treats a concept that makes up `share` of the page's mentions.

    A passing mention scores about 0.6. It takes the title, a heading and a few mentions, or five
    to ten mentions, to reach `EXPLAINS`. The share keeps a long page from winning by its length.
    """
    evidence = np.log1p(count) + 1.5 * (in_title > 0) + 0.8 * (in_heading > 0)
    return np.asarray(evidence * (0.7 + np.sqrt(share)), np.float32)


def worth_reading(treatments: Array) -> Array:
    """Of a concept's pages, those that explain it; failing any, those that come nearest."""
    best = treatments.max(initial=0)
    return treatments >= (EXPLAINS if best >= EXPLAINS else max(0.7 * best, PASSING))


def topicality(pages: Array, explaining: Array, headed: Array) -> Array:
    """How far each concept is a topic, from how many of its pages explain it or are headed by it.

    "Choose" and "near" are on PlanetMath's list and on many pages, but no page is about them.
    """
    return np.asarray((explaining + 0.1) ** 0.2 * (headed + 0.1) ** 0.3 / np.sqrt(pages + 2))
