"""Which sources teach in an order, and which of two concepts they come to first."""

from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array

from readladder.core.arrays import Array
from readladder.ranker.explanations.candidates import Candidates

_SURE = 2.0  # standard errors
_SHORT = 5  # pages; the order of so short a course counts half


def taught_in_order(order: Array, counts: csr_array, found: Candidates) -> Array:
    """Each page's course and place, with the course -1 where the order is not one of teaching.

    In a real course a concept is used after the page that defines it more often than before.
    Pages in the order of the alphabet or of a database show no such thing. An order that an author
    meant needs no proof.
    """
    (courses, places, meant), columns = order, counts.tocsc()
    size, leads = courses.max(initial=-1) + 1, []
    for concept, page in zip(found.concepts[found.worded], found.pages[found.worded], strict=True):
        using = columns.indices[slice(*columns.indptr[concept : concept + 2])]
        signs = np.sign(places[using[courses[using] == courses[page]]] - places[page])
        if signs.any():
            leads.append((courses[page], signs.sum() / np.count_nonzero(signs)))
    own, lead = np.array(leads).reshape(-1, 2).T
    sums, squares = (np.bincount(own.astype(int), each, size) for each in (lead, lead**2))
    taught = (sums > _SURE * np.sqrt(squares))[courses] | (meant > 0)
    return np.array([np.where(taught, courses, -1), places])


def lateness(order: Array, counts: csr_array) -> Array:
    """How late the courses first use each concept, from -0.5 to 0.5. It is 0 if none does."""
    (courses, places), uses = order, counts.tocoo()
    pages, concepts = (each[courses[uses.row] >= 0] for each in (uses.row, uses.col))
    sizes = np.bincount(courses[courses >= 0])
    size = sizes[courses[pages]]
    late = (places[pages] + 0.5 - size / 2) / (size + _SHORT)
    early = late.argsort(kind="stable")
    pairs = concepts[early].astype(np.int64) * len(sizes) + courses[pages[early]]
    firsts = early[np.unique(pairs, return_index=True)[1]]
    sums, times = (np.bincount(concepts[firsts], x, counts.shape[1]) for x in (late[firsts], None))
    return np.asarray(sums / np.maximum(times, 1))


def introduced_at(order: Array, counts: csr_array, found: Candidates) -> Array:
    """For each concept, the page that defines it best, plus the share of that page above it.

    Failing such a page, it is the first in its source to explain the concept, or else to use it.
    """
    uses = counts.tocoo()
    pages, down = np.zeros(counts.shape[1]), np.full(counts.shape[1], 0.5)
    for concepts, rows, worth in (
        (uses.col, uses.row, -order[1, uses.row]),
        (found.concepts, found.pages, -order[1, found.pages]),
        (found.concepts[found.worded], found.pages[found.worded], found.scores[found.worded]),
    ):
        best = np.lexsort((-worth, concepts))
        own, firsts = np.unique(concepts[best], return_index=True)
        pages[own] = rows[best[firsts]]
    on_page: dict[int, dict[int, None]] = defaultdict(dict)
    for row in found.rows[np.lexsort(found.quotations.T[::-1])].tolist():
        if found.pages[row] == pages[concept := found.concepts[row]]:
            on_page[found.pages[row]][concept] = None
    for defined in on_page.values():
        down[[*defined]] = (np.arange(len(defined)) + 0.5) / len(defined)
    return np.asarray(pages + down)


def places_in_courses(order: Array, pages: Array, sections: Array) -> dict[int, tuple[int, int]]:
    """For each course, the place and the number of the best of these ranked sections in it."""
    rows = zip(order[0, pages].tolist(), order[1, pages].tolist(), sections.tolist(), strict=True)
    return {course: (place, section) for course, place, section in reversed([*rows]) if course >= 0}
