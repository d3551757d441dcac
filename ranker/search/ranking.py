"""The order of a query's hits at a level. Each page stands once, for its best section."""

import math
from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import BadInput, OverLimit
from readladder.core.messages import message
from readladder.core.scale import EASIEST, HARDEST, checked, step
from readladder.core.settings import SearchSettings
from readladder.indexer.index.embedded.postings import among, run_starts
from readladder.ranker.build import Build
from readladder.ranker.search.candidates import Candidates
from readladder.ranker.search.diversity import diversified

MODES = ("near", "max", "only")
UNRATED = 0.6  # the share of its score that an unrated section keeps when a level is asked for
TITLED = 1.15  # what multiplies the score of a page whose title is the query
HEADED = 0.2  # what a section gains, within its page, if its heading has the whole query
_RIVALS = 4  # sections of a page whose headings are read
ON_TOPIC = 0.6  # the share of the best relevance under which a level makes up for less and less
_TOPIC = 2  # telling words, up to which a query names a topic

# How deep to look for other sources: at first, and then if one source holds all of those hits.
_FIRST_DEPTH, _DIVERSITY_DEPTH = 64, 1000


class Ranking(NamedTuple):
    sections: list[int]  # the best of each page that is shown, by its number in the catalog
    total: int
    counts: list[int]  # matching pages at each step, the unrated first, whatever the mode
    titled: int | None  # the best page whose title is the query, if no such page is shown


def rank(
    build: Build,
    found: Candidates,
    settings: SearchSettings,
    level: float | None,
    steps: range,
    limit: int = 10,
    offset: int = 0,
) -> Ranking:
    """`steps` are those at which a hit's page may be."""
    sections, scores, named = found.sections, found.scores, found.titled
    if level is not None:
        near = closeness(build.section_levels[sections], level, settings)
        on_topic = np.minimum(scores / (ON_TOPIC * scores.max(initial=1e-9)), 1)
        scores = scores * on_topic**2 * near ** level_weight(found.expansion.topics)
    starts = run_starts(owners := build.catalog.page_of[sections])
    pages, best = owners[starts], np.maximum.reduceat(scores, starts)
    at = build.steps[pages]
    counts = np.bincount(at, minlength=HARDEST + 1).tolist()
    if steps != range(HARDEST + 1):
        wanted = (at >= steps.start) & (at < steps.stop)
        pages, best = pages[wanted], best[wanted]
    titled = among(pages, named)
    best[titled] *= TITLED

    shown = _ordered(build, pages, best, offset + limit, settings.per_source)[offset:][:limit]
    offered = None
    if titled.any() and not offset and not any(page in named for page in shown):
        offered = int(pages[titled][best[titled].argmax()])

    def best_section(page: int) -> int:
        start, end = bisect_left(owners.data, page), bisect_right(owners.data, page)
        if end == start + 1 or page in named:  # Its title asks for a page from its start.
            return int(sections.item(start))
        return _opening(build, found, sections[start:end], scores[start:end])

    return Ranking([*map(best_section, shown)], len(pages), counts, offered)


def _opening(build: Build, found: Candidates, sections: Array, scores: Array) -> int:
    """The best of a page's sections. A close race goes to the heading that says the query."""
    best = np.argsort(-scores, kind="stable")[:_RIVALS].tolist()
    close = [at for at in best if (1 + HEADED) * scores.item(at) > scores.item(best[0])]

    def headed(at: int) -> float:
        heading = build.catalog.heading(sections.item(at)) or ""
        return float(scores.item(at) * (1 + HEADED * found.expansion.share_in(heading)))

    return int(sections.item(max(close, key=headed) if close[1:] else best[0]))


def steps_for(level: float | None, mode: str) -> range:
    """The steps that a mode allows; 0 is unrated."""
    if mode not in MODES:
        raise BadInput(f"There is no mode {mode[:20]!r}: use {', '.join(MODES)}.")
    if level is None or (checked(level) and mode == "near"):
        return range(HARDEST + 1)
    return range(EASIEST if mode == "max" else step(level), step(level) + 1)


def closeness(levels: Array, level: float, settings: SearchSettings) -> Array:
    """A lopsided bell around the reader's level, standing on a floor.

    Its tails are Cauchy's, so that of two pages that are both far too hard the easier still wins.
    """
    excess = levels - np.float32(level)
    excess /= np.where(excess > 0, settings.harder_width, settings.easier_width)
    bell = settings.level_floor + (1 - settings.level_floor) / (1 + 0.5 * excess * excess)
    return np.where(np.isnan(levels), np.float32(UNRATED), bell)


def level_weight(topics: int) -> float:
    """The power of closeness that multiplies relevance, for a query with so many telling words.

    Many pages are about a topic, and the level chooses among them. Few answer a long question.
    """
    return math.sqrt(_TOPIC / max(topics, _TOPIC))


def check_request(query: str, settings: SearchSettings, limit: int = 0, offset: int = 0) -> None:
    if limit < 0 or offset < 0:
        raise BadInput("The limit and the offset can't be negative: give 0 or more.")
    if offset + limit > settings.max_depth:
        raise OverLimit(
            f"Results end at {settings.max_depth:,} hits: lower the offset or the limit, "
            "or narrow the query."
        )
    if len(query) > settings.max_query_characters:
        raise OverLimit(
            message(
                "The query is over %(limit)s characters long: shorten it.",
                limit=settings.max_query_characters,
            )
        )


def _ordered(build: Build, pages: Array, scores: Array, count: int, per_source: int) -> list[int]:
    """At least the first `count` pages, with no source filling the first screen."""
    for depth in (_FIRST_DEPTH, _DIVERSITY_DEPTH):
        top = _top(scores, max(count, depth))
        first = top[:depth]
        ordered, settled = diversified(
            pages[first].tolist(), scores[first].tolist(), build.catalog.source_of, per_source
        )
        if settled or len(pages) <= depth or len(build.catalog.sources) == 1:
            break
    return [*ordered, *pages[top[depth:]].tolist()]


def _top(scores: Array, count: int) -> Array:
    """The indexes of the highest scores, best first; of equal ones, the lower first."""
    if len(scores) <= 2 * count:
        return (-scores).argsort(kind="stable")[:count]
    best = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return best[(-scores[best]).argsort(kind="stable")[:count]]
