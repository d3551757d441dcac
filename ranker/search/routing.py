"""A query in a domain of several languages: which it is asked in, and the pages of each.

A *view* is the build as one of its languages sees it, so the rest of search knows only one.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.index.tagging import TaggedSearcher
from readladder.ranker.build import Build
from readladder.ranker.search.candidates import Candidates
from readladder.ranker.search.coverage import GOOD, chance_by_meaning
from readladder.ranker.search.query import Query, parse
from readladder.text.frequency import zipf
from readladder.text.identification import odds_of
from readladder.text.languages import LANGUAGES, check_language
from readladder.text.words import fold, stem, written_words

# The share of its score that a page keeps if it isn't in the query's language: in the domain's
# main one, which its readers have some of, and in any other.
MAIN, THIRD = 0.75, 0.5
# What the query's own language counts for if it answers: enough to lead from two levels too hard.
_ANSWERED = 1.5

# A language scores the sum of the Zipf values that a query's words have in it.
_UNLISTED = 2.5  # what any word has, since only some languages list the rare ones
_AT_HOME = 1.0  # for a language of the domain
_BY_LETTERS = 0.1  # for each unit of the log odds that its letters give, where those are asked
_AS_LIKELY = 1.5  # the lead within which the query may be in either, as "internet" is
_GUESSES = 3  # languages that the letters suggest
_EVERYDAY = 4.5  # A commoner word is the asker's own, whatever it spells elsewhere: "red", "Gift".
_MOST_WORDS = 40


class Part(NamedTuple):
    """What a query finds in one language."""

    view: Build
    found: Candidates


def views_of(build: Build, language: str | None = None) -> list[Build]:
    """One for each of its languages, the main one first; or one for the pages in `language`."""
    languages = build.lookups.languages
    if language and language not in languages.codes:
        check_language(language)
    elif not (languages.others or (language and languages.codes[1:])):
        return [build]
    codes = [languages.read_as(language)] if language else [languages.main, *languages.others]
    for code in codes:
        if (code, language) not in build.views:
            build.views[code, language] = _view(build, code, language)
    return [build.views[code, language] for code in codes]


def asked_in(build: Build, text: str) -> list[str]:
    """The languages that a query may be in, the likeliest first.

    Only a multilingual domain could answer one that it has no page in, so no other considers them.
    """
    lookups = {build.manifest.language: build.lookups, **build.lookups.others}
    if len(lookups) == 1 and not build.multilingual:
        return [*lookups]
    written = [*filter(None, written_words(parse(text, "en").text))][:_MOST_WORDS]
    scores = {}
    for code, own in lookups.items():
        words = [fold(word, code) for word in written]
        shares = (
            max(own.vocabulary.usual(x), min(own.vocabulary.share(stem(x, code)), 1e-4), 1e-9)
            for x in words
        )
        scores[code] = _AT_HOME + sum(max(math.log10(x) + 9, _UNLISTED) for x in shares)
    if build.multilingual:
        odds = _odds(" ".join(written))
        for code in sorted(odds.keys() - scores.keys(), key=lambda x: (-odds[x], x))[:_GUESSES]:
            values = (zipf(word, code) if code in LANGUAGES else 0 for word in written)
            scores[code] = sum(max(each, _UNLISTED) for each in values)
        scores = {code: own + _BY_LETTERS * odds[code] for code, own in scores.items()}
    ranked = sorted(scores, key=lambda code: -scores[code])
    return [code for code in ranked if scores[code] >= scores[ranked[0]] - _AS_LIKELY]


def foreign_query(text: str, asker: str, language: str) -> Query:
    """A query in the `asker`'s language, for pages in another. They share its names and terms."""
    query = parse(text, language)
    if asker not in LANGUAGES:
        return query._replace(asker=asker)
    written, stop_words = [*filter(None, written_words(query.text))], LANGUAGES[asker].stop_words
    return query._replace(
        asker=asker,
        is_question=parse(text, asker).is_question,
        fillers=frozenset(fold(x, language) for x in written if fold(x, asker) in stop_words),
        untranslated=frozenset(fold(x, language) for x in written if zipf(x, asker) >= _EVERYDAY),
    )


def multilingual(view: Build) -> Build:
    """The view with the multilingual vectors in place of its own."""
    if ("multilingual", None) not in view.views:
        view.views["multilingual", None] = replace(view, vectors=view.multilingual)
    return view.views["multilingual", None]


def merged(parts: Sequence[Part]) -> Candidates:
    """The first part's record, with the sections of all."""
    if len(parts) == 1:
        return parts[0].found
    found = [each.found for each in parts]
    sections = np.concatenate([each.sections for each in found]).astype(np.intp)
    scores = np.concatenate([_weighed(each, parts) * _readable(each) for each in parts])
    order, titled = sections.argsort(), np.sort(np.concatenate([each.titled for each in found]))
    return found[0]._replace(sections=sections[order], scores=scores[order], titled=titled)


def _weighed(part: Part, parts: Sequence[Part]) -> Array:
    """Its best section scores by how well its language covers the query, beside the others."""
    found, nearest, best = part.found, _nearest(part), max(map(_evidence, parts))
    weight = _evidence(part) / best if best else 1
    if nearest > 0 and not found.judgement.has_the_words:
        weight *= nearest / max(map(_nearest, parts))
    return np.asarray(found.scores * weight / found.scores.max(initial=1e-9))


def _evidence(part: Part) -> float:
    """That it answers. To have the query's words counts, and to lack them costs nothing more than
    it costs the other languages.
    """
    coverage, chance, signals, has_the_words = part.found.judgement
    if coverage == "good" and not part.found.query.is_foreign:
        return _ANSWERED
    by_meaning = chance_by_meaning(signals) if signals and _nearest(part) else 0
    return max(chance, by_meaning, GOOD * has_the_words)


def _nearest(part: Part) -> float:
    """Its best cosine by the multilingual model, which means the same in all languages; or 0."""
    is_shared = part.view.vectors is part.view.multilingual
    return (part.found.judgement.signals or {}).get("nearest section", 0) * is_shared


def _readable(part: Part) -> Array | float:
    """For each section, the share of its score that its page's language leaves it."""
    (view, found), languages = part, part.view.lookups.languages
    if not found.query.is_foreign:
        return 1
    shares = {languages.main: MAIN, found.query.asker: 1}
    pages = view.catalog.page_of[found.sections]
    return np.array([shares.get(languages.of_page(page), THIRD) for page in pages.tolist()])


def _view(build: Build, code: str, only: str | None) -> Build:
    languages = build.lookups.languages
    codes = [only] if only else [x for x in languages.codes if languages.read_as(x) == code]
    view = replace(build, within=languages.pages_in(*codes))
    if code == languages.main:
        return view
    return replace(
        view,
        manifest=replace(build.manifest, language=code),
        searcher=TaggedSearcher(build.searcher, code),
        lookups=build.lookups.others[code],
        vectors=None if build.has_default_model else build.vectors,
        answer_model=None,
    )


_odds = lru_cache(256)(odds_of)  # The slider asks the same query at each level.
