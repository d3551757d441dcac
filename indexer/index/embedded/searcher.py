"""Searching the arrays: every section that holds a term is scored."""

from pathlib import Path

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.index.embedded.postings import Postings, among
from readladder.indexer.index.interface import Clause, Matches, Phrase, SearchRequest


class ArraySearcher:
    def __init__(self, folder: Path) -> None:
        self._postings = Postings(folder / "postings")

    def search(self, request: SearchRequest) -> Matches:
        relevance = np.zeros(self._postings.size, np.float32)
        held = np.zeros(self._postings.size, np.int32)
        for clause in request.clauses:
            sections, scores = self._scored(clause)
            np.add.at(relevance, sections, scores)
            if clause.weight:
                np.add.at(held, sections, np.int32(clause.weight))
        covering = held >= request.needed
        least = max(request.floor * relevance.max(initial=0), 1e-20)
        sections = (covering | (relevance >= least)).nonzero()[0]
        return Matches(sections, relevance[sections], covering[sections])

    def holding(self, phrase: Phrase) -> Array:
        return self._postings.holding(phrase)

    def _scored(self, clause: Clause) -> tuple[Array, Array]:
        """The sections that hold any of the clause's phrases, and the best score of each."""
        found = []
        for phrase, boost in clause.boosts.items():
            sections, saturations = self._postings.find(phrase[:2])
            if len(phrase) > 2 and len(sections):
                whole = among(sections, self._postings.holding(phrase))
                sections, saturations = sections[whole], saturations[whole]
            found.append((sections, saturations * np.float32(boost)))
        if len(found) == 1:
            return found[0]
        best = np.zeros(self._postings.size, np.float32)
        for sections, scores in found:
            np.maximum.at(best, sections, scores)
        sections = (best > 0).nonzero()[0]
        return sections, best[sections]
