"""How likely each of a concept's sentences is to define it.

A logistic regression weighs a sentence's wording, its page, and whether the concept's other
sentences say the same. An entry of an author's glossary needs no judging.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.fitted import probability, regressions
from readladder.indexer.concepts.scanning import Finding, Way
from readladder.text.definitions.shapes import SHAPES

WEIGHTS = Path(__file__).with_name("definitions.json")
SURE = 0.6  # the chance from which a sentence is shown in any domain
WORTH_READING = 0.2  # by words alone

# The fit weighs right and wrong sentences alike. A listed concept is known to be a term, so a
# doubtful sentence is likelier to be right, the more so where much of the list is surely defined.
# Drawn concepts tell nothing of that, since they were drawn for their definitions.
_DEFINED, _LIKELY = (0.2, 0.35), (0.5, 0.4)
_JUDGED = 24  # sentences of a concept, those with the best wordings
_EMPHASISED = 1.5  # log-odds; not fitted, since the labelled books are plain prose


class Passage(NamedTuple):
    """A sentence that may define a concept, with what its page does with the concept."""

    finding: Finding
    page: int
    treatment: float
    teaching: float  # how far the page introduces terms at all
    headed: bool  # whether its section's heading or its page's title is the concept
    emphasised: bool  # whether its paragraph has the concept in bold or italics


def shortlist(passages: Sequence[Passage]) -> list[Passage]:
    """A concept's glossary entries and best wordings, each sentence once."""
    ranked = sorted(passages, key=lambda x: (x.finding.way != Way.GLOSSARY, -x.finding.odds))
    once: dict[tuple[int, ...], Passage] = {}
    for each in ranked:
        once.setdefault((each.page, *each.finding[3:6]), each)
    return [*once.values()][:_JUDGED]


def chances(passages: Sequence[Passage]) -> list[float]:
    marked = {**regressions(WEIGHTS)["definition"], "emphasised": _EMPHASISED}
    return [
        1.0
        if each.finding.way == Way.GLOSSARY
        else probability(marked, {**found, "emphasised": each.emphasised})
        for each, found in zip(passages, signals(passages), strict=True)
    ]


def shown(concepts: Array, chances: Array, listed: int) -> Array:
    """Which of these sentences to show, where pages use so many `listed` concepts, or 0."""
    defined = len(np.unique(concepts[chances >= SURE]))
    least = np.interp(defined / listed, _DEFINED, _LIKELY) if listed else SURE
    return np.asarray(chances >= least)


def defines_its_terms(concepts: Array, chances: Array, count: int) -> bool:
    """Whether a short course surely defines so many of its concepts that they count as listed."""
    return len(np.unique(concepts[chances >= SURE])) >= _DEFINED[1] * count


def signals(passages: Sequence[Passage]) -> list[dict[str, float]]:
    """What is measured of each of one concept's passages."""
    sure = [1.0 if x.finding.way == Way.GLOSSARY else x.finding.chance for x in passages]
    words = [each.finding.words.split() for each in passages]
    votes = defaultdict[str, float](float)
    for own, weight in zip(words, sure, strict=True):
        for word in own:
            votes[word] += weight
    found = []
    for each, own, weight in zip(passages, words, sure, strict=True):
        others = sum(sure) - weight
        shared = sum(sorted((votes[word] - weight for word in own), reverse=True)[:3])
        found.append(
            {
                "wording": each.finding.odds,
                "has rivals": min(others, 1),
                "agreement with the others": shared / (others + 0.5),
                "treatment": math.log(each.treatment),
                "teaching": each.teaching,
                "headed": float(each.headed),
                "content words": math.log1p(len(own)),
                **{shape: float(shape in each.finding.shapes.split()) for shape in SHAPES},
            }
        )
    return found
