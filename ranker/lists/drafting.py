"""Drafts of lists, for the teacher to check: a concept's path, and a topic at three levels."""

from collections.abc import Sequence

from readladder.core.errors import BadInput
from readladder.core.scale import EASIEST, STEPS, step
from readladder.core.settings import SearchSettings
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.build import Build
from readladder.ranker.lists.locating import item_for
from readladder.ranker.lists.passages import OVER, Passage, Topic
from readladder.ranker.lists.records import LONGEST_NOTE, LONGEST_TITLE, Item, ReadingList
from readladder.ranker.search.candidates import Candidates, find_candidates
from readladder.ranker.search.engine import search
from readladder.ranker.search.query import parse
from readladder.ranker.search.routing import asked_in, views_of
from readladder.text.quantities import WORDS_A_MINUTE

USUAL_MINUTES, MOST_MINUTES = 5, 60
_ENOUGH = 2 / 3  # of the length asked for, from where a group gets no further text
_SHORTER = 1 / 2  # of that length, for a group that must make do with a text that is too hard
_NEAR_THE_BEST = 2 / 3  # of the best passage's relevance, to be all that a group reads
_A_STEP_EASIER = 0.8  # what is left of a passage's worth for each level that it is below a group


def along_path(build: Build, name: str) -> ReadingList:
    """For each concept on the way, the page that explains it nearest to the concept's level."""
    goal = concept_detail(build, name)
    chosen: dict[tuple[int, int | None], list[str]] = {}
    missing = []
    for concept in (*(concept_detail(build, each.concept) for each in goal.path), goal):
        wanted = concept.level or EASIEST
        if pages := [page for page in concept.best_pages if page]:
            page = min(pages, key=lambda each: abs((each.level or wanted) - wanted))
            place = build.page_number(page.key), page.section_number or None
            chosen.setdefault(place, []).append(concept.concept)
        else:
            missing.append(concept.concept)
    items = (
        item_for(build, *place).model_copy(update={"concepts": tuple(names)})
        for place, names in chosen.items()
    )
    note = f"No page here explains these steps: {', '.join(missing)}." if missing else ""
    title = f"Up to {goal.concept}"
    return ReadingList(title=title[:LONGEST_TITLE], note=note[:LONGEST_NOTE], items=tuple(items))


def at_levels(
    build: Build,
    topic: str,
    levels: Sequence[int],
    settings: SearchSettings,
    minutes: int = USUAL_MINUTES,
) -> ReadingList:
    """A reading of about this length for each level or, if none is given, for three that span
    the topic's passages. A group for which all are too hard gets the easiest, and less of it.
    """
    if not (topic := " ".join(topic.split())):
        raise BadInput("Say what the class will read about.")
    if levels and (len(set(levels)) != 3 or not set(levels) <= set(STEPS)):
        raise BadInput("Choose three different levels, or leave all three automatic.")
    if not 1 <= minutes <= MOST_MINUTES:
        raise BadInput(f"Give the reading's length in whole minutes, from 1 to {MOST_MINUTES}.")
    if (found := search(build, topic, settings, limit=0)).unknown_words:
        guess = f" Did you mean “{found.suggestion}”?" if found.suggestion else ""
        raise BadInput(f"No page here has “{found.unknown_words[0]}”.{guess}")
    about = Topic(build, _candidates(build, topic))
    words = minutes * WORDS_A_MINUTE
    if found.coverage != "good" or not (passages := _strong(about.passages(words))):
        raise BadInput(
            f"No page with a level explains “{topic}”. Exercises, notes for the teacher and "
            "passing mentions are left out: search for it, and add what you want to a list."
        )
    columns = tuple(sorted(set(levels or _spanning(sorted({step(x.level) for x in passages})))))
    items: list[Item] = []
    for level in columns:
        if chosen := _reading(
            about, level, words, _NEAR_THE_BEST * max(x.relevance for x in passages)
        ):
            items += (_item(build, each, level) for each in chosen)
        else:
            shorter = _strong(about.passages(round(_SHORTER * words))) or passages
            easiest = min(shorter, key=lambda each: (round(2 * each.level), -each.relevance))
            items.append(_item(build, easiest, level).model_copy(update={"easiest": True}))
    title = (topic[0].upper() + topic[1:])[:LONGEST_TITLE]
    return ReadingList(title=title, topic=topic, levels=columns, words=words, items=tuple(items))


def _candidates(build: Build, topic: str) -> Candidates:
    """A sheet keeps to one language: the topic's or, if that may be several, the main one."""
    asked, views = asked_in(build, topic), views_of(build)
    view = next((each for each in views if each.manifest.language in asked), views[0])
    return find_candidates(view, parse(topic, view.manifest.language))


def _strong(passages: list[Passage]) -> list[Passage]:
    best = max((each.relevance for each in passages), default=0)
    return [each for each in passages if each.relevance >= _NEAR_THE_BEST * best]


def _reading(about: Topic, level: int, words: int, least: float) -> list[Passage]:
    """The best of the passages that are easy enough, and others while the reading is well short.

    There is none unless one of them has the `least` relevance.
    """
    chosen: list[Passage] = []

    def is_new(one: Passage) -> bool:
        return not any(
            one.paragraphs & other.paragraphs
            or (one.page == other.page and set(one.sections) & set(other.sections))
            for other in chosen
        )

    def worth(one: Passage) -> float:
        filled = min(one.words / room, 1) * (_ENOUGH if one.is_cut else 1)
        return float(one.relevance * filled**0.25 * _A_STEP_EASIER ** max(level - one.level, 0))

    room = words
    while room > (1 - _ENOUGH) * words:
        offered = about.passages(room) + about.passages(round(_SHORTER * room))
        easy = [x for x in offered if step(x.level) <= level]
        if chosen:
            fitting = [x for x in easy if not x.is_cut and x.words <= OVER * room]
        else:
            fitting = [x for x in easy if x.relevance >= least]
        if not (best := max(filter(is_new, fitting), key=worth, default=None)):
            break
        chosen.append(best)
        room -= best.words
    pages = [each.page for each in chosen]
    return sorted(chosen, key=lambda each: (pages.index(each.page), each.sections))


def _spanning(covered: list[int]) -> list[int]:
    """The lowest, middle and highest of the levels, made up to three with their neighbours."""
    chosen = {covered[0], covered[len(covered) // 2], covered[-1]}
    return sorted(STEPS, key=lambda level: min(abs(level - each) for each in chosen))[:3]


def _item(build: Build, passage: Passage, level: int) -> Item:
    words = passage.words if passage.is_cut else None
    item = item_for(build, passage.page, *passage.sections)
    return item.model_copy(update={"level": level, "words": words})
