"""New concepts from the pages that the old ones found (Zhao & Kan, section 3)."""

from collections.abc import Sequence

import numpy as np

from readladder.core.concept import Concept
from readladder.core.page import Page
from readladder.crawler.seeding.subject import frequency, is_technical
from readladder.indexer.concepts.keyphrases.extraction import key_phrases
from readladder.indexer.concepts.mentions import mentions_in
from readladder.text.words import name_key

MAX_PAGES = 500  # to take concepts from

_CANDIDATES = 1000
_FEW_PAGES = 6
_EVERYDAY_WORD = 1e-4  # "number", "set", "value": a search for one of these finds anything


def new_concepts(
    pages: Sequence[Page],
    listed: Sequence[Concept],
    grown: Sequence[Concept],
    language: str,
    limit: int,
) -> dict[Concept, str]:
    """The best key phrases that share pages with at least two of the operator's own concepts.

    However many rounds have gone by, a concept is then one step from where the operator began.
    Each comes with a hint: for a word that may have other meanings, its closest such companion.
    """
    anchors = mentions_in(pages, listed, language).counts
    anchored = np.flatnonzero(anchors.sum(axis=1))
    if not len(anchored):
        return {}
    pages, anchors = [pages[number] for number in anchored.tolist()], anchors[anchored]
    known = {name_key(name, language) for each in (*listed, *grown) for name in each.names}
    candidates = [
        phrase
        for phrase in key_phrases(pages, language, _CANDIDATES)
        if name_key(phrase.name, language) not in known
        and frequency(phrase.name, language) < _EVERYDAY_WORD
    ]
    # Counted beside the listed concepts, so that "prime" gets nothing from "prime number".
    present = mentions_in(pages, [*candidates, *listed], language).counts[:, : len(candidates)] > 0
    together = (present.T.astype(np.int64) @ (anchors > 0)).toarray()  # pages in common
    anchors_met = np.count_nonzero(together, axis=1)
    least_anchors = min(2, np.count_nonzero(anchors.sum(axis=0)))
    least_pages = 1 if len(pages) < _FEW_PAGES else 2
    fit = (anchors_met >= least_anchors) & (present.sum(axis=0) >= least_pages)
    chosen = {candidates[at]: listed[together[at].argmax()] for at in np.flatnonzero(fit)[:limit]}
    return {
        concept: "" if is_technical(concept.name, language) else companion.name
        for concept, companion in chosen.items()
    }
