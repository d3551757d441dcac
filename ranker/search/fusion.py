"""Fusion: one relevance score for each section, from its words and its meaning."""

from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.index.embedded.postings import among
from readladder.indexer.index.interface import Matches
from readladder.indexer.meaning.vectors import Cosines, PassageVectors
from readladder.ranker.search.expansion import Expansion

# A section that lacks most of the query's words is a match only with a share of the best score.
BY_WORDS, BY_BOTH = 0.5, 0.6
WEAKEST = 0.2  # ... or, beside one outstanding section, among the best few with this share
OUTSTANDING = 0.8  # ... or, by words and for a short query, with this share
_FEW = 12

# Meaning's share of the score, for each telling word up to _LONG. One word says all by being there,
# and of two, the rare one must not be outweighed by pages on the common one.
MEANING_A_WORD = 0.2
_LONG = 3
ACROSS = 0.6  # its share where the query is in another language, and has only names in common
UNRELATED = 0.22  # the cosine below which a section is about something else
_COMPARED = 300  # sections nearest by meaning, and as many by words, whose cosine is worked out


class Fused(NamedTuple):
    sections: Array  # ascending
    scores: Array
    cosines: Cosines | None = None  # of those whose meaning was compared with the query's


def by_words(found: Matches, expansion: Expansion) -> Fused:
    shares, kept = _shares(found), found.covering
    if expansion.topics >= _LONG or not kept.any():
        kept = kept | _strong(shares, BY_WORDS)
    else:  # A rare word in passing must not shut out the pages on the other one.
        kept = kept | (shares >= OUTSTANDING)
    return Fused(found.sections[kept], shares[kept])


def by_both(
    found: Matches,
    expansion: Expansion,
    vectors: PassageVectors,
    vector: Array,
    allowed: Array | None,
) -> Fused:
    """A weighted mean of the two scores, each scaled to the best."""
    best = found.sections
    if len(best) > _COMPARED:
        best = best[np.argpartition(found.relevance, -_COMPARED)[-_COMPARED:]]
    compared = np.union1d(best, vectors.nearest(vector, _COMPARED, allowed))
    sections = np.concatenate([found.sections, compared[~among(compared, found.sections)]])
    sections.sort(kind="stable")
    words, covering = np.zeros(len(sections), np.float32), np.zeros(len(sections), bool)
    at = sections.searchsorted(found.sections)
    words[at] = np.maximum(_shares(found) - WEAKEST, 0) / (1 - WEAKEST)
    covering[at] = found.covering

    # Meaning is scaled from the cosine of an ordinary passage to that of the nearest section.
    cosines, usual = vectors.similarity(vector, compared), vectors.usual_similarity(vector)
    nearest = float(np.fmax.reduce(cosines.section, initial=0))
    least = min(usual, nearest / 2)
    scaled = np.maximum(cosines.section - least, 0) / max(nearest - least, 1e-6)
    # A section that wasn't compared is further off than most that were. One that isn't encoded
    # yet goes by its words.
    at = sections.searchsorted(compared)
    meaning = np.minimum(words, np.sort(scaled)[len(scaled) // 4] if len(scaled) else 0)
    meaning[at] = scaled
    meaning = np.where(np.isnan(meaning), words, meaning)

    weight = MEANING_A_WORD * min(expansion.topics + expansion.is_question, _LONG)
    scores = weight * meaning + (1 - weight) * (1 - expansion.unknown_share) * words
    if expansion.is_foreign:
        scores = ACROSS * meaning + (1 - ACROSS) * words
    near = _strong(scores, BY_BOTH)
    near[at] &= ~(cosines.section < UNRELATED)
    kept = near | covering
    return Fused(sections[kept], np.maximum(scores[kept], 0.01), cosines)


def _shares(found: Matches) -> Array:
    return np.asarray(found.relevance / found.relevance.max(initial=1e-20))


def _strong(scores: Array, share: float) -> Array:
    best = scores.max(initial=0)
    few = np.partition(scores, -_FEW)[-_FEW] if len(scores) > _FEW else 0
    return np.asarray(scores >= max(min(share * best, few), WEAKEST * best))
