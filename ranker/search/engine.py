"""What the command line, the web app and Python programs call to search a build."""

import math
from itertools import islice

from readladder.core.scale import EASIEST, HARDEST, step
from readladder.core.settings import SearchSettings
from readladder.ranker.build import Build
from readladder.ranker.results import ConceptSummary, PageSummary, Result
from readladder.ranker.search.ranking import rank, request_for
from readladder.ranker.search.replies import Reply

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
    return Reply.of(build, query, ranking, settings.snippet_characters)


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
    topic = query.strip() or build.catalog.record(number).title[: settings.max_query_characters]
    request = request_for(build, topic, settings, ideal, "near", 1)
    found = build.searcher.search(request._replace(steps=steps))
    return build.page_summary(found.pages[0]) if found.pages else None
