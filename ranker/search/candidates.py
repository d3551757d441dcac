"""A query's one record of candidates: retrieve, fuse, weigh, and judge the domain's coverage."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.index.embedded.postings import among
from readladder.indexer.index.interface import Matches
from readladder.indexer.meaning.encoder import Encoder
from readladder.ranker.build import Build
from readladder.ranker.results import Coverage
from readladder.ranker.search.coverage import GOOD, Judgement, judge, signals, way_of
from readladder.ranker.search.expansion import Expansion, expand_query
from readladder.ranker.search.filters import allowed_sections
from readladder.ranker.search.fusion import WEAKEST, by_both, by_words
from readladder.ranker.search.negation import by_polarity
from readladder.ranker.search.query import Query
from readladder.text.roles import Role, asks_for_exercises

# The share of its score that a section keeps for a question. For a topic it keeps more.
_BY_ROLE = {Role.EXAMPLE: 0.9, Role.EXERCISE: 0.5, Role.TEACHING_NOTES: 0.7, Role.STUB: 0.6}
_FOR_A_QUESTION = np.array([_BY_ROLE.get(role, 1) for role in Role], np.float32)
_FOR_A_TOPIC = _FOR_A_QUESTION**0.25


class Candidates(NamedTuple):
    query: Query
    expansion: Expansion
    sections: Array  # ascending
    scores: Array  # their relevance, whatever the level
    titled: Array  # the pages whose title is the query, ascending
    judgement: Judgement
    vector: Array | None = None  # the query's, if meaning had a say

    @property
    def coverage(self) -> Coverage:
        return self.judgement.coverage


def find_candidates(build: Build, query: Query, source: str | None = None) -> Candidates:
    """The sections that are about the query. There are none if its coverage is "none"."""
    expansion, allowed = expand_query(query, build), allowed_sections(build, query, source)
    titled = build.lookups.titles.find([] if query.is_foreign else query.words)
    vectors, vector = build.vectors, None
    if not any(query.words):  # Filters alone ask for all that passes them.
        sections = np.flatnonzero([] if allowed is None else allowed)
        judgement = Judgement("good" if len(sections) else "none")
        return Candidates(query, expansion, sections, np.ones(len(sections)), titled, judgement)

    if vectors and vectors.encoder:
        # Meaning finds the sections that put it in other words, so more words can be asked for.
        found = _retrieve(build, query, expansion, allowed, 2 / 3)
        vector = _encoded(vectors.encoder, query.text)
        fused = by_both(found, expansion, vectors, vector, allowed)
    else:
        found = _retrieve(build, query, expansion, allowed, 1 / 2)
        fused = by_words(found, expansion)
    sections, scores = _by_role(build, query, fused.sections, fused.scores)
    scores = by_polarity(build, query, sections, scores)

    judgement = Judgement("none")
    if len(sections):
        has_the_words = bool(found.covering.any()) and not expansion.unknown
        way = way_of(build, query, fused)
        measured = signals(way, build, expansion, found, fused)
        judgement = judge(way, measured, has_the_words, vector is not None, expansion.language)
        if judgement.coverage != "good" and _is_named(build, query, expansion, sections, titled):
            judgement = judgement._replace(coverage="good", chance=GOOD)
    if judgement.coverage == "none":
        sections, scores = sections[:0], scores[:0]
    return Candidates(query, expansion, sections, scores, titled, judgement, vector)


def _retrieve(
    build: Build, query: Query, expansion: Expansion, allowed: Array | None, share: float
) -> Matches:
    """The one search of the index. A section covers the query with over `share` of its weight."""
    whole = sum(clause.weight for clause in expansion.request.clauses)
    # The floor is a share of the best that passes the filters, which the index doesn't know.
    floor = WEAKEST if allowed is None else 0
    request = expansion.request._replace(needed=int(share * whole) + 1, floor=floor)
    found = build.searcher.search(request)
    if allowed is not None:
        passing = allowed[found.sections]
        found = Matches(*(each[passing] for each in found))
    return found._replace(covering=np.ones_like(found.covering)) if query.phrases else found


def _is_named(
    build: Build, query: Query, expansion: Expansion, sections: Array, titled: Array
) -> bool:
    """Whether a section has the query as a quotation, a title or a term that it defines."""
    concept = expansion.concept
    defining = (
        [] if concept is None else [x.section for x in build.explanations.definitions(concept)]
    )
    is_title = among(build.catalog.page_of[sections], titled).any()
    return bool(query.is_quotation or is_title or among(np.array(defining), sections).any())


def _by_role(build: Build, query: Query, sections: Array, scores: Array) -> tuple[Array, Array]:
    """Explanations before exercises, unless those are asked for. A bare heading is no hit."""
    roles = build.explanations.roles.take(sections)
    if query.is_question or not asks_for_exercises(query.text, build.manifest.language):
        scores = scores * (_FOR_A_QUESTION if query.is_question else _FOR_A_TOPIC).take(roles)
    if roles.max(initial=0) < Role.BARE:
        return sections, scores
    return sections[roles < Role.BARE], scores[roles < Role.BARE]


@lru_cache(256)  # The slider asks the same query at each level, and so does the card.
def _encoded(encoder: Encoder, text: str) -> Array:
    return encoder.encode_query(text)
