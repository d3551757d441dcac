"""Negation: "animals with no backbone" must not put the animals with one first.

Neither BM25 nor a sentence model tells the two apart, so the best sections are read.
"""

import re
from collections.abc import Sequence

import numpy as np

from readladder.core.arrays import Array
from readladder.core.page import text_of
from readladder.ranker.build import Build
from readladder.ranker.search.query import Query
from readladder.text.languages import LANGUAGES
from readladder.text.words import GAP, stem, words

_READ = 20  # sections
_REACH = 3  # words, as in "not have a backbone"
_OPPOSITE = 0.6  # the share of its score that a section keeps if it doesn't deny the same
_LONGEST = 12  # words of a query; in a longer one, a negation is seldom the point


def by_polarity(build: Build, query: Query, sections: Array, scores: Array) -> Array:
    """If some of the best sections deny what the query denies, the others lose part of theirs."""
    language = build.manifest.language
    if len(query.words) > _LONGEST or not (denied := _denied(query.words, language)):
        return scores
    negations = "|".join(map(re.escape, LANGUAGES[language].negations))
    denials = re.compile(rf"\b(?:{negations})\b[^.,;:!?\n]{{,60}}")

    def agrees(section: int) -> bool:
        title = build.catalog.head(build.catalog.page_of.item(section)).title
        text = f"{title}\n{text_of(build.catalog.section(section)[1])}".lower().replace("’", "'")
        return any(denied & _denied(words(x, language), language) for x in denials.findall(text))

    best = np.argsort(-scores, kind="stable")[:_READ]
    if not (agreeing := [at for at in best.tolist() if agrees(sections.item(at))]):
        return scores
    weights = np.full(len(scores), _OPPOSITE, np.float32)
    weights[agreeing] = 1
    return np.asarray(scores * weights)


def _denied(run: Sequence[str], language: str) -> set[str]:
    """The stem of the first telling word after each negation."""
    record, found = LANGUAGES[language], set()
    for at, word in enumerate(run):
        if word in record.negations:
            after = (x for x in run[at + 1 : at + 1 + _REACH] if x not in record.stop_words)
            found.add(stem(next(after, GAP), language))
    return found - {GAP}
