"""Choosing the card: of the passages that answer, the one nearest the reader's level."""

import logging
import math

import numpy as np

from readladder.core.errors import Unavailable
from readladder.core.scale import step
from readladder.core.settings import SearchSettings
from readladder.indexer.meaning.encoder import cross_encoder_of
from readladder.indexer.meaning.model import find_model
from readladder.ranker.answers.definitions import page_section
from readladder.ranker.answers.hard_concepts import hard_concepts
from readladder.ranker.build import Build
from readladder.ranker.cards.reading import Passage, Reader
from readladder.ranker.results import Answer, GlossaryEntry
from readladder.ranker.search.candidates import Candidates
from readladder.ranker.search.ranking import check_request, closeness, steps_for
from readladder.ranker.search.reading import may_answer, read_query
from readladder.ranker.search.routing import Part
from readladder.text.roles import Role

LIKELY = 0.5  # the chance that a passage answers, from which it is shown
TOO_HARD = 1.5  # levels above the reader's

# These bound a card's time: sections that are cut up, and windows that are read.
_SECTIONS, _WINDOWS = 6, 6  # for relevance alone
_NEAR_SECTIONS, _NEAR_WINDOWS = 3, 3  # and as many more, for the level
_TRIED = 3  # windows whose lines are read
_RELEVANT = 0.3  # the share of the best section's relevance that another needs
_RIVAL = 4.0  # the most by which a window's score may fall short of the best one's
_LONGEST = 300  # characters of a question; with more, the model has no room for a passage


def answer(
    build: Build,
    query: str,
    settings: SearchSettings,
    level: float | None = None,
    mode: str = "near",
    source: str | None = None,
    respell: bool = True,
    language: str | None = None,
) -> Answer | None:
    """None if the query is no question, if there is doubt, or if the model is missing."""
    steps = steps_for(level, mode)
    check_request(query, settings)
    readings = read_query(build, query, source, respell, language)
    if not (reader := next(filter(None, (reader_for(x.view, x.shown) for x in readings)), None)):
        return None
    passages = best_passages(reader, settings, level, steps)
    passages = [each for each in passages if not build.is_struck(each.window.text)]
    if level is not None:
        levels = build.section_levels[[each.section for each in passages]]
        # By whole steps, so that of two passages at the reader's level the better one wins.
        near = closeness(np.rint(levels), level, settings)
        by_level = [passages[at] for at in np.argsort(-near, kind="stable")]
        passages = [*by_level[: _TRIED - 1], *passages[:1]]
    for passage in passages[:_TRIED]:
        line = reader.best_line(passage)
        if line is not None and reader.chance(passage, line) >= LIKELY:
            return _card(build, passage, line, level)
    return None


def reader_for(build: Build, found: Candidates) -> Reader | None:
    if not (build.answer_model and may_answer(Part(build, found))):
        return None
    if len(found.query.text) > _LONGEST:
        return None
    try:
        return Reader(build, found, cross_encoder_of(find_model(build.answer_model)))
    except Unavailable as error:
        logging.getLogger(__name__).info("There is no answer card. %s.", error)
        return None


def best_passages(
    reader: Reader, settings: SearchSettings, level: float | None, steps: range
) -> list[Passage]:
    """Those that the cross-encoder finds about as good as the best, the best first."""
    build, found = reader.build, reader.found
    usable = (
        (found.scores >= _RELEVANT * found.scores.max())
        & (build.explanations.roles[found.sections] != Role.EXERCISE)
        & np.isin(build.steps[build.catalog.page_of[found.sections]], steps)
    )
    sections, scores = found.sections[usable], found.scores[usable]
    best = sections[np.argsort(-scores, kind="stable")[:_SECTIONS]]
    read = reader.passages(best.tolist())[:_WINDOWS]
    if level is not None:
        near = closeness(build.section_levels[sections], level, settings)
        best = sections[np.argsort(-scores * near, kind="stable")[:_NEAR_SECTIONS]]
        more = reader.passages(best.tolist())[:_NEAR_WINDOWS]
        read += [each for each in more if each not in read]
    read.sort(key=lambda each: -reader.score(each))
    return [each for each in read if reader.score(each) >= reader.score(read[0]) - _RIVAL]


def _card(build: Build, passage: Passage, line: int, level: float | None) -> Answer:
    (text, spans), page = passage.window.quoted(), page_section(build, passage.section)
    too_hard = (page.section_level or 0) >= (level or math.inf) + TOO_HARD
    defined: tuple[GlossaryEntry, ...] = ()
    if level and too_hard:
        used = {number for _, _, number in build.lookups.matcher.spans(text)}
        number = build.catalog.page_of.item(passage.section)
        defined = tuple(
            GlossaryEntry(each.concept.concept, each.definition.sentence, each.definition.page)
            for each in hard_concepts(build, number, step(level), used)
            if each.definition
        )
    places = passage.window.lines[line].places
    return Answer(text, (spans[line],), page, page.section_number, places, too_hard, defined)
