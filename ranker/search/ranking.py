"""The order of a query's hits at a level."""

from functools import lru_cache
from typing import NamedTuple

from crawler.errors import BadInput, OverLimit
from indexer.index import Found, Request
from indexer.scoring import Curve
from ranker.build import Build
from ranker.scale import EASIEST, HARDEST, checked, step
from ranker.search.query import parse
from ranker.search.settings import SearchSettings
from ranker.search.variety import SCREEN, varied
from ranker.search.wordings import stems, wordings

MODES = ("near", "max", "only")
UNRATED = 0.6  # the share of its score that an unrated page keeps when a level is asked for
_QUESTION = 6  # distinct stems. Its answer has only some of them, so a screenful must match

# How deep to look for other sources: at first, and then if one source holds all of those hits.
_GLANCE, _HUNT = 64, 1000


class Ranking(NamedTuple):
    pages: list[int]
    total: int
    counts: list[int]  # matches at each step, the unrated first, whatever the mode
    request: Request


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
    request = request_for(build, query, settings, level, mode, max(end, _GLANCE))
    found = build.searcher.search(request)
    total = sum(found.counts[request.steps.start : request.steps.stop])
    pages, source_of = found.pages, build.catalog.source_of
    if len(pages) > settings.per_source:
        first = found if end <= _HUNT else Found(pages[:_HUNT], found.scores[:_HUNT], found.counts)
        ordered, settled = varied(first, source_of, settings.per_source)
        if not settled and len(pages) < min(total, _HUNT) and len(build.catalog.sources) > 1:
            deeper = build.searcher.search(request._replace(depth=_HUNT))
            ordered, _ = varied(deeper, source_of, settings.per_source)
        pages = ordered + pages[_HUNT:]
    return Ranking(pages[offset:end], total, found.counts, request)


def request_for(
    build: Build, query: str, settings: SearchSettings, level: float | None, mode: str, depth: int
) -> Request:
    if len(query) > settings.max_query_characters:
        raise OverLimit(
            f"The query is over {settings.max_query_characters:,} characters long: shorten it."
        )
    curve, steps = _aim(
        level, mode, settings.easier_width, settings.harder_width, settings.level_floor
    )
    language = build.manifest.language
    parsed = parse(query, language)
    asks = any(parsed.words) or parsed.sites or parsed.excluded or parsed.excluded_sites
    worded = wordings(parsed, build.lookups.names) if asks else ()
    is_question = worded and len(worded[0].stems) >= _QUESTION
    return Request(
        worded,
        tuple([stems(phrase, language) for phrase in parsed.excluded]) if parsed.excluded else (),
        parsed.sites,
        parsed.excluded_sites,
        curve,
        steps,
        depth,
        SCREEN if is_question else 1,
    )


@lru_cache(256)
def _aim(level: float | None, mode: str, *shape: float) -> tuple[Curve | None, range]:
    """The level's curve, and the steps that a hit may have."""
    if mode not in MODES:
        raise BadInput(f"There is no mode {mode[:20]!r}: use {', '.join(MODES)}.")
    if level is None:
        return None, range(HARDEST + 1)
    curve = Curve._make([checked(level), *shape, UNRATED])
    if mode == "near":
        return curve, range(HARDEST + 1)
    return curve, range(EASIEST if mode == "max" else step(level), step(level) + 1)
