"""Diversity: one source may not fill the first screen while others match about as well."""

from readladder.core.arrays import Array

SCREEN = 10  # hits
ABOUT_AS_WELL = 0.7  # of the score of the hit that gives way


def diversified(
    pages: list[int], scores: list[float], source_of: Array, per_source: int
) -> tuple[list[int], bool]:
    """The hits in their final order, and whether no deeper hit could have changed it.

    Once a source has had its share, its next hit gives way to the best from a source that hasn't.
    """
    if len(pages) <= per_source:
        return pages, True
    source = source_of.data.__getitem__
    shown: dict[int, int] = {}
    full: set[int] = set()
    ordered, ordered_scores = pages[:], scores[:]
    placed = 0  # hits whose place is final
    for at, own in enumerate(map(source, pages)):
        if own in full:
            continue
        if at > placed:
            while placed < SCREEN and scores[at] < ABOUT_AS_WELL * ordered_scores[placed]:
                placed += 1
            if placed == SCREEN:
                return ordered, True
            ordered.insert(placed, ordered.pop(at))
            ordered_scores.insert(placed, ordered_scores.pop(at))
        placed += 1
        if placed == SCREEN:
            return ordered, True
        shown[own] = taken = shown.get(own, 0) + 1
        if taken == per_source:
            full.add(own)
    return ordered, scores[-1] < ABOUT_AS_WELL * ordered_scores[:SCREEN][-1]
