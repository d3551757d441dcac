"""Coverage: whether a domain has anything on a query, judged by fitted regressions.

One says whether some page is about the query, and one whether the query is on the domain's subject
at all. Each is there for every `Way` of searching.
"""

import math
from pathlib import Path
from typing import Literal, NamedTuple

from readladder.core.fitted import probability, regressions
from readladder.core.settings.index import MULTILINGUAL
from readladder.indexer.index.interface import Matches
from readladder.ranker.build import Build
from readladder.ranker.results import Coverage
from readladder.ranker.search.expansion import Expansion
from readladder.ranker.search.fusion import Fused
from readladder.ranker.search.query import Query

WEIGHTS = Path(__file__).with_name("coverage.json")

GOOD = 2 / 3  # the probability that a page is about the query: twice as likely as not
NONE = 0.1  # the probability that it is on the subject, under which no hit is shown

Signals = dict[str, float]
Way = Literal["words", "meaning", "multilingual meaning", "meaning across languages"]


class Judgement(NamedTuple):
    coverage: Coverage
    chance: float = 0.0  # that some page is about the query
    signals: Signals | None = None


def judge(way: Way, measured: Signals, has_the_words: bool, by_meaning: bool) -> Judgement:
    """However doubtful, a section is shown if it has the query's words, or was found by cosines
    that can't be judged: words alone would rule out all that only meaning finds.
    """
    fitted = regressions(WEIGHTS)
    chance = probability(fitted[f"covered, by {way}"], measured)
    if chance >= GOOD:
        return Judgement("good", chance, measured)
    is_near = has_the_words or (by_meaning and way == "words")
    is_near = is_near or probability(fitted[f"on the subject, by {way}"], measured) >= NONE
    return Judgement("doubtful" if is_near else "none", chance, measured)


def way_of(build: Build, query: Query, fused: Fused) -> Way:
    """Cosines are on their own model's scale, and say little while some passages have none."""
    if not (fused.cosines and build.vectors and build.vectors.complete):
        return "words"
    if build.vectors.model.name == MULTILINGUAL:
        return "meaning across languages" if query.is_foreign else "multilingual meaning"
    return "meaning" if build.has_default_model else "words"


def signals(way: Way, build: Build, expansion: Expansion, found: Matches, fused: Fused) -> Signals:
    """What is measured of a query and its candidates."""
    measured = {
        "words": math.log(expansion.topics),
        "one word": float(expansion.topics == 1),
        "keyness": math.log(expansion.keyness),
        "unknown": expansion.unknown_share,
        "best BM25": float(found.relevance.max(initial=0)) / expansion.weight,
    }
    if fused.cosines and way != "words":
        measured["nearest section"] = float(fused.cosines.section.max())
        measured["nearest passage"] = float(fused.cosines.passage.max())
    else:
        best = build.catalog.page_of.item(fused.sections.item(fused.scores.argmax()))
        measured["of its title"] = expansion.share_of(build.catalog.head(best).title)
    return measured
