"""BM25, as every text index works it out for a section.

relevance = the sum over the clauses of the best boost * saturation among a clause's phrases

A phrase of over two stems has the saturation of its first two. The boosts carry the IDF.
"""

import math

import numpy as np

from readladder.core.arrays import Array

K1, B = 1.2, 0.75

ZONE_WEIGHTS = (4, 2, 1)
"""By Zone: how many times a word counts, in a term's frequency and in its section's length.

They are whole, so plain BM25 over a field that repeats the title and the headings is the same.
"""


def idf(sections_with_term: int, sections: int) -> float:
    """Lucene's inverse document frequency, which is never negative."""
    return math.log(1 + (sections - sections_with_term + 0.5) / (sections_with_term + 0.5))


def length_norms(lengths: Array) -> Array:
    """For each section, the frequency at which a term earns half of what it can."""
    average = lengths.mean() if lengths.any() else 1.0
    return np.asarray(K1 * (1 - B + B * lengths / average))


def saturation(frequencies: Array, norms: Array) -> Array:
    return np.asarray(frequencies / (frequencies + norms))
