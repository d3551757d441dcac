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
from readladder.indexer.concepts.treatment import PASSING
from readladder.ranker.explanations.scanning import LocatedStatement, Scan
from readladder.ranker.explanations.table import Quotation
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.text.definitions.wordings import HINT, LIKELY, POSSIBLE
from readladder.text.words import name_keys

T = TypeVar("T")

_A_STEP = 3  # kept of each, since the best may be in another sense than a reader's page
_FAR_ABOVE = 2  # levels
# A page's score is about the log of the odds that its author introduces the concept there.
_DWELLING = 1.5  # for the log of its treatment
_WORDED = 1.5  # for any wording that may define it
_TEACHING, _ASSUMING = 0.8, 3.0  # for the log of the terms that it defines; its share of exercises
_INTRODUCES = 1.0  # the score of a page that explains a concept and no other term

Said = list[tuple[int, LocatedStatement]]  # by page


def write_explanations(
    folder: Path,
    catalog: Catalog,
    concepts: Sequence[Concept],
    graph: ConceptGraph,
    scans: Iterable[Scan],
    beside: Array,
) -> None:
    """Write what `Explanations.open` reads. `beside` is from `easier_and_harder`."""
    language = graph.language
    keys = [{key for name in each.names for key in name_keys(name, language)} for each in concepts]
    said, teaching = _gathered(scans, set[str]().union(*keys))
    at, firsts = steps(graph.levels.level), catalog.section_bounds
    introductions: list[list[int]] = [[] for _ in keys]
    definitions: list[list[Quotation]] = [[] for _ in keys]
    for number in np.flatnonzero(graph.page_counts).tolist():
        pages, treatments = graph.pages_of(number)
        using = graph.sections_of(number)
        found = [each for key in sorted(keys[number]) for each in said.get(key, ())]
        in_sense = np.isin([firsts[page] + each.section for page, each in found], using)
        found = sorted(compress(found, in_sense), key=lambda each: -each[1].strength)
        scores = _DWELLING * np.log(treatments) + teaching[pages]
        told = [(page, each) for page, each in found if not each.listed]
        scores += _introduction_scores(
            pages, treatments, told, at[pages] - graph.levels.of_concepts[number]
        )
        sections = np.append(using, firsts[-1])[using.searchsorted(firsts[pages])]
        sections = np.where(sections < firsts[pages + 1], sections, firsts[pages])  # its first use
        for page, strongest in dict(reversed(told)).items():
            sections[pages.searchsorted(page)] = firsts[page] + strongest.section
        best = (-scores).argsort(kind="stable")[: np.count_nonzero(scores >= _INTRODUCES)]
        introductions[number] = _few_a_step(sections[best].tolist(), at[pages[best]].tolist())
        quoted = _defining(found, {page: scores[pages.searchsorted(page)] for page, _ in found})
        quotations = [Quotation(firsts[p] + f.section, f.block, f.start, f.end) for p, f in quoted]
        definitions[number] = _few_a_step(quotations, [at[page] for page, _ in quoted])
    arrays = {**_packed("introduction", introductions), **_packed("definition", definitions)}
    save_arrays(folder, {**arrays, "easier": beside[0], "harder": beside[1]})


def _gathered(scans: Iterable[Scan], keys: set[str]) -> tuple[dict[str, Said], Array]:
    """What pages say of each name; and how far each page is one that introduces terms at all."""
    said, teaching = defaultdict(list), []
    for page, (assuming, found) in enumerate(scans):
        told = (each for each in found if each.end and not each.listed)
        defined = {each.term for each in told if each.strength >= POSSIBLE}
        teaching.append(_TEACHING * np.log1p(len(defined)) - _ASSUMING * assuming)
        for each in found:
            if each.term in keys:
                said[each.term].append((page, each))
    return said, np.array(teaching)


def _introduction_scores(pages: Array, treatments: Array, found: Said, above: Array) -> Array:
    """What each page gains by its wording. One that is far `above` a concept takes it as known."""
    worded, headed = np.zeros((2, len(pages)))
    for page, each in reversed(found):
        if each.strength > 0:
            (worded if each.end else headed)[pages.searchsorted(page)] = each.strength
    gains = np.where(worded, _WORDED + np.maximum(worded - HINT, 0), 0) + (headed > 0)
    gains -= (worded <= HINT) * np.nan_to_num(above - _FAR_ABOVE).clip(0) / 2
    return np.where((worded + headed > 0) | (treatments >= PASSING), gains, -np.inf)


def _defining(found: Said, scores: dict[int, float]) -> Said:
    """The best first. A doubtful wording is used only for a concept that has no other."""
    quotable = [(page, each) for page, each in found if each.quotable and each.strength > POSSIBLE]
    quotable.sort(key=lambda each: -each[1].strength - max(scores[each[0]], 0) / 6)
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
