"""A long PDF as several pages, since a book has no one level and no one subject."""

from collections.abc import Iterator
from itertools import accumulate

from crawler.page import Kind
from crawler.reading.draft import Passage, words_in


def parts_of(passages: list[Passage], words: int) -> Iterator[list[Passage]]:
    """Parts of half to one and a half times `words`, cut before the highest heading in reach."""
    before = [0, *accumulate(words_in([passage]) for passage in passages)]
    start = 0
    while before[-1] - before[start] > (1.5 if start else 2) * words:
        cuts: list[tuple[int, int, int]] = []
        for place in range(start + 1, len(passages)):
            length = before[place] - before[start]
            if cuts and (length > 1.5 * words or before[-1] - before[place] < words / 2):
                break
            if length >= words / 2 and passages[place - 1].kind is not Kind.HEADING:
                cuts.append((passages[place].level or 9, abs(length - words), place))
        if not cuts:
            break
        yield passages[start : (start := min(cuts)[2])]
    yield passages[start:]
