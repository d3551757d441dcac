"""What a reader may be typing: concepts, titles and common phrases, with their pages' levels."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array, Arrays, Strings
from readladder.core.scale import step
from readladder.text.words import bare, words

TITLE, PHRASE = -1, -2  # in place of a concept's number
KEY = 40  # characters that are compared


class Entry(NamedTuple):
    text: str
    concept: int  # its number, or TITLE or PHRASE
    pages: Array  # how many at each step, the unrated first


@dataclass(frozen=True)
class Completions:
    """Sorted `keys`, each the rest of an entry's folded name from one of its words on.

    `offers.py` makes the arrays.
    """

    arrays: Arrays
    language: str

    def find(self, prefix: str, level: float | None, limit: int) -> list[Entry]:
        """Those with a page near the level come first, then those that start as was typed."""
        if not (typed := " ".join(filter(None, words(prefix, self.language)))[:KEY]):
            return []
        typed = bare(typed, self.language)
        arrays, keys = self.arrays, Strings(self.arrays, "keys")
        found = slice(bisect_left(keys, typed), bisect_left(keys, typed + "\U0010ffff"))
        entries = arrays["entries"][found]
        pages = arrays["pages"][entries]
        near = pages[:, max(step(level) - 1, 1) : step(level) + 2] if level else pages
        worth = arrays["worth"][entries]
        ranks = -worth * pages.sum(1), -worth * near.sum(1), arrays["later"][found], ~near.any(1)
        best = list(dict.fromkeys(entries[np.lexsort(ranks)[: 8 * limit]].tolist()))[:limit]
        texts = Strings(arrays, "texts")
        return [Entry(texts[at], arrays["concepts"].item(at), arrays["pages"][at]) for at in best]
