"""Which sections are about a query, and how much: by words and meaning together."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.index.embedded.postings import among
from readladder.indexer.index.interface import Matches, SearchRequest
from readladder.indexer.meaning.encoder import Encoder
from readladder.indexer.meaning.vectors import PassageVectors
from readladder.ranker.build import Build
from readladder.ranker.search.expansion import Expansion, expand_query
from readladder.ranker.search.filters import allowed_sections
from readladder.ranker.search.query import Query

# A section that lacks most of the query's words is a match only with a share of the best score.
BY_WORDS, BY_BOTH = 0.5, 0.6
WEAKEST = 0.2  # ... or, beside one outstanding section, among the best few with this share
OUTSTANDING = 0.8  # ... or, for a query of two words, with this share
_FEW = 12
_QUESTION = 3  # telling words, from which no answer can be expected to have most of them
MOSTLY_UNKNOWN = 2 / 3  # of a query's weight: what is left of "monkeypox symptoms" says nothing
# By words alone, some section must hold this share of the weight, unknown words included, divided
# by the query's keyness: the rarer its words are here, the more of them.
EVIDENCE = 0.2
KEY = 3  # the keyness from which a query is in the subject's own words

MEANING = 0.6  # its share of the score, beside that of the words
MEANING_OF_A_TERM = 0.2  # the same for a query of one word, which says all by being there
UNRELATED = 0.22  # the cosine below which a section is about something else
# The cosine that the nearest section must reach, or only those with every word match: for a
# query in the subject's own words, and for one whose words no page has.
RELATED, RELATED_ALONE = 0.28, 0.4
# ... and where a short query is mostly unknown. Any illness is nearly this near to some other.
RELATED_UNKNOWN = 0.5
_COMPARED = 300  # sections nearest by meaning, and as many by words, whose cosine is worked out


class Relevant(NamedTuple):
    sections: Array  # ascending
    scores: Array
    expansion: Expansion
    vector: Array | None = None  # the query's, if meaning had a say


def relevant_sections(build: Build, query: Query, source: str | None = None) -> Relevant:
    expansion, allowed = expand_query(query, build), allowed_sections(build, query, source)
    if not any(query.words):  # Filters alone ask for all that passes them.
        sections = np.flatnonzero([] if allowed is None else allowed)
        return Relevant(sections, np.ones(len(sections), np.float32), expansion)

    def matches(request: SearchRequest, needed: int) -> Matches:
        """Those that pass the filters, with relevance as a share of the best."""
        request = request._replace(needed=needed)
        if allowed is None:
            found = build.searcher.search(request)
        else:  # The floor is a share of the best that passes, which the index doesn't know.
            found = build.searcher.search(request._replace(floor=0))
            found = Matches(*(each[allowed[found.sections]] for each in found))
        shares = found.relevance / found.relevance.max(initial=1e-20)
        usable = expansion.unknown_share < MOSTLY_UNKNOWN
        return Matches(found.sections, shares, found.covering & usable | bool(query.phrases))

    request, vectors = expansion.request._replace(floor=WEAKEST), build.vectors
    weights = [clause.weight for clause in request.clauses]
    whole, unknown = sum(weights), expansion.unknown_share
    if vectors and vectors.encoder:
        # Meaning finds the sections that put it in other words, so more words can be asked for.
        vector, found = _encoded(vectors.encoder, query.text), matches(request, 2 * whole // 3 + 1)
        sections, scores, nearest = _by_both(found, vectors, vector, allowed, expansion)
        if nearest >= _least_cosine(expansion, bool(source or query.sites)):
            return Relevant(sections, scores, expansion, vector)
        if vectors.complete:  # Otherwise what the query is about may be yet to be encoded.
            found = matches(request._replace(floor=1), max(whole + bool(unknown), 1))
            kept = found.covering
            if expansion.topics > 1 and expansion.keyness < KEY and not query.phrases:
                # Everyday words meet in a section by chance, but seldom side by side.
                pairs = SearchRequest(tuple(each for each in request.clauses if not each.weight))
                kept = kept & among(found.sections, build.searcher.search(pairs).sections)
            return Relevant(found.sections[kept], found.relevance[kept], expansion)

    needed = math.ceil(min(EVIDENCE / expansion.keyness, 1) * whole / max(1 - unknown, 0.01))
    if needed > max(weights, default=0) and not matches(request, needed).covering.any():
        return Relevant(np.empty(0, np.intp), np.empty(0, np.float32), expansion)
    return Relevant(*_by_words(matches(request, whole // 2 + 1), expansion), expansion)


def _least_cosine(expansion: Expansion, in_part: bool) -> float:
    """How near in meaning some section must be, for the query to be about the subject at all."""
    if expansion.unknown_share >= MOSTLY_UNKNOWN and expansion.topics <= _QUESTION:
        return RELATED_UNKNOWN
    # The subject's own words say nothing of whether one of its books covers them.
    is_key = expansion.keyness >= KEY and not in_part
    doubt = max(expansion.unknown_share, 0 if is_key else 0.5)
    return RELATED + doubt * (RELATED_ALONE - RELATED)


def _by_words(found: Matches, expansion: Expansion) -> tuple[Array, Array]:
    kept = found.covering
    is_vague = expansion.topics >= _QUESTION or not kept.any()
    if is_vague and expansion.unknown_share < MOSTLY_UNKNOWN:
        kept = kept | _strong(found.relevance, BY_WORDS)
    elif kept.any():  # A rare word in passing must not shut out the pages on the other one.
        kept = kept | (found.relevance >= OUTSTANDING)
    return found.sections[kept], found.relevance[kept]


def _by_both(
    found: Matches,
    vectors: PassageVectors,
    vector: Array,
    allowed: Array | None,
    expansion: Expansion,
) -> tuple[Array, Array, float]:
    """The matching sections, the mean of their two scores, and the best cosine."""
    best = found.sections
    if len(best) > _COMPARED:
        best = best[np.argpartition(found.relevance, -_COMPARED)[-_COMPARED:]]
    compared = np.union1d(best, vectors.nearest(vector, _COMPARED, allowed))
    sections = np.concatenate([found.sections, compared[~among(compared, found.sections)]])
    sections.sort(kind="stable")
    words, covering = np.zeros(len(sections), np.float32), np.zeros(len(sections), bool)
    at = sections.searchsorted(found.sections)
    words[at], covering[at] = (
        np.maximum(found.relevance - WEAKEST, 0) / (1 - WEAKEST),
        found.covering,
    )

    # Meaning is scaled from the cosine of an ordinary passage to that of the nearest section.
    cosines = vectors.similarity(vector, compared)
    nearest = float(np.fmax.reduce(cosines, initial=0))
    usual = min(vectors.usual_similarity(vector), nearest / 2)
    scaled = np.maximum(cosines - usual, 0) / max(nearest - usual, 1e-6)
    # A section that wasn't compared is further off than most that were. One that isn't encoded
    # yet goes by its words.
    at = sections.searchsorted(compared)
    meaning = np.minimum(words, np.sort(scaled)[len(scaled) // 4] if len(scaled) else 0)
    meaning[at] = np.where(np.isnan(cosines), words[at], scaled)
    meaning = np.where(np.isnan(meaning), words, meaning)

    weight = MEANING if expansion.topics > 1 else MEANING_OF_A_TERM
    scores = weight * meaning + (1 - weight) * (1 - expansion.unknown_share) * words
    near = _strong(scores, BY_BOTH)
    near[at] &= ~(cosines < UNRELATED)
    kept = near | covering
    return sections[kept], np.maximum(scores[kept], 0.01), nearest


def _strong(scores: Array, share: float) -> Array:
    best = scores.max(initial=0)
    few = np.partition(scores, -_FEW)[-_FEW] if len(scores) > _FEW else 0
    return np.asarray(scores >= max(min(share * best, few), WEAKEST * best))


@lru_cache(256)  # The slider asks the same query at each level.
def _encoded(encoder: Encoder, text: str) -> Array:
    return encoder.encode_query(text)
