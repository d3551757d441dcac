"""For each page, the pages that are most like it by their words, whatever their levels.

A page's keywords find them, so the work grows with the pages and not with their pairs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from readladder.core.arrays import Array
from readladder.core.page import Page
from readladder.indexer.index.term_vectors import TermVectors, Zone, numbering, ranges
from readladder.text.languages import LANGUAGES
from readladder.text.words import GAP, TAG, is_spelt, stem

_KEYWORDS = 20  # of a page
_POSTINGS = 100  # pages that a keyword leads to: those for which it weighs most
_OTHERS = 24  # for each page
_IN_TITLE = 5  # times that a word of the title counts
_DWELT_ON = 4  # uses of a word, past which more show no more that a page is about it
_BATCH = 2000  # pages


class Alike(NamedTuple):
    """Pairs of pages, in the order of `pages`, and of each page's the most alike first."""

    pages: Array
    others: Array
    likeness: Array  # the cosine of their keywords
    title_in_other: Array  # how much of the page's title the other dwells on, from 0 to 1
    title_of_other: Array  # the same the other way

    def nearest(self) -> "Alike":
        """Each page's first pair."""
        firsts = np.unique(self.pages, return_index=True)[1]
        return Alike(*(each[firsts] for each in self))


def alike_pages(vectors: Sequence[TermVectors], count: int, language: str) -> Alike:
    """The pairs among `count` pages, whose term vectors these are."""
    if not count:
        return Alike(*np.empty((2, 0), np.int32), *np.empty((3, 0), np.float32))
    uses, titles = _stem_counts(vectors, count, language)
    rarity = np.log((count + _KEYWORDS) / np.bincount(uses.indices).clip(1), dtype=np.float32)
    dwelt_on = uses.minimum(_DWELT_ON) / _DWELT_ON
    # A word that only the title has, such as "Introduction", says nothing of the topic.
    titles = uses.multiply(titles.sign()) - _IN_TITLE * titles
    titles.data = rarity[titles.indices] * np.minimum(titles.data / _DWELT_ON, 1)
    weights = csr_array((uses.data * rarity[uses.indices], uses.indices, uses.indptr), uses.shape)
    keywords = _strongest(weights, _KEYWORDS)
    lengths = np.sqrt((keywords * keywords).sum(axis=1))
    keywords.data /= lengths.repeat(np.diff(keywords.indptr)).clip(1e-9)
    postings, batches = _strongest(keywords.T.tocsr(), _POSTINGS), []
    for first in range(0, count, _BATCH):
        shared = keywords[first : first + _BATCH] @ postings
        shared.data *= shared.tocoo().row + first != shared.indices
        best = _strongest(shared, _OTHERS).tocoo()
        order = np.lexsort((-best.data, best.row))
        pages, others = best.row[order] + first, best.col[order]
        shares = (
            _title_share(titles, dwelt_on, pages, others),
            _title_share(titles, dwelt_on, others, pages),
        )
        batches.append((pages, others, best.data[order], *shares))
    return Alike(*map(np.concatenate, zip(*batches, strict=True)))


def alike_among(pages: Sequence[Page], language: str) -> Alike:
    """The same for pages in memory."""
    return alike_pages([TermVectors.of(pages, range(len(pages)), language)], len(pages), language)


def _stem_counts(
    vectors: Sequence[TermVectors], count: int, language: str
) -> tuple[csr_array, csr_array]:
    """How often each page uses each stem but the stop words', in all and in its title."""
    stems, entries = numbering(GAP), []

    def tells(tagged: str) -> bool:
        code, _, word = tagged.rpartition(TAG)
        return is_spelt(word) and word not in LANGUAGES[code or language].stop_words

    for batch in vectors:
        own = (stem(w, language) if tells(w) else GAP for w in batch.vocabulary)
        words = np.fromiter(map(stems.__getitem__, own), np.int32)[batch.words]
        kept = words > 0
        pages, words, in_title = (
            each[kept] for each in (batch.page_of_slots(), words, batch.zones == Zone.TITLE)
        )
        times = np.where(in_title, _IN_TITLE, 1).astype(np.float32)
        counted = csr_array((times, (pages, words)), (count, len(stems))).tocoo()
        entries.append((counted.data, counted.row, counted.col, pages[in_title], words[in_title]))
    times, rows, columns, titled, named = map(np.concatenate, zip(*entries, strict=True))
    # Alphabetical columns make ties fall the same way, whatever the order of the batches.
    column_of = np.argsort(np.argsort(np.array(list(stems), object))).astype(np.int32)
    shape = count, len(stems)
    return (
        csr_array((times, (rows, column_of[columns])), shape),
        csr_array((np.ones(len(titled), np.float32), (titled, column_of[named])), shape),
    )


def _title_share(titles: csr_array, held: csr_array, pages: Array, others: Array) -> Array:
    """For each pair, the share of the page's title, by rarity, that the other has in `held`."""
    sizes = np.diff(titles.indptr)[pages]
    if not sizes.any():
        return np.zeros(len(pages), np.float32)
    slots, pair = ranges(titles.indptr[pages], sizes), np.arange(len(pages)).repeat(sizes)
    weights = titles.data[slots]
    found = np.bincount(pair, weights * held[others[pair], titles.indices[slots]], len(pages))
    return np.asarray(found / (np.bincount(pair, weights, len(pages)) + 1), np.float32)


def _strongest(matrix: csr_array, count: int) -> csr_array:
    """The matrix with only the largest entries of each row. Ties go to the first columns."""
    kept = matrix.data > 0
    for row in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        start, end = matrix.indptr[row : row + 2]
        values = matrix.data[start:end]
        least = np.partition(values, -count)[-count]
        tied = start + np.flatnonzero(values == least)
        room = count - np.count_nonzero(values > least)
        kept[start:end] &= values >= least
        kept[tied[matrix.indices[tied].argsort()[room:]]] = False
    entries = matrix.tocoo()
    return csr_array((entries.data[kept], (entries.row[kept], entries.col[kept])), matrix.shape)
