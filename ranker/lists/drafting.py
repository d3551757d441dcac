"""Drafts of lists, for the teacher to check: a concept's path, and a topic at three levels."""

from collections.abc import Sequence

import numpy as np

from readladder.core.errors import BadInput
from readladder.core.scale import EASIEST, STEPS, step
from readladder.core.settings import SearchSettings
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.build import Build
from readladder.ranker.lists.locating import item_for
from readladder.ranker.lists.passages import OVER, Passage, Topic
from readladder.ranker.lists.records import LONGEST_NOTE, LONGEST_TITLE, Item, ReadingList
from readladder.ranker.search.engine import search
from readladder.ranker.search.ranking import closeness
from readladder.ranker.search.reading import read_query
from readladder.text.quantities import WORDS_A_MINUTE

USUAL_MINUTES, MOST_MINUTES = 5, 60
_ENOUGH = 2 / 3  # of the length asked for, from where a group gets no further text
_SHORTER = 1 / 2  # of that length, for a group that must make do with a text that is too hard
_NEAR_THE_BEST = 2 / 3  # of the best passage's relevance, to be clearly about the topic
_A_PAGE = 1 / 3  # of that relevance, for a whole page, which stands by itself as a part doesn't
_RIVAL = 1 / 2  # of the best passage's worth, or nearness to a level, for another to be read
_WHOLE, _CUT = 1.25, 2 / 3  # what a whole page and a cut section are worth, beside whole sections
_BY_HAND = "Search for it, and add what you want to a list."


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
    shown, words = read_query(build, topic, None, respell=False)[0].shown, minutes * WORDS_A_MINUTE
    if shown.coverage != "good":
        raise BadInput(f"No page here is clearly about “{topic}”. {_BY_HAND}")
    about = Topic(build, shown)  # in one language: the one that the search puts first
    if not (passages := about.passages(words)):
        raise BadInput(
            f"What there is on “{topic}” is exercises, notes for the teacher, or too short to "
            f"have a level. {_BY_HAND}"
        )
    best = max(each.relevance for each in passages)
    on_topic = _on_topic(passages, best)
    covered = sorted({step(each.level) for each in on_topic})
    columns = tuple(sorted(levels or _spanning(covered)))
    items: list[Item] = []
    for level in columns:
        if level >= covered[0]:
            items += (_item(build, x, level) for x in _reading(on_topic, level, words, settings))
        else:
            easiest = min(
                _on_topic(about.passages(round(_SHORTER * words)), best) or on_topic,
                key=lambda x: (round(2 * x.level), not x.is_whole, x.is_cut, -x.relevance),
            )
            items.append(_item(build, easiest, level).model_copy(update={"easiest": True}))
    title = (topic[0].upper() + topic[1:])[:LONGEST_TITLE]
    return ReadingList(title=title, topic=topic, levels=columns, words=words, items=tuple(items))


def _on_topic(passages: list[Passage], best: float) -> list[Passage]:
    return [
        x for x in passages if x.relevance >= best * (_A_PAGE if x.is_whole else _NEAR_THE_BEST)
    ]


def _reading(
    offered: list[Passage], level: int, words: int, settings: SearchSettings
) -> list[Passage]:
    """The best passage that is easy enough, and others while the reading is well short.

    A harder one is taken only if it is far nearer to the level, as a search weighs that.
    """

    def near(one: Passage) -> float:
        return float(closeness(np.array([one.level]), level, settings)[0])

    def worth(one: Passage) -> float:
        form = _WHOLE if one.is_whole else _CUT if one.is_cut else 1
        return float(one.relevance * near(one) * form * min(one.words / room, 1) ** 0.25)

    room, nearest = words, max(map(near, offered))
    easy = [x for x in offered if step(x.level) <= level and near(x) >= _RIVAL * nearest]
    chosen = [max(easy or offered, key=worth)]
    least = _RIVAL * worth(chosen[0])
    while (room := words - sum(x.words for x in chosen)) > (1 - _ENOUGH) * words:
        if not (more := [x for x in easy if _adds_to(chosen, x, room) and worth(x) >= least]):
            break
        chosen.append(max(more, key=worth))
    return _in_order(chosen)


def _in_order(chosen: list[Passage]) -> list[Passage]:
    """The easiest page first, and each page's passages as they stand in it."""
    of_page = {each.page: each.level for each in chosen}
    return sorted(chosen, key=lambda each: (of_page[each.page], each.page, each.sections))


def _adds_to(chosen: list[Passage], one: Passage, room: int) -> bool:
    repeats = any(
        one.paragraphs & other.paragraphs
        or (one.page == other.page and set(one.sections) & set(other.sections))
        for other in chosen
    )
    return not (repeats or one.is_cut) and one.words <= OVER * room


def _spanning(covered: list[int]) -> list[int]:
    """The lowest, middle and highest of the levels, made up to three with their neighbours."""
    chosen = {covered[0], covered[len(covered) // 2], covered[-1]}
    return sorted(STEPS, key=lambda level: min(abs(level - each) for each in chosen))[:3]


def _item(build: Build, passage: Passage, level: int) -> Item:
    words = passage.words if passage.is_cut else None
    item = item_for(build, passage.page, *passage.sections)
    return item.model_copy(update={"level": level, "words": words})
