"""What a query is taken to mean, in each language that has pages on it."""

from typing import NamedTuple

from readladder.ranker.build import Build
from readladder.ranker.search.candidates import Candidates, find_candidates
from readladder.ranker.search.query import parse
from readladder.ranker.search.routing import Part, asked_in, foreign_query, multilingual, views_of
from readladder.ranker.search.spelling import mend

_BEST_FIRST = "good", "doubtful", "none"
_FAIR = 1 / 3  # the chance of being covered with which a language's pages join better ones


class Reading(NamedTuple):
    view: Build
    typed: Candidates
    shown: Candidates  # those of the suggestion, if they are clearly better
    suggestion: str | None = None


def read_query(
    build: Build,
    query: str,
    source: str | None,
    respell: bool = True,
    language: str | None = None,
) -> list[Reading]:
    """At least one, the best covered first. Of equal ones, that in the query's own language is."""
    views, asked = views_of(build, language), asked_in(build, query)
    own = [view for code in asked for view in views if view.manifest.language == code]
    readings = [_mended(_with_meaning(view), query, source, respell) for view in own]
    if build.multilingual and views[1:]:
        readings = [each for each in readings if _stands(each, asked[0])]
    read = {each.view.manifest.language for each in readings}
    # By words alone, other languages share only names with the query, and are a last resort.
    if build.multilingual or not any(each.shown.coverage == "good" for each in readings):
        for view in (multilingual(x) for x in views if x.manifest.language not in read):
            parsed = foreign_query(query, asked[0], view.manifest.language)
            found = find_candidates(view, parsed, source)
            if build.multilingual or found.coverage == "good" or not own:
                readings.append(Reading(view, found, found))
    readings.sort(key=lambda each: _BEST_FIRST.index(each.shown.coverage))
    first, *others = readings

    def is_shown(reading: Reading) -> bool:
        found = reading.shown
        is_own = reading.view.manifest.language == asked[0] and not found.query.is_foreign
        return is_own or found.coverage == first.shown.coverage or found.judgement.chance >= _FAIR

    return [first, *filter(is_shown, others)]


def may_answer(part: Part) -> bool:
    """A card takes a covered question, and a model that knows its language and the pages'."""
    view, found = part
    is_judged = bool(view.answer_model) and not found.query.is_foreign
    return is_judged and found.query.is_question and found.coverage == "good"


def _stands(reading: Reading, asker: str) -> bool:
    """If not, its pages are searched by meaning, as those in other languages are.

    A language with few pages lacks most words, and a less likely one may not be the query's at all.
    """
    view, _, found, suggestion = reading
    if found.expansion.request.clauses or suggestion or view.vectors is not view.multilingual:
        return True
    return view.manifest.language == asker and found.coverage != "none"


def _with_meaning(view: Build) -> Build:
    return multilingual(view) if view.multilingual and not view.vectors else view


def _mended(view: Build, query: str, source: str | None, respell: bool) -> Reading:
    """The query's candidates, and those of its mended spelling if it has one that finds pages."""
    language = view.manifest.language
    typed = find_candidates(view, parse(query, language), source)
    if not (mending := mend(view, typed)):
        return Reading(view, typed, typed)
    mended = find_candidates(view, parse(mending.text, language), source)
    if mended.coverage == "none":
        return Reading(view, typed, typed)
    # To change a word that may have been meant takes good evidence, or else nothing to lose.
    if mending.of_real_words and mended.coverage != "good":
        suggestion = None if typed.expansion.request.clauses else mending.text
        return Reading(view, typed, typed, suggestion)
    is_better = typed.coverage not in ("good", mended.coverage)
    return Reading(view, typed, mended if respell and is_better else typed, mending.text)
