"""How often each page mentions each concept, counted from term vectors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from readladder.core.arrays import Array
from readladder.core.concept import Concept
from readladder.core.page import Page
from readladder.core.tasks import batched
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.concepts.treatment import treatment
from readladder.indexer.index.term_vectors import TermVectors, Zone

_BATCH = 1000  # pages


@dataclass(frozen=True)
class Mentions:
    """Three pages x concepts matrices of counts."""

    counts: csr_array  # anywhere in the page, its title and headings included
    in_title: csr_array
    in_heading: csr_array
    distinct: Array  # per concept; of those whose names fold alike, true for one only


def count_mentions(vectors: Iterable[TermVectors], matcher: ConceptMatcher, pages: int) -> Mentions:
    found = [np.empty((3, 0), np.int32)]
    for batch in vectors:
        slots, _, nodes = matcher.matches(matcher.numbers(batch.vocabulary).take(batch.words))
        found.append(np.array([batch.page_of_slots()[slots], nodes, batch.zones[slots]], np.int32))
    page, node, zone = np.concatenate(found, axis=1)
    owners, bounds, distinct = (matcher.arrays[name] for name in ("owners", "bounds", "distinct"))
    names = len(bounds) - 1
    concepts = csr_array((np.ones_like(owners), owners, bounds), (names, len(distinct)))

    def counted(chosen: Array | slice) -> csr_array:
        places = page[chosen], node[chosen]
        counts = csr_array((np.ones_like(places[0]), places), (pages, names)) @ concepts
        counts.sort_indices()
        return counts

    return Mentions(
        counted(slice(None)), counted(zone == Zone.TITLE), counted(zone == Zone.HEADING), distinct
    )


def mentions_in(pages: Sequence[Page], concepts: Sequence[Concept], language: str) -> Mentions:
    """The same counts for pages that are in no index."""
    vectors = (
        TermVectors.of([pages[number] for number in numbers], numbers, language)
        for numbers in batched(range(len(pages)), _BATCH)
    )
    return count_mentions(vectors, ConceptMatcher.of(concepts, language), len(pages))


def concepts_in(page: Page, matcher: ConceptMatcher) -> Array:
    """The numbers of the distinct concepts that a build would count on this page."""
    found = count_mentions([TermVectors.of([page], [0], matcher.language)], matcher, 1)
    return np.asarray(found.counts.indices[found.distinct[found.counts.indices]])


def treatments_of(mentions: Mentions) -> csr_array:
    """The `treatment` of each concept by each page that mentions it."""
    counts = mentions.counts
    # A title's mentions are among the counts, so the sum has the same entries in the same places.
    zones = counts.sign() + 2 * mentions.in_title.sign() + 4 * mentions.in_heading.sign()
    times = counts.data.astype(np.float32)
    totals = np.repeat(counts @ mentions.distinct.astype(np.int32), np.diff(counts.indptr))
    share = times / np.maximum(totals, times, dtype=np.float32)
    values = treatment(times, zones.data & 2, zones.data & 4, share)
    return csr_array((values, counts.indices, counts.indptr), counts.shape)
