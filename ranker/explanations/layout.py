"""Chooses the sections that introduce each concept and the sentences that define it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from pathlib import Path
from typing import TypeVar

import numpy as np

from readladder.core.arrays import Array, Arrays, save_arrays
from readladder.core.concept import Concept
from readladder.core.scale import steps
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.treatment import EXPLAINS
from readladder.ranker.explanations.scanning import Found, Scan
from readladder.ranker.explanations.table import Quotation
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.text.definitions import LIKELY, POSSIBLE
from readladder.text.words import name_key

T = TypeVar("T")

_A_STEP = 3  # kept of each, since the best may be in another sense than a reader's page
_FAR_ABOVE = 2  # levels
_INTRODUCES = 0.75  # the score of a page that names a concept often, or defines terms and uses it

Said = list[tuple[int, Found]]  # by page


def write_explanations(
    folder: Path,
    catalog: Catalog,
    concepts: Sequence[Concept],
    graph: ConceptGraph,
    scans: Iterable[Scan],
    beside: Array,
) -> None:
    """Write what `Explanations.open` reads. `beside` is from `easier_and_harder`."""
    keys = [{name_key(name, graph.language) for name in each.names} for each in concepts]
    said, teaching = _gathered(scans, set[str]().union(*keys))
    at, firsts = steps(graph.levels.level), catalog.section_bounds
    introductions, definitions = [], []
    for number, own in enumerate(keys):
        pages, treatments = graph.pages_of(number)
        using = graph.sections_of(number)
        found = [each for key in sorted(own) for each in said.get(key, ())]
        in_sense = np.isin([firsts[page] + each.section for page, each in found], using)
        found = sorted(compress(found, in_sense), key=lambda each: -each[1].strength)
        # A page that is far above a concept takes it for granted, unless it says what it is.
        above = np.nan_to_num(at[pages] - graph.levels.of_concepts[number] - _FAR_ABOVE).clip(0)
        granted = above + (treatments < EXPLAINS) / 2
        scores = np.log(treatments) + teaching[pages] - granted
        sections = np.append(using, firsts[-1])[using.searchsorted(firsts[pages])]
        sections = np.where(sections < firsts[pages + 1], sections, firsts[pages])  # its first use
        for page, strongest in dict(reversed(found)).items():
            place = pages.searchsorted(page)
            scores[place] += granted[place] + 1 + strongest.strength
            sections[place] = firsts[page] + strongest.section
        best = (-scores).argsort(kind="stable")[: np.count_nonzero(scores >= _INTRODUCES)]
        introductions.append(_few_a_step(sections[best].tolist(), at[pages[best]].tolist()))
        quoted = _defining(found, {page: scores[pages.searchsorted(page)] for page, _ in found})
        quotations = [Quotation(firsts[p] + f.section, f.block, f.start, f.end) for p, f in quoted]
        definitions.append(_few_a_step(quotations, [at[page] for page, _ in quoted]))
    arrays = {**_packed("introduction", introductions), **_packed("definition", definitions)}
    save_arrays(folder, {**arrays, "easier": beside[0], "harder": beside[1]})


def _gathered(scans: Iterable[Scan], keys: set[str]) -> tuple[dict[str, Said], Array]:
    """What pages say of each name; and how far each page is one that introduces terms at all."""
    said, teaching = defaultdict(list), []
    for page, (assuming, found) in enumerate(scans):
        defined = {each.term for each in found if each.strength >= POSSIBLE and each.end}
        teaching.append(0.6 * np.log1p(len(defined)) - 2 * assuming)
        for each in found:
            if each.term in keys:
                said[each.term].append((page, each))
    return said, np.array(teaching)


def _defining(found: Said, scores: dict[int, float]) -> Said:
    """The best first. A doubtful wording is used only for a concept that has no other."""
    quotable = [(page, each) for page, each in found if each.quotable and each.strength > POSSIBLE]
    quotable.sort(key=lambda each: -each[1].strength - scores[each[0]] / 4)
    return [(page, each) for page, each in quotable if each.strength >= LIKELY] or quotable[:1]


def _few_a_step(ranked: Sequence[T], at: Sequence[int]) -> list[T]:
    """The first few at each step, without the unrated."""
    seen, kept = Counter[int](), []
    for each, step in zip(ranked, at, strict=True):
        seen[step] += 1
        if step and seen[step] <= _A_STEP:
            kept.append(each)
    return kept


def _packed(name: str, lists: Sequence[Sequence[object]]) -> Arrays:
    return {
        f"{name}s": np.array([each for own in lists for each in own], np.int32),
        f"{name}_bounds": np.cumsum([0, *map(len, lists)]),
    }
