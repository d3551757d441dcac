"""What the command line, the web app and Python programs call to search a build."""

import math

from indexer.tokens import tokens
from ranker.build import Build
from ranker.results import ConceptSummary, Hit, PageSummary, Result
from ranker.scale import EASIEST, HARDEST, STEPS, step
from ranker.search.query import without_filters
from ranker.search.ranking import rank, request_for
from ranker.search.settings import SearchSettings
from ranker.search.snippets import Highlighter

_MAX_CORRECTIONS = 8  # words respelt in one query
_HARD_CONCEPTS = 3  # named under a hit
_STRIDE = 1.5  # levels from a page to the ideal easier or harder one
_TOPIC_CANDIDATES = 30


def search(
    build: Build,
    query: str,
    settings: SearchSettings,
    level: float | None = None,
    mode: str = "near",
    limit: int = 10,
    offset: int = 0,
) -> Result:
    pages, total, counts, request = rank(build, query, settings, level, mode, limit, offset)
    language = build.manifest.language
    highlighter = Highlighter.of(request.wordings, language, settings.snippet_characters)
    wanted = without_filters(query)
    concept = build.lookups.names.find(wanted)
    return Result(
        total=total,
        histogram=tuple(counts[EASIEST:]),
        unrated=counts[0],
        hits=tuple(_hit(build, page, highlighter, level) for page in pages),
        nearest_level=None if total or level is None else _nearest_step(counts, level),
        suggestion=_respelt(build, query, wanted),
        concept=None if concept is None else build.graph.summary(concept),
    )


def complete(build: Build, prefix: str, limit: int = 8) -> list[ConceptSummary]:
    """Concepts that the reader may be typing. Those that no page mentions would find nothing."""
    pages = build.graph.page_counts
    return [build.graph.summary(n) for n in build.lookups.names.complete(prefix) if pages[n]][
        :limit
    ]


def same_topic(
    build: Build, key: str, query: str, settings: SearchSettings, harder: bool
) -> PageSummary | None:
    """A page on this one's topic that is at least a step harder, or easier."""
    number = build.page_number(key)
    level = build.levels.level.item(number)
    if math.isnan(level):
        return None
    steps = range(step(level) + 1, HARDEST + 1) if harder else range(EASIEST, step(level))
    ideal = min(max(level + (_STRIDE if harder else -_STRIDE), EASIEST), HARDEST)
    request = request_for(
        build, query or build.catalog.record(number).title, settings, ideal, "near", 1
    )
    found = build.searcher.search(request._replace(steps=steps))
    return build.page_summary(found.pages[0]) if found.pages else None


def _hit(build: Build, number: int, highlighter: Highlighter, level: float | None) -> Hit:
    summary = build.page_summary(number)
    snippet, marks = highlighter.snippet(build.catalog[number])
    hard = () if level is None else build.graph.hardest(number, step(level) + 0.5, _HARD_CONCEPTS)
    return Hit(
        *[getattr(summary, name) for name in PageSummary.__match_args__],
        snippet=snippet,
        marks=marks,
        hard_concepts=tuple(concept.concept for concept in hard),
    )


def _nearest_step(counts: list[int], level: float) -> int | None:
    """Of two that are as near, the easier."""
    return min((at for at in STEPS if counts[at]), key=lambda at: abs(at - level), default=None)


def _respelt(build: Build, query: str, wanted: str) -> str | None:
    pieces: list[str] = []
    done = 0
    for word, start, end in tokens(wanted, build.manifest.language):
        if len(pieces) < _MAX_CORRECTIONS and (better := build.lookups.speller.correct(word)):
            pieces.append(query[done:start] + better)
            done = end
    return "".join(pieces) + query[done:] if pieces else None
