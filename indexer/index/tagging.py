"""One language of an index that has several.

A word from a page that is not in the domain's main language has its language's code before it, as
in "es:redes", and so has its stem. Languages thus share an index, but no term.
"""

from dataclasses import dataclass, replace

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.index.interface import Matches, Phrase, Searcher, SearchRequest, form_term
from readladder.indexer.index.term_vectors import SECTION_BREAK, TermVectors, numbering
from readladder.text.words import GAP, TAG, tagged


@dataclass(frozen=True)
class TaggedSearcher:
    searcher: Searcher
    language: str

    def search(self, request: SearchRequest) -> Matches:
        clauses = (
            clause._replace(boosts={self._tagged(x): boost for x, boost in clause.boosts.items()})
            for clause in request.clauses
        )
        return self.searcher.search(request._replace(clauses=tuple(clauses)))

    def holding(self, phrase: Phrase) -> Array:
        return self.searcher.holding(self._tagged(phrase))

    def _tagged(self, phrase: Phrase) -> Phrase:
        terms = ([tagged(part, self.language) for part in term.split("=", 1)] for term in phrase)
        return tuple(form_term(*parts) if parts[1:] else parts[0] for parts in terms)


def with_tag(batch: TermVectors, tag: str) -> TermVectors:
    """The same pages with a gap for each word that lacks this tag, and the others without it."""
    vocabulary = numbering(GAP)
    parts = (each.rpartition(TAG) for each in batch.vocabulary)
    kept = (word if own == tag or word == SECTION_BREAK else GAP for own, _, word in parts)
    numbers = np.fromiter(map(vocabulary.__getitem__, kept), np.int32)
    return replace(batch, vocabulary=list(vocabulary), words=numbers[batch.words])
