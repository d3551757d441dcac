"""A search's result, whose pages are read from disk, and given snippets, when they are first used.

Ranking takes a tenth of the time that ten snippets do, and many callers want only ids or counts.
These are dataclasses like any other to `asdict`, `replace` and `pickle`.
"""

from dataclasses import dataclass
from functools import cached_property

from readladder.core.scale import EASIEST, STEPS, step
from readladder.indexer.index.interface import SearchRequest
from readladder.ranker.build import Build
from readladder.ranker.results import ConceptSummary, Hit, PageSummary, Result
from readladder.ranker.search.highlight import Highlighter
from readladder.ranker.search.query import without_filters
from readladder.ranker.search.ranking import Ranking
from readladder.ranker.search.snippets import Snippet, snippet
from readladder.text.words import tokens

_MAX_CORRECTIONS = 8  # words respelt in one query
_HARD_CONCEPTS = 3  # named under a hit

_new, _set = object.__new__, object.__setattr__  # as a frozen dataclass sets its own fields
_SUMMARY_SETTERS = [vars(PageSummary)[name].__set__ for name in PageSummary.__slots__]


class Reply(Result):
    _asked: tuple[Build, str, Ranking, int]

    @classmethod
    def of(cls, build: Build, query: str, ranking: Ranking, snippet_length: int) -> Result:
        reply = _new(cls)
        _set(reply, "_asked", (build, query, ranking, snippet_length))
        _set(reply, "total", ranking.total)
        _set(reply, "histogram", tuple(ranking.counts[EASIEST:]))
        _set(reply, "unrated", ranking.counts[0])
        return reply

    @cached_property
    def hits(self) -> tuple[Hit, ...]:
        build, _, ranking, snippet_length = self._asked
        shared = _Shared(build, ranking.request, snippet_length)
        return tuple([ReplyHit.of(shared, number) for number in ranking.pages])

    @cached_property
    def nearest_level(self) -> int | None:
        """Of two steps that are as near, the easier."""
        _, _, ranking, _ = self._asked
        curve, counts = ranking.request.curve, ranking.counts
        if self.total or not curve:
            return None
        filled = (at for at in STEPS if counts[at])
        return min(filled, key=lambda at: abs(at - curve.level), default=None)

    @cached_property
    def suggestion(self) -> str | None:
        build, query, _, _ = self._asked
        vocabulary = build.lookups.vocabulary
        pieces: list[str] = []
        done = 0
        for word, start, end in tokens(without_filters(query), vocabulary.language):
            if len(pieces) < _MAX_CORRECTIONS and (better := vocabulary.correct(word)):
                pieces.append(query[done:start] + better)
                done = end
        return "".join(pieces) + query[done:] if pieces else None

    @cached_property
    def concept(self) -> ConceptSummary | None:
        build, query, _, _ = self._asked
        number = build.lookups.names.find(without_filters(query))
        return None if number is None else build.graph.summary(number)


@dataclass
class _Shared:
    """What a reply's hits need. Holding the reply would make a cycle, and keep old builds open."""

    build: Build
    request: SearchRequest
    snippet_length: int

    @cached_property
    def highlighter(self) -> Highlighter:
        return Highlighter.of(self.request.variants, self.build.lookups.vocabulary)


class ReplyHit(Hit):
    _shared: _Shared
    _number: int

    @classmethod
    def of(cls, shared: _Shared, number: int) -> Hit:
        hit = _new(cls)
        _set(hit, "_shared", shared)
        _set(hit, "_number", number)
        for setter, value in zip(_SUMMARY_SETTERS, shared.build.page_fields(number), strict=True):
            setter(hit, value)
        return hit

    @cached_property
    def snippet(self) -> str:
        return self._passage.text

    @cached_property
    def marks(self) -> tuple[tuple[int, int], ...]:
        return self._passage.marks

    @cached_property
    def hard_concepts(self) -> tuple[str, ...]:
        curve = self._shared.request.curve
        if curve is None:
            return ()
        graph = self._shared.build.graph
        hard = graph.hardest(self._number, step(curve.level) + 0.5, _HARD_CONCEPTS)
        return tuple([concept.concept for concept in hard])

    @cached_property
    def _passage(self) -> Snippet:
        shared = self._shared
        return snippet(
            shared.build.catalog[self._number], shared.highlighter, shared.snippet_length
        )
