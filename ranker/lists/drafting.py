"""Drafts of lists, for the teacher to check: a concept's path, and a topic at three levels."""

from collections.abc import Sequence

from readladder.core.errors import BadInput
from readladder.core.scale import EASIEST, STEPS
from readladder.core.settings import SearchSettings
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.answers.definitions import introductions_by_step
from readladder.ranker.build import Build
from readladder.ranker.lists.locating import item_for
from readladder.ranker.lists.records import LONGEST_NOTE, LONGEST_TITLE, Item, ReadingList
from readladder.ranker.search.candidates import Candidates, find_candidates
from readladder.ranker.search.engine import search
from readladder.ranker.search.query import parse
from readladder.ranker.search.ranking import rank
from readladder.text.roles import Role

_A_LEVEL = 2  # texts in a column
_ON_TOPIC = 0.7  # the share of the best match's relevance that a text needs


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
    build: Build, topic: str, levels: Sequence[int], settings: SearchSettings
) -> ReadingList:
    """A column for each level or, if none is given, for three that span the topic's pages.

    A column stays empty sooner than take a passing mention, or a page from another level.
    """
    if not (topic := " ".join(topic.split())):
        raise BadInput("Say what the class will read about.")
    if levels and (len(set(levels)) != 3 or not set(levels) <= set(STEPS)):
        raise BadInput("Choose three different levels, or leave all three automatic.")
    if (found := search(build, topic, settings, limit=0)).unknown_words:
        guess = f" Did you mean “{found.suggestion}”?" if found.suggestion else ""
        raise BadInput(f"No page here has “{found.unknown_words[0]}”.{guess}")
    candidates = find_candidates(build, parse(topic, build.manifest.language))
    best = {level: _matches(build, candidates, level, settings) for level in STEPS}
    if found.concept:
        best = _on_concept(build, build.graph.number(found.concept.concept), best) or best
    if not (covered := [level for level in STEPS if best.get(level)]):
        raise BadInput(f"No page with a level is about “{topic}”.")
    columns = tuple(sorted(set(levels or _spanning(covered))))
    items = (_item(build, each, at) for at in columns for each in best.get(at, [])[:_A_LEVEL])
    title = (topic[0].upper() + topic[1:])[:LONGEST_TITLE]
    return ReadingList(title=title, topic=topic, levels=columns, items=tuple(items))


def _matches(build: Build, found: Candidates, level: int, settings: SearchSettings) -> list[int]:
    """The sections at a level that are on the topic: the best first, and exercises last."""
    ranked = rank(build, found, settings, None, range(level, level + 1)).sections
    least = _ON_TOPIC * found.scores.max(initial=0)
    on_topic = (x for x in ranked if found.scores[found.sections.searchsorted(x)] >= least)
    return sorted(on_topic, key=lambda each: not Role(build.explanations.roles.item(each)).explains)


def _on_concept(build: Build, concept: int, matches: dict[int, list[int]]) -> dict[int, list[int]]:
    """A common concept matches all that uses it, so keep what is named for it or introduces it."""
    catalog, spans = build.catalog, build.lookups.matcher.spans
    introductions = introductions_by_step(build, concept)

    def is_about(section: int, level: int) -> bool:
        page = catalog.page_of.item(section)
        if level in introductions and catalog.page_of.item(introductions[level]) == page:
            return True
        names = catalog.head(page).title, catalog.section(section)[0].heading or ""
        return any(found == concept for name in names for _, _, found in spans(name))

    kept = {at: [each for each in matches[at] if is_about(each, at)] for at in matches}
    return {at: sections for at, sections in kept.items() if sections}


def _spanning(covered: list[int]) -> list[int]:
    """The lowest, middle and highest of the levels, made up to three with their neighbours."""
    chosen = {covered[0], covered[len(covered) // 2], covered[-1]}
    return sorted(STEPS, key=lambda level: min(abs(level - each) for each in chosen))[:3]


def _item(build: Build, section: int, level: int) -> Item:
    """A later section stands alone if it is at the level. Otherwise its whole page is taken."""
    page = build.catalog.page_of.item(section)
    within = section - build.catalog.section_bounds.item(page)
    alone = within and abs(build.section_levels.item(section) - level) <= 0.5
    return item_for(build, page, within if alone else None).model_copy(update={"level": level})
