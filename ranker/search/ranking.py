"""The order of a query's hits at a level."""

from typing import NamedTuple

from readladder.core.errors import BadInput, OverLimit
from readladder.core.scale import EASIEST, HARDEST, checked, step
from readladder.core.settings import SearchSettings
from readladder.indexer.index.interface import SearchRequest, TopHits
from readladder.indexer.index.scoring import LevelCurve
from readladder.ranker.build import Build
from readladder.ranker.search.diversity import SCREEN, diversified
from readladder.ranker.search.expansion import expand_query, stems
from readladder.ranker.search.query import parse

MODES = ("near", "max", "only")
UNRATED = 0.6  # the share of its score that an unrated page keeps when a level is asked for
_QUESTION = 6  # distinct stems. Its answer has only some of them, so a screenful must match

# How deep to look for other sources: at first, and then if one source holds all of those hits.
_FIRST_DEPTH, _DIVERSITY_DEPTH = 64, 1000


class Ranking(NamedTuple):
    pages: list[int]
    total: int
    counts: list[int]  # matches at each step, the unrated first, whatever the mode
    request: SearchRequest


def rank(
    build: Build,
    query: str,
    settings: SearchSettings,
    level: float | None = None,
    mode: str = "near",
    limit: int = 10,
    offset: int = 0,
) -> Ranking:
    """The numbers of the pages that `search` shows."""
    if limit < 0 or offset < 0:
        raise BadInput("The limit and the offset can't be negative: give 0 or more.")
    end = offset + limit
    if end > settings.max_depth:
        raise OverLimit(
            f"Results end at {settings.max_depth:,} hits: lower the offset or the limit, "
            "or narrow the query."
        )
    request = request_for(build, query, settings, level, mode, max(end, _FIRST_DEPTH))
    found = build.searcher.search(request)
    total = sum(found.counts[request.steps.start : request.steps.stop])
    pages, source_of = found.pages, build.catalog.source_of
    if len(pages) > settings.per_source:
        first = (
            found
            if end <= _DIVERSITY_DEPTH
            else TopHits(pages[:_DIVERSITY_DEPTH], found.scores[:_DIVERSITY_DEPTH], found.counts)
        )
        ordered, settled = diversified(first, source_of, settings.per_source)
        if (
            not settled
            and len(pages) < min(total, _DIVERSITY_DEPTH)
            and len(build.catalog.sources) > 1
        ):
            deeper = build.searcher.search(request._replace(depth=_DIVERSITY_DEPTH))
            ordered, _ = diversified(deeper, source_of, settings.per_source)
        pages = ordered + pages[_DIVERSITY_DEPTH:]
    return Ranking(pages[offset:end], total, found.counts, request)


def request_for(
    build: Build, query: str, settings: SearchSettings, level: float | None, mode: str, depth: int
) -> SearchRequest:
    if len(query) > settings.max_query_characters:
        raise OverLimit(
            f"The query is over {settings.max_query_characters:,} characters long: shorten it."
        )
    curve, steps = _curve_and_steps(
        level, mode, settings.easier_width, settings.harder_width, settings.level_floor
    )
    language = build.manifest.language
    parsed = parse(query, language)
    asks = any(parsed.words) or parsed.sites or parsed.excluded or parsed.excluded_sites
    worded = expand_query(parsed, build.lookups) if asks else ()
    is_question = worded and len(worded[0].stems) >= _QUESTION
    return SearchRequest(
        worded,
        tuple(stems(phrase, language) for phrase in parsed.excluded),
        parsed.sites,
        parsed.excluded_sites,
        curve,
        steps,
        depth,
        SCREEN if is_question else 1,
    )


def _curve_and_steps(
    level: float | None, mode: str, *shape: float
) -> tuple[LevelCurve | None, range]:
    """The level's curve, and the steps that a hit may have."""
    if mode not in MODES:
        raise BadInput(f"There is no mode {mode[:20]!r}: use {', '.join(MODES)}.")
    if level is None:
        return None, range(HARDEST + 1)
    curve = LevelCurve._make([checked(level), *shape, UNRATED])
    if mode == "near":
        return curve, range(HARDEST + 1)
    return curve, range(EASIEST if mode == "max" else step(level), step(level) + 1)
