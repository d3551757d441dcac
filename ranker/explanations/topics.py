"""For each page, an easier and a harder one on its topic.

A logistic regression says how likely two alike pages are to be on one topic. There is one for
domains with a sentence model, and one for those without.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from readladder.core.arrays import Array
from readladder.core.scale import steps, unbounded
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.ranker.alike import Alike
from readladder.ranker.explanations.table import GAP_OF_A_STEP

WEIGHTS = Path(__file__).with_name("topics.json")

_LIKELY = 0.5
_A_LEVEL_MORE = 0.03  # of probability, which each level beyond the first costs a candidate
_BATCH = 1 << 12  # pairs


class Meanings(NamedTuple):
    """A unit vector for each page, and one for its title."""

    pages: Array
    titles: Array


def meanings_of(encoded: PassageVectors | None, catalog: Catalog) -> Meanings | None:
    """None unless every passage is encoded."""
    if not (encoded and encoded.complete):
        return None
    bounds = catalog.section_bounds
    return Meanings(encoded.of_pages(bounds), encoded.of_titles(bounds))


def easier_and_harder(alike: Alike, chances: Array, levels: Array) -> Array:
    """Two rows of page numbers, with -1 where there is no such page. `chances` are `on_topic`'s."""
    found = np.full((2, len(levels)), -1, np.int32)
    scores = unbounded(levels)  # The ends of the scale are squeezed, and 6.4 to 6.8 is far.
    # Pages many levels apart that share a word seldom share its topic, so they need more evidence.
    beyond = np.maximum(abs(levels[alike.pages] - levels[alike.others]) - 1, 0)
    chances = chances - _A_LEVEL_MORE * beyond
    pages, others, chances = (each[chances >= _LIKELY] for each in (*alike[:2], chances))
    order = np.lexsort((-chances, pages))
    pages, others, at = pages[order], others[order], steps(levels)
    for row, way in zip(found, (-1, 1), strict=True):
        apart = (at[pages] != at[others]) & (
            way * (scores[others] - scores[pages]) >= GAP_OF_A_STEP
        )
        having, firsts = np.unique(pages[apart], return_index=True)
        row[having] = others[apart][firsts]
    return found


def on_topic(alike: Alike, meanings: Meanings | None) -> Array:
    """For each pair, the probability that a reader of the page finds the other on its topic."""
    weights = _weights()["meaning" if meanings else "words"]
    odds = sum(weights[name] * values for name, values in signals(alike, meanings).items())
    return np.asarray(expit(odds + weights["bias"]), np.float32)


def signals(alike: Alike, meanings: Meanings | None) -> dict[str, Array]:
    """What is measured of each pair."""
    # In a narrow subject all pages are alike, and the nearest may be some third page's twin.
    best = np.zeros(1 + max(alike.pages.max(initial=0), alike.others.max(initial=0)), np.float32)
    np.maximum.at(best, alike.pages, alike.likeness)
    found = {
        "keywords": alike.likeness,
        "the page's best keywords": best[alike.pages],
        "the other's best keywords": best[alike.others],
        "title in the other": alike.title_in_other,
        "title of the other": alike.title_of_other,
    }
    if meanings:
        found["meaning"] = _cosines(meanings.pages, meanings.pages, alike)
        found["title's meaning in the other"] = _cosines(meanings.titles, meanings.pages, alike)
    return found


def _cosines(of_pages: Array, of_others: Array, alike: Alike) -> Array:
    found = np.empty(len(alike.pages), np.float32)
    for start in range(0, len(found), _BATCH):
        part = slice(start, start + _BATCH)
        found[part] = np.vecdot(of_pages[alike.pages[part]], of_others[alike.others[part]])
    return found


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights
