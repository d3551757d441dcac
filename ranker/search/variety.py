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
    source = source_of.data.__getitem__
    shown: dict[int, int] = {}
    screen: list[int] = []
    passed: list[int] = []  # hits that gave way, best first. Their sources stay full
    at = 0
    while len(screen) < SCREEN and at < len(pages):
        if passed and scores[at] < ABOUT_AS_WELL * scores[passed[0]]:
            screen.append(pages[passed.pop(0)])
            continue
        own = source(pages[at])
        shown[own] = taken = shown.get(own, 0) + 1
        if taken <= per_source:
            screen.append(pages[at])
        else:
            passed.append(at)
        at += 1
    return screen + [pages[hit] for hit in passed] + pages[at:], len(screen) == SCREEN
