"""For each page, an easier and a harder one on its topic.

A page's keywords find its candidates, so the work grows with the pages and not with their pairs.
Where pages have vectors, a candidate must be near in meaning too.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from readladder.core.arrays import Array
from readladder.core.scale import steps, unbounded
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.treatment import EXPLAINS
from readladder.indexer.index.term_vectors import TermVectors, Zone, numbering
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.ranker.explanations.table import GAP_OF_A_STEP
from readladder.ranker.graph.concept_graph import ConceptGraph
from readladder.text.languages import LANGUAGES
from readladder.text.words import GAP, stem

_KEYWORDS = 20  # of a page
_POSTINGS = 100  # pages that a keyword leads to: those for which it weighs most
_CANDIDATES = 8  # for each page and way
_IN_TITLE = 5  # times that a word of the title counts
_BY_WORDS, _BY_BOTH = 0.3, 0.5  # the likeness from which two pages may be on one topic
_ONE_SUBJECT = 0.55  # the share of that which is enough if one concept is a subject of both
_FEW = 12  # pages; a concept that is a subject of more is too broad to be a topic
_BEHIND = 0.2  # of likeness, by which a page may trail the one that its candidate is most like
_MEANING = 0.6  # its share of the likeness
_A_STEP_MORE = 0.04  # of likeness, which each level beyond the first costs a candidate
_BATCH = 2000  # pages


class _Pairs(NamedTuple):
    pages: Array
    others: Array
    likeness: Array


def easier_and_harder(
    catalog: Catalog,
    vectors: Sequence[TermVectors],
    encoded: PassageVectors | None,
    graph: ConceptGraph,
) -> Array:
    """Two rows of page numbers, with -1 where there is no such page."""
    levels = graph.levels.level
    found = np.full((2, len(levels)), -1, np.int32)
    if not len(levels):
        return found
    meanings = encoded.of_pages(catalog.section_bounds) if encoded and encoded.complete else None
    keywords, subjects = _keywords(vectors, len(levels), graph.language), _subjects(graph)
    scores = unbounded(levels)  # The ends of the scale are squeezed, and 6.4 to 6.8 is far.
    ways = [_candidates(keywords, meanings, way * scores, steps(levels)) for way in (-1, 1)]
    least = _BY_WORDS if meanings is None else _BY_BOTH
    for row, (pages, others, likeness), back in zip(found, ways, ways[::-1], strict=True):
        # In a narrow subject all pages are alike, and the nearest may be another page's twin.
        rival = np.zeros(len(levels))
        np.maximum.at(rival, back.pages, back.likeness)
        own, theirs = subjects[pages], subjects[others]
        shared = ((own == theirs) | (own == theirs[:, ::-1])) & (own >= 0)
        needed = least * np.where(shared.any(axis=1), _ONE_SUBJECT, 1)
        needed = np.maximum(needed, rival[others] - _BEHIND)
        beyond = np.maximum(abs(levels[pages] - levels[others]) - 1, 0)
        order = np.lexsort((_A_STEP_MORE * beyond - likeness, pages))
        order = order[(likeness >= needed)[order]]
        having, firsts = np.unique(pages[order], return_index=True)
        row[having] = others[order[firsts]]
    return found


def _candidates(keywords: csr_array, meanings: Array | None, levels: Array, at: Array) -> _Pairs:
    """Each page with the few that share most of its keywords, of those a step higher."""
    postings, batches = _strongest(keywords.T.tocsr(), _POSTINGS), []
    for first in range(0, len(levels), _BATCH):
        alike = (keywords[first : first + _BATCH] @ postings).tocoo()
        own, other = alike.row + first, alike.col
        alike.data *= (at[own] != at[other]) & (levels[other] - levels[own] >= GAP_OF_A_STEP)
        alike.eliminate_zeros()
        best = _strongest(alike.tocsr(), _CANDIDATES).tocoo()
        pages, likeness = best.row + first, best.data
        if meanings is not None:
            cosines = np.einsum("ij,ij->i", meanings[pages], meanings[best.col])
            likeness = _MEANING * cosines + (1 - _MEANING) * likeness
        batches.append((pages, best.col, likeness))
    return _Pairs(*map(np.concatenate, zip(*batches, strict=True)))


def _subjects(graph: ConceptGraph) -> Array:
    """For each page, the two concepts that it explains most fully; -1 stands for none."""
    count = len(graph.levels.level)
    pages, concepts, treatments = graph.edges_of(np.arange(count))
    order = np.lexsort((-treatments, pages))
    places = np.arange(len(pages)) - pages.searchsorted(pages)
    best = (places < 2) & (treatments[order] >= EXPLAINS)
    pages, places, concepts = pages[best], places[best], concepts[order][best]
    found = np.full((count, 2), -1)
    found[pages, places] = np.where(np.bincount(concepts)[concepts] <= _FEW, concepts, -1)
    return found


def _keywords(vectors: Sequence[TermVectors], pages: int, language: str) -> csr_array:
    """Each page's stems of highest tf-idf, as a row of unit length."""
    stems, entries = numbering(GAP), []
    stops = LANGUAGES[language].stop_words
    for batch in vectors:
        own = (
            stem(w, language) if w.isalpha() and w not in stops else GAP for w in batch.vocabulary
        )
        words = np.fromiter(map(stems.__getitem__, own), np.int32)[batch.words]
        times = np.where(batch.zones == Zone.TITLE, _IN_TITLE, 1) * (words > 0)
        places = batch.page_of_slots(), words
        counted = csr_array((times.astype(np.float32), places), (pages, len(stems))).tocoo()
        entries.append((counted.data, counted.row, counted.col))
    times, rows, columns = map(np.concatenate, zip(*entries, strict=True))
    # Alphabetical columns make ties fall the same way, whatever the order of the batches.
    columns = np.argsort(np.argsort(np.array(list(stems), object))).astype(np.int32)[columns]
    rarity = np.log((pages + _KEYWORDS) / np.bincount(columns).clip(1), dtype=np.float32)
    weights = csr_array((times * rarity[columns], (rows, columns)), (pages, len(stems)))
    kept = _strongest(weights, _KEYWORDS)
    lengths = np.sqrt((kept * kept).sum(axis=1))
    kept.data /= lengths.repeat(np.diff(kept.indptr)).clip(1e-9)
    return kept


def _strongest(matrix: csr_array, count: int) -> csr_array:
    """The matrix with only the largest entries of each row."""
    kept = matrix.data > 0
    for row in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        start, end = matrix.indptr[row : row + 2]
        kept[start + (-matrix.data[start:end]).argsort(kind="stable")[count:]] = False
    entries = matrix.tocoo()
    return csr_array((entries.data[kept], (entries.row[kept], entries.col[kept])), matrix.shape)
