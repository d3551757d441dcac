"""Concepts for a domain that has no list: phrases that are commoner here than in the language."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from wordfreq import get_frequency_dict, top_n_list

from crawler.concept import Concept
from crawler.page import Page
from crawler.reading.formulas import FORMULA


def key_phrases(pages: Iterable[Page], language: str, limit: int = 2000) -> list[Concept]:
    """The best phrases of a catalog's first pages, best first."""
    usual = get_frequency_dict(language, "small")
    common = set(top_n_list(language, 150, "small"))
    counts: Counter[str] = Counter()
    for page in islice(pages, 500):
        words = re.findall(r"[^\W\d_]{3,}", FORMULA.sub(" ", page.text[:5000]).lower())
        counts.update(word for word in words if word not in common)
    total = counts.total()
    scores = {w: n * math.log(n / total / usual.get(w, 5e-7)) for w, n in counts.items() if n > 1}
    return [Concept(w) for w in sorted(scores, key=lambda w: (-scores[w], w))[:limit]]
