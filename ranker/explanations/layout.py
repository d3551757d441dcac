"""Chooses the sections that introduce each concept and the sentences that define it."""

from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, Arrays, save_arrays
from readladder.core.scale import HARDEST, steps
from readladder.ranker.explanations.candidates import INTRODUCES, Candidates
from readladder.ranker.explanations.definitions import defines_its_terms, shown
from readladder.ranker.levels.concept_levels import SHORT_COURSE
from readladder.ranker.levels.table import Levels

_A_STEP = 3  # kept of each, since the best may be in another sense than a reader's page
_FAR_ABOVE = 2  # levels; a page that is further above a concept takes it as known


def write_explanations(
    folder: Path, found: Candidates, levels: Levels, beside: Array, order: Array, listed: int
) -> None:
    """Write what `Explanations.open` reads.

    `beside` is from `easier_and_harder`, and `order` from `taught_in_order`. `listed` is how
    many concepts of the operator's list the pages use.
    """
    at, count = steps(levels.level)[found.pages], len(levels.of_concepts)
    above = np.nan_to_num(at - levels.of_concepts[found.concepts] - _FAR_ABOVE).clip(0)
    scores = found.scores - ~found.worded * above / 2
    best = np.lexsort((-scores, found.concepts))
    best = best[scores[best] >= INTRODUCES]
    introductions = _packed(
        "introduction", found.sections[best], found.concepts[best], at[best], count
    )

    concepts = found.concepts[found.rows]
    best = np.lexsort((-scores[found.rows], -found.chances, concepts))
    if not listed and len(levels.level) <= SHORT_COURSE and (order[0] >= 0).all():
        listed = count * defines_its_terms(concepts, found.chances, count)
    best = best[shown(concepts, found.chances, listed)[best]]
    quotations = np.column_stack([found.quotations, (100 * found.chances).round()])
    quoted = quotations[best], concepts[best], at[found.rows[best]]
    definitions = _packed("definition", *quoted, count)
    others = {"easier": beside[0], "harder": beside[1], "roles": found.roles, "order": order}
    others["taught"] = found.taught
    save_arrays(folder, {**introductions, **definitions, **others})


def _packed(name: str, ranked: Array, concepts: Array, at: Array, count: int) -> Arrays:
    """Each concept's first few at each step, without the unrated."""
    groups = concepts * (HARDEST + 1) + at
    order = groups.argsort(kind="stable")
    places = np.arange(len(order)) - groups[order].searchsorted(groups[order])
    kept = np.sort(order[(places < _A_STEP) & (at[order] > 0)])
    bounds = concepts[kept].searchsorted(np.arange(count + 1))
    return {f"{name}s": ranked[kept].astype(np.int32), f"{name}_bounds": bounds}
