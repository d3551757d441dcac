"""Keeping one source from filling the first screen while others match about as well."""

from indexer.arrays import Array
from indexer.index import Found

SCREEN = 10  # hits
ABOUT_AS_WELL = 0.7  # of the score of the hit that gives way


def varied(found: Found, source_of: Array, per_source: int) -> tuple[list[int], bool]:
    """The hits in their final order, and whether no deeper hit could have changed it.

    Once a source has had its share, its next hit gives way to the best from a source that hasn't.
    """
    pages, scores = found.pages, found.scores
    sources = source_of.take(pages[:SCREEN]).tolist()
    if len(set(sources)) + per_source > len(sources):
        return pages, True
    sources = source_of.take(pages).tolist()
    waiting = list(range(len(pages)))
    shown: dict[int, int] = {}
    screen: list[int] = []
    settled = True
    while waiting and len(screen) < SCREEN:
        chosen, least = waiting[0], ABOUT_AS_WELL * scores[waiting[0]]
        for hit in waiting:
            if scores[hit] < least:
                break
            if shown.get(sources[hit], 0) < per_source:
                chosen = hit
                break
        else:
            settled = False
        waiting.remove(chosen)
        screen.append(chosen)
        shown[sources[chosen]] = shown.get(sources[chosen], 0) + 1
    return [pages[hit] for hit in screen + waiting], settled
