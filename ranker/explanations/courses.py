"""Which sources teach in an order, and which of two concepts they come to first."""

import numpy as np
from scipy.sparse import csr_array

from readladder.core.arrays import Array
from readladder.ranker.explanations.candidates import Candidates

_SURE = 2.0  # standard errors


def taught_in_order(order: Array, counts: csr_array, found: Candidates) -> Array:
    """The `source_order`, with the course -1 for pages whose order is not one of teaching.

    In a real course a concept is used after the page that defines it more often than before.
    Pages in the order of the alphabet or of a database show no such thing.
    """
    (courses, places), columns = order, counts.tocsc()
    size, leads = courses.max(initial=-1) + 1, []
    for concept, page in zip(found.concepts[found.worded], found.pages[found.worded], strict=True):
        using = columns.indices[slice(*columns.indptr[concept : concept + 2])]
        signs = np.sign(places[using[courses[using] == courses[page]]] - places[page])
        if signs.any():
            leads.append((courses[page], signs.sum() / np.count_nonzero(signs)))
    own, lead = np.array(leads).reshape(-1, 2).T
    sums, squares = (np.bincount(own.astype(int), each, size) for each in (lead, lead**2))
    return np.array([np.where((sums > _SURE * np.sqrt(squares))[courses], courses, -1), places])


def places_in_courses(order: Array, pages: Array, sections: Array) -> dict[int, tuple[int, int]]:
    """For each course, the place and the number of the best of these ranked sections in it."""
    rows = zip(order[0, pages].tolist(), order[1, pages].tolist(), sections.tolist(), strict=True)
    return {course: (place, section) for course, place, section in reversed([*rows]) if course >= 0}
