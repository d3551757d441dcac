"""Coverage: whether a domain has anything on a query, judged by fitted regressions.

One says whether some page is about the query, and one whether the query is on the domain's subject
at all. Each is there for every `Way` of searching. Languages other than English and Swedish have
their own for the first by words, since more of their questions' words go unmatched.
"""

import math
from pathlib import Path
from typing import Literal, NamedTuple

from readladder.core.arrays import Array
from readladder.core.fitted import probability, regressions
from readladder.core.settings.index import MULTILINGUAL
from readladder.indexer.index.interface import Matches
from readladder.indexer.store.records import Record
from readladder.ranker.build import Build
from readladder.ranker.results import Coverage
from readladder.ranker.search.expansion import OWN_FORM, Expansion
from readladder.ranker.search.fusion import Fused
from readladder.ranker.search.query import Query
from readladder.text.languages import LANGUAGES

WEIGHTS = Path(__file__).with_name("coverage.json")

GOOD = 2 / 3  # the probability that a page is about the query: twice as likely as not
NONE = 0.1  # the probability that it is on the subject, under which no hit is shown

_FITTED_LENGTH = 200  # words: about those of a section that the regressions were fitted on

Signals = dict[str, float]
Way = Literal["words", "meaning", "multilingual meaning", "meaning across languages"]


class Judgement(NamedTuple):
    coverage: Coverage
    chance: float = 0.0  # that some page is about the query
    signals: Signals | None = None
    has_the_words: bool = False  # Some section has most of them, and none is unknown.


def judge(
    way: Way, measured: Signals, has_the_words: bool, by_meaning: bool, language: str
) -> Judgement:
    """However doubtful, a section is shown if it has the query's words, or was found by cosines
    that can't be judged: words alone would rule out all that only meaning finds.
    """
    fitted = regressions(WEIGHTS)
    where = " in other languages" if way == "words" and LANGUAGES[language].normalised else ""
    chance = probability(fitted[f"covered, by {way}{where}"], measured)
    if chance >= GOOD:
        return Judgement("good", chance, measured, has_the_words)
    # What may well be covered is on the subject, whatever the English regression says of it.
    is_near = has_the_words or (by_meaning and way == "words") or (bool(where) and chance >= NONE)
    is_near = is_near or probability(fitted[f"on the subject, by {way}"], measured) >= NONE
    return Judgement("doubtful" if is_near else "none", chance, measured, has_the_words)


def chance_by_meaning(measured: Signals) -> float:
    """What multilingual cosines would get in another language, where no word is expected."""
    fitted = regressions(WEIGHTS)["covered, by meaning across languages"]
    return probability(fitted, measured | {"best BM25": 0})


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
    if expansion.topics == 1 and len(found.sections) and LANGUAGES[expansion.language].normalised:
        length = _best_page(build, found.sections, found.relevance).words
        measured["best BM25"] = _at_fitted_length(measured["best BM25"], length)
    if fused.cosines and way != "words":
        measured["nearest section"] = float(fused.cosines.section.max())
        measured["nearest passage"] = float(fused.cosines.passage.max())
    else:
        title = _best_page(build, fused.sections, fused.scores).title
        measured["of its title"] = expansion.share_of(title)
    return measured


def _best_page(build: Build, sections: Array, scores: Array) -> Record:
    return build.catalog.head(build.catalog.page_of.item(sections.item(scores.argmax())))


def _at_fitted_length(score: float, words: int) -> float:
    """One word's BM25, had its short page gone on in the same way for `_FITTED_LENGTH` words.

    BM25 knows only the domain's own lengths, so among short pages any mention looks a passing one.
    """
    most, times = 1 + OWN_FORM, max(_FITTED_LENGTH / max(words, 1), 1)
    return most * times * score / (most + (times - 1) * score)
