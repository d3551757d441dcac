"""A long PDF as several pages, since a book has no one level and no one subject."""

from collections.abc import Iterator
from itertools import accumulate

from readladder.core.page import Kind, Role
from readladder.crawler.draft import DraftBlock, words_in


def parts_of(blocks: list[DraftBlock], words: int) -> Iterator[list[DraftBlock]]:
    """Parts of half to one and a half times `words`, cut before the highest heading in reach."""
    before = [0, *accumulate(words_in([block]) for block in blocks)]
    start = 0
    while before[-1] - before[start] > (1.5 if start else 2) * words:
        cuts: list[tuple[int, int, int]] = []
        for place in range(start + 1, len(blocks)):
            length = before[place] - before[start]
            if cuts and (length > 1.5 * words or before[-1] - before[place] < words / 2):
                break
            if length >= words / 2 and not _belong_together(*blocks[place - 1 : place + 1]):
                cuts.append((blocks[place].rank or 9, abs(length - words), place))
        if not cuts:
            break
        yield blocks[start : (start := min(cuts)[2])]
    yield blocks[start:]


def _belong_together(above: DraftBlock, block: DraftBlock) -> bool:
    scanned = above.picture and above.picture.role is Role.RECOGNISED
    inset = block.picture and block.picture.role is Role.INSET
    return bool(above.kind is Kind.HEADING or scanned or inset)
