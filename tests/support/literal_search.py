"""What a request means, worked out section by section. Both indexes are held to this."""

from collections import Counter
from itertools import pairwise

import numpy as np

from readladder.core.page import Kind
from readladder.indexer.catalog.sections import sections_of
from readladder.indexer.index.interface import form_term
from readladder.indexer.index.scoring import ZONE_WEIGHTS, length_norms, saturation
from readladder.text.words import GAP, form, stem, words

TITLE, HEADING, TEXT = ZONE_WEIGHTS


class Literal:
    def __init__(self, catalog):
        self.runs, self.terms, lengths = [], [], []
        for page in catalog:
            for start, end, *_ in sections_of(page.blocks):
                texts = [(TITLE, page.title)] + [
                    (HEADING if block.kind is Kind.HEADING else TEXT, block.text)
                    for block in page.blocks[start:end]
                ]
                slots = [
                    (stem(word, "en"), form(word, "en"), weight)
                    for weight, text in texts
                    for word in [*words(text, "en"), GAP]
                ]
                terms = Counter()
                for (own, variant, weight), (following, _, _) in pairwise(slots):
                    for term in ((own,), (form_term(own, variant),), (own, following)):
                        terms[term] += weight
                self.runs.append(" ".join(["", *(own or "|" for own, _, _ in slots), ""]))
                self.terms.append(terms)
                lengths.append(sum(weight for own, _, weight in slots if own))
        self.norms = length_norms(np.array(lengths))

    def holding(self, phrase):
        return [at for at, run in enumerate(self.runs) if f" {' '.join(phrase)} " in run]

    def check(self, searcher, request, tolerance):
        """Asserts that the searcher answers as defined. At the floor, it may round either way."""
        scores, covering = np.zeros(len(self.runs)), np.zeros(len(self.runs), bool)
        for at in range(len(self.runs)):
            each = [(self._score(at, clause), clause.weight) for clause in request.clauses]
            scores[at] = sum(score for score, _ in each)
            covering[at] = sum(weight for score, weight in each if score) >= request.needed
        least = request.floor * scores.max()
        must = covering | (scores > least * (1 + tolerance))
        may = covering | (scores > least * (1 - tolerance))
        found = searcher.search(request)
        sections = found.sections.tolist()
        assert sections == sorted(set(sections))
        assert set(must.nonzero()[0]) <= set(sections) <= set(may.nonzero()[0])
        assert np.allclose(found.relevance, scores[sections], rtol=tolerance)
        assert found.covering.tolist() == covering[sections].tolist()

    def _score(self, at, clause):
        return max(
            boost * saturation(self.terms[at][phrase[:2]], self.norms[at])
            if len(phrase) <= 2 or f" {' '.join(phrase)} " in self.runs[at]
            else 0
            for phrase, boost in clause.boosts.items()
        )
