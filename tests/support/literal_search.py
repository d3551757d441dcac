"""What a Request means, worked out page by page. Both indexes are held to this."""

from collections import Counter
from itertools import pairwise

import numpy as np

from readladder.core.hosts import host_of, within
from readladder.core.scale import steps
from readladder.indexer.index.scoring import (
    MATCH_SHARES,
    ZONE_WEIGHTS,
    closeness,
    idf,
    length_norms,
    needed_weight,
    saturation,
    suffices,
)
from readladder.indexer.index.term_vectors import zoned
from readladder.text.words import GAP, form, stem, words


class Literal:
    def __init__(self, catalog, levels):
        self.levels, self.hosts = levels, [host_of(page.url) for page in catalog]
        self.runs, self.terms, lengths = [], [], []
        for page in catalog:
            slots = [
                (stem(word, "en"), form(word, "en"), ZONE_WEIGHTS[zone])
                for zone, text in zoned(page)
                for word in [*words(text, "en"), GAP]
            ]
            terms = Counter()
            for (own, variant, weight), (following, _, _) in pairwise(slots):
                for term in (own, ("form", own, variant), ("pair", own, following)):
                    terms[term] += weight
            self.runs.append(" ".join(["", *(own or "|" for own, _, _ in slots), ""]))
            self.terms.append(terms)
            lengths.append(sum(weight for own, _, weight in slots if own))
        self.norms = length_norms(np.array(lengths))
        pages_with = Counter(term for terms in self.terms for term in terms)
        self.idfs = {term: idf(count, len(catalog)) for term, count in pages_with.items()}

    def search(self, request):
        """The score of each page that may be a hit, and the matches at each step."""
        for share in MATCH_SHARES:
            scores = {
                page: max(found)
                for page in range(len(self.runs))
                if self._allowed(page, request)
                and (
                    found := [
                        self._relevance(page, variant)
                        for variant in request.variants
                        if self._matches(page, variant, share)
                    ]
                )
            }
            if suffices(len(scores), share, request.enough):
                break
        at = steps(self.levels)
        factors = closeness(self.levels, request.curve) if request.curve else np.ones(len(at))
        return (
            {page: s * factors[page] for page, s in scores.items() if at[page] in request.steps},
            np.bincount(at[list(scores)], minlength=8).tolist(),
        )

    def _holds(self, page, phrase):
        return f" {' '.join(phrase)} " in self.runs[page]

    def _allowed(self, page, request):
        return (
            (not request.sites or within(self.hosts[page], request.sites))
            and not within(self.hosts[page], request.excluded_sites)
            and not any(self._holds(page, phrase) for phrase in request.excluded)
        )

    def _matches(self, page, variant, share):
        known = {each: self.idfs[each] for each in variant.stems if each in self.idfs}
        held = sum(weight for each, weight in known.items() if each in self.terms[page])
        return not variant.stems or (
            held >= needed_weight(known.values(), share)
            and all(self._holds(page, phrase) for phrase in variant.phrases)
        )

    def _relevance(self, page, variant):
        boosts = dict.fromkeys(variant.stems, 1)
        boosts |= {("form", *key): boost for key, boost in variant.forms.items()}
        boosts |= {("pair", *key): boost for key, boost in variant.pairs.items()}
        relevance = sum(
            boost * self.idfs.get(term, 0) * saturation(self.terms[page][term], self.norms[page])
            for term, boost in boosts.items()
        )
        return relevance if variant.stems else 1
