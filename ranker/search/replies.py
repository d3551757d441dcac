"""A search's result, whose pages are read from disk, and given snippets, when they are first used.

Ranking takes a tenth of the time that ten snippets do, and many callers want only ids or counts.
These are dataclasses like any other to `asdict`, `replace` and `pickle`.
"""

from collections.abc import Callable
from functools import cache, cached_property, partial

from indexer.tokens import tokens
from ranker.build import Build
from ranker.results import ConceptSummary, Hit, PageSummary, Result
from ranker.scale import EASIEST, STEPS, step
from ranker.search.query import without_filters
from ranker.search.ranking import Ranking
from ranker.search.snippets import Highlighter, Snippet

_MAX_CORRECTIONS = 8  # words respelt in one query
_HARD_CONCEPTS = 3  # named under a hit

_set = object.__setattr__  # as a frozen dataclass sets its own fields


class Reply(Result):
    _build: Build
    _query: str
    _ranking: Ranking
    _length: int

    @classmethod
    def of(cls, build: Build, query: str, ranking: Ranking, snippet_length: int) -> Result:
        reply = cls.__new__(cls)
        vars(reply).update(_build=build, _query=query, _ranking=ranking, _length=snippet_length)
        _set(reply, "total", ranking.total)
        _set(reply, "histogram", tuple(ranking.counts[EASIEST:]))
        _set(reply, "unrated", ranking.counts[0])
        return reply

    @cached_property
    def hits(self) -> tuple[Hit, ...]:
        build, ranking = self._build, self._ranking
        # The hits share this, and not the reply, so that no cycle keeps an old build's files open.
        highlighter = cache(
            partial(
                Highlighter.of, ranking.request.wordings, build.lookups.vocabulary, self._length
            )
        )
        curve = ranking.request.curve
        level = curve.level if curve else None
        return tuple([ReplyHit.of(build, number, highlighter, level) for number in ranking.pages])

    @cached_property
    def nearest_level(self) -> int | None:
        """Of two steps that are as near, the easier."""
        curve, counts = self._ranking.request.curve, self._ranking.counts
        if self.total or not curve:
            return None
        filled = (at for at in STEPS if counts[at])
        return min(filled, key=lambda at: abs(at - curve.level), default=None)

    @cached_property
    def suggestion(self) -> str | None:
        query, vocabulary = self._query, self._build.lookups.vocabulary
        pieces: list[str] = []
        done = 0
        for word, start, end in tokens(without_filters(query), vocabulary.language):
            if len(pieces) < _MAX_CORRECTIONS and (better := vocabulary.correct(word)):
                pieces.append(query[done:start] + better)
                done = end
        return "".join(pieces) + query[done:] if pieces else None

    @cached_property
    def concept(self) -> ConceptSummary | None:
        number = self._build.lookups.names.find(without_filters(self._query))
        return None if number is None else self._build.graph.summary(number)


class ReplyHit(Hit):
    _build: Build
    _number: int
    _highlighter: Callable[[], Highlighter]
    _level: float | None

    @classmethod
    def of(
        cls, build: Build, number: int, highlighter: Callable[[], Highlighter], level: float | None
    ) -> Hit:
        hit, summary = cls.__new__(cls), build.page_summary(number)
        vars(hit).update(_build=build, _number=number, _highlighter=highlighter, _level=level)
        for name in PageSummary.__match_args__:
            _set(hit, name, getattr(summary, name))
        return hit

    @cached_property
    def snippet(self) -> str:
        return self._passage.text

    @cached_property
    def marks(self) -> tuple[tuple[int, int], ...]:
        return self._passage.marks

    @cached_property
    def hard_concepts(self) -> tuple[str, ...]:
        if self._level is None:
            return ()
        hard = self._build.graph.hardest(self._number, step(self._level) + 0.5, _HARD_CONCEPTS)
        return tuple(concept.concept for concept in hard)

    @cached_property
    def _passage(self) -> Snippet:
        return self._highlighter().snippet(self._build.catalog[self._number])
