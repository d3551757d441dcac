"""The concepts to learn before one, and a path up to it.

A prerequisite is common on the concept's pages, and is also named where the concept is explained:
in a definition, or in one of the first sentences about it. The first sign alone gives what is only
studied alongside, such as placebos for heart attacks.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from readladder.core.arrays import Array
from readladder.ranker.answers.definitions import definitions_by_step, quoted
from readladder.ranker.build import Build
from readladder.ranker.graph.neighbours import explaining_cooccurrence, strongest
from readladder.text.sentences import sentence_starts

_INTRODUCTIONS, _SENTENCES = 6, 3  # that are read of a concept, and of each
_IN_DEFINITION = 3  # introductions, which a definition is worth
_LEAST_TIE = 0.15  # of the concept's strongest, for what one introduction names
# What no definition names must also be used by two of the concept's explanations and this share,
_LEAST_RELIANCE = 0.35
_LEAST_SPREAD = 0.6  # have this many pages for each of the concept's,
_LEAST_GAP = 0.25  # and be easier by this much.
_WITHIN_REACH = 1.25  # levels between a prerequisite and a page that introduces it


def learn_first(build: Build, concept: int, limit: int = 6) -> list[int]:
    """What the operator has set, then the easier concepts that this one's explanations rely on."""
    given = build.graph.given(concept, needed=True)
    found = strongest(_needs(build, concept), len(build.graph))
    readable = (each for each in found if each not in given and _can_be_read(build, each))
    return [*given, *islice(readable, max(limit - len(given), 0))]


def path_to(build: Build, concept: int, first: list[int]) -> list[int]:
    """Easiest first, the strongest chain of those to learn `first` that each need the one before.

    A chain free to leave those would soon change subject. What the operator has set is always on
    the path.
    """

    def in_order(stops: Iterable[int]) -> list[int]:
        return sorted(stops, key=np.nan_to_num(build.graph.levels.of_concepts).item)

    def worth(chain: list[int]) -> float:
        return sum(1 / (1 + first.index(stop)) for stop in chain)

    given = build.graph.given(concept, needed=True)
    chains: list[list[int]] = [[]]
    for stop in in_order(each for each in first if each not in given):
        needs = _needs(build, stop) if chains[1:] else np.empty(0)
        leading = (chain for chain in chains if not chain or needs[chain[-1]])
        chains.append([*max(leading, key=worth), stop])
    return in_order(dict.fromkeys([*max(chains, key=worth), *given]))


def _needs(build: Build, concept: int) -> Array:
    """How much this concept relies on each that can come before it; mostly 0."""
    graph = build.graph
    defining, introducing = np.zeros((2, len(graph)))
    for quotation in definitions_by_step(build, concept).values():
        spans = build.lookups.matcher.spans(quoted(build, quotation).sentence)
        defining[[number for _, _, number in spans]] += 1
    for section in _introductions(build, concept)[:_INTRODUCTIONS]:
        beside = islice(_sentences_naming(build, section, concept), _SENTENCES)
        introducing[list(set[int]().union(*beside))] += 1
    company = explaining_cooccurrence(graph, concept)
    needs = company.ties * (_IN_DEFINITION * defining + introducing)
    levels, pages = graph.levels.of_concepts, graph.page_counts
    usual = (company.reliance >= _LEAST_RELIANCE) & (pages >= _LEAST_SPREAD * pages[concept])
    usual &= (company.pages > 1) & (levels <= levels[concept] - _LEAST_GAP)
    fit = (levels < levels[concept]) & (needs >= _LEAST_TIE * company.ties.max())
    fit &= (defining > 0) | usual
    fit[graph.given(concept, needed=False)] = False
    fit[graph.given_before(concept)] = False
    return np.asarray(needs * fit)


def _sentences_naming(build: Build, section: int, concept: int) -> Iterator[set[int]]:
    """The concepts in each of a section's sentences that has this one."""
    for block in build.catalog.section(section)[1]:
        spans = build.lookups.matcher.spans(block.text)
        if any(number == concept for _, _, number in spans):
            starts = list(sentence_starts(block.text, build.manifest.language))
            named = defaultdict[int, set[int]](set)
            for start, _, number in spans:
                named[bisect(starts, start)].add(number)
            yield from (each for each in named.values() if concept in each)


def _can_be_read(build: Build, concept: int) -> bool:
    pages = build.catalog.page_of[_introductions(build, concept)]
    off = abs(build.levels.level[pages] - build.levels.of_concepts[concept])
    return bool((off <= _WITHIN_REACH).any())


def _introductions(build: Build, concept: int) -> list[int]:
    sections = build.explanations.introductions(concept)
    return [each for each in sections if build.steps[build.catalog.page_of[each]]]  # not hidden
