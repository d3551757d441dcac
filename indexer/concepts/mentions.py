"""How often each page mentions each concept, counted from term vectors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from readladder.core.arrays import Array, Arrays
from readladder.core.concept import Concept
from readladder.core.matrices import matrix_in, pack_matrix
from readladder.core.page import Page
from readladder.core.tasks import batched
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.concepts.senses import in_sense, learn_senses, terms_among
from readladder.indexer.concepts.treatment import treatment
from readladder.indexer.concepts.usage import Usage
from readladder.indexer.index.term_vectors import TermVectors

_BATCH = 1000  # pages
_MATRICES, _PROFILE = ("counts", "in_title", "in_heading", "sections"), "profile_"


@dataclass(frozen=True)
class Senses:
    """What was learnt of the names in telling their senses apart."""

    sections: csr_array  # sections x concepts, for the mentions that count
    terms: Array  # per concept; false for an everyday word that no page treats as a term
    profiles: Arrays  # what `in_sense` needs for a text from outside


@dataclass(frozen=True)
class Mentions:
    """Three pages x concepts matrices, of the mentions that have the concept's sense."""

    counts: csr_array  # anywhere in the page, its title and headings included
    in_title: csr_array
    in_heading: csr_array  # the sections whose headings have it
    distinct: Array  # per concept; of those whose names fold alike, true for one only
    senses: Senses | None = None

    def packed(self) -> Arrays:
        """The arrays from which `unpacked` makes the same again. It needs the senses."""
        assert self.senses
        matrices = self.counts, self.in_title, self.in_heading, self.senses.sections
        arrays = {"distinct": self.distinct, "terms": self.senses.terms}
        for name, matrix in zip(_MATRICES, matrices, strict=True):
            arrays |= pack_matrix(name, matrix)
        return arrays | {_PROFILE + name: each for name, each in self.senses.profiles.items()}

    @classmethod
    def unpacked(cls, arrays: Arrays) -> "Mentions":
        counts, in_title, in_heading, sections = (matrix_in(arrays, name) for name in _MATRICES)
        profiles = {x.removeprefix(_PROFILE): arrays[x] for x in arrays if x.startswith(_PROFILE)}
        senses = Senses(sections, arrays["terms"], profiles)
        return cls(counts, in_title, in_heading, arrays["distinct"], senses)


def count_mentions(vectors: Iterable[TermVectors], matcher: ConceptMatcher, pages: int) -> Mentions:
    usage = Usage.of(vectors, matcher)
    profiles, kept = learn_senses(usage)
    uses, concepts = usage.uses[kept], _concepts_of_names(matcher)

    def counted(field: str, rows: Array, height: int) -> csr_array:
        entries = uses[field].astype(np.int32), (rows, uses["name"])
        counts = csr_array(entries, (height, concepts.shape[0])) @ concepts
        counts.sort_indices()
        return counts

    by_page = usage.page_of[uses["section"]], pages
    sections = counted("count", uses["section"], len(usage.page_of))
    terms = terms_among(usage, kept, concepts.shape[0]) @ concepts > 0
    return Mentions(
        counted("count", *by_page),
        counted("in_title", *by_page),
        counted("in_heading", *by_page),
        matcher.arrays["distinct"],
        Senses(sections, terms, profiles),
    )


def _concepts_of_names(matcher: ConceptMatcher) -> csr_array:
    owners, bounds, distinct = (matcher.arrays[name] for name in ("owners", "bounds", "distinct"))
    return csr_array((np.ones_like(owners), owners, bounds), (len(bounds) - 1, len(distinct)))


def mentions_in(pages: Sequence[Page], concepts: Sequence[Concept], language: str) -> Mentions:
    """The same counts for pages that are in no index."""
    vectors = (
        TermVectors.of([pages[number] for number in numbers], numbers, language)
        for numbers in batched(range(len(pages)), _BATCH)
    )
    return count_mentions(vectors, ConceptMatcher.of(concepts, language), len(pages))


def concepts_in(page: Page, matcher: ConceptMatcher, profiles: Arrays) -> Array:
    """The numbers of the distinct concepts that a build would count on this page."""
    usage = Usage.of([TermVectors.of([page], [0], matcher.language)], matcher)
    found = np.unique(
        _concepts_of_names(matcher)[usage.uses["name"][in_sense(usage, profiles)]].indices
    )
    return np.asarray(found[matcher.arrays["distinct"][found]])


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
