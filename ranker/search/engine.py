"""What the command line, the web app and Python programs call to search a build."""

import math
from itertools import islice

from readladder.core.scale import EASIEST, HARDEST, STEPS, step
from readladder.core.settings import SearchSettings
from readladder.indexer.lookups.vocabulary import Vocabulary
from readladder.ranker.build import Build
from readladder.ranker.results import ConceptSummary, Hit, PageSummary, Result
from readladder.ranker.search.highlight import Highlighter
from readladder.ranker.search.query import without_filters
from readladder.ranker.search.ranking import rank, request_for
from readladder.ranker.search.snippets import snippet
from readladder.text.words import tokens

_MAX_CORRECTIONS = 8  # words respelt in one query
_HARD_CONCEPTS = 3  # named under a hit
_STRIDE = 1.5  # levels from a page to the ideal easier or harder one


def search(
    build: Build,
    query: str,
    settings: SearchSettings,
    level: float | None = None,
    mode: str = "near",
    limit: int = 10,
    offset: int = 0,
) -> Result:
    ranking = rank(build, query, settings, level, mode, limit, offset)
    highlighter = Highlighter.of(ranking.request.variants, build.lookups.vocabulary)

    def hit(number: int) -> Hit:
        text, marks = snippet(build.catalog[number], highlighter, settings.snippet_characters)
        hard = build.graph.hardest(number, step(level) + 0.5, _HARD_CONCEPTS) if level else ()
        names = tuple(each.concept for each in hard)
        return Hit(**build.page_fields(number), snippet=text, marks=marks, hard_concepts=names)

    named = build.lookups.matcher.find(without_filters(query))
    return Result(
        total=ranking.total,
        histogram=tuple(ranking.counts[EASIEST:]),
        unrated=ranking.counts[0],
        hits=tuple(map(hit, ranking.pages)),
        nearest_level=_nearest_level(ranking.counts, level)
        if level and not ranking.total
        else None,
        suggestion=_suggestion(query, build.lookups.vocabulary),
        concept=None if named is None else build.graph.summary(named),
    )


def complete(build: Build, prefix: str, limit: int = 8) -> list[ConceptSummary]:
    """Concepts that the reader may be typing, those that more pages mention first.

    One that no page mentions would find nothing, and is left out.
    """
    pages, distinct = build.graph.page_counts.data, build.graph.distinct.data
    ordered = dict.fromkeys(
        number
        for group in build.lookups.names.complete(prefix)
        for number in sorted(group, key=pages.__getitem__, reverse=True)
        if pages[number] and distinct[number]
    )
    return [build.graph.summary(number) for number in islice(ordered, limit)]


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
    topic = query.strip() or build.catalog.head(number).title[: settings.max_query_characters]
    request = request_for(build, topic, settings, ideal, "near", 1)
    found = build.searcher.search(request._replace(steps=steps))
    return build.page_summary(found.pages[0]) if found.pages else None


def _nearest_level(counts: list[int], level: float) -> int | None:
    """The nearest step that has matches; of two, the easier."""
    return min((at for at in STEPS if counts[at]), key=lambda at: abs(at - level), default=None)


def _suggestion(query: str, vocabulary: Vocabulary) -> str | None:
    """The query with its misspelt words corrected, or None if it has none."""
    pieces: list[str] = []
    done = 0
    for word, start, end in tokens(without_filters(query), vocabulary.language):
        if len(pieces) < _MAX_CORRECTIONS and (better := vocabulary.correct(word)):
            pieces.append(query[done:start] + better)
            done = end
    return "".join(pieces) + query[done:] if pieces else None
