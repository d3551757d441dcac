"""Drafts of lists, for the teacher to check: a concept's path, and a topic at three levels."""

from collections.abc import Sequence

from readladder.app.lists.locating import item_for
from readladder.app.lists.records import LONGEST_NOTE, LONGEST_TITLE, Item, ReadingList
from readladder.core.errors import BadInput
from readladder.core.scale import EASIEST, STEPS, step
from readladder.core.settings import SearchSettings
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.build import Build
from readladder.ranker.search.engine import search

_A_LEVEL = 2  # texts in a column
_AMONG = 30  # the most relevant hits, of which a column takes its own


def along_path(build: Build, name: str) -> ReadingList:
    """For each concept on the way, the page that explains it nearest to the concept's level."""
    goal = concept_detail(build, name)
    chosen: dict[str, list[str]] = {}
    missing = []
    for concept in (*(concept_detail(build, each.concept) for each in goal.path), goal):
        wanted = concept.level or EASIEST
        if pages := [page for page in concept.best_pages if page]:
            page = min(pages, key=lambda each: abs((each.level or wanted) - wanted))
            chosen.setdefault(page.key, []).append(concept.concept)
        else:
            missing.append(concept.concept)
    items = (
        item_for(build, build.page_number(key)).model_copy(update={"concepts": tuple(names)})
        for key, names in chosen.items()
    )
    note = f"No page here explains these steps: {', '.join(missing)}." if missing else ""
    title = f"Up to {goal.concept}"
    return ReadingList(title=title[:LONGEST_TITLE], note=note[:LONGEST_NOTE], items=tuple(items))


def at_levels(
    build: Build, topic: str, levels: Sequence[int], settings: SearchSettings
) -> ReadingList:
    """A column for each level. One stays empty sooner than take a page from another level."""
    if not (topic := " ".join(topic.split())):
        raise BadInput("Say what the class will read about.")
    if len(set(levels)) != 3 or not set(levels) <= set(STEPS):
        raise BadInput("Choose three different levels.")
    found = search(build, topic, settings, limit=_AMONG)
    if found.unknown_words:
        guess = f" Did you mean “{found.suggestion}”?" if found.suggestion else ""
        raise BadInput(f"No page here has “{found.unknown_words[0]}”.{guess}")
    if not found.hits:
        raise BadInput(f"Nothing here is about “{topic}”.")
    items: list[Item] = []
    for level in sorted(levels):
        hits = [hit for hit in found.hits if hit.level and step(hit.level) == level]
        for hit in hits[:_A_LEVEL]:
            # A later section that matched is the part on the topic, if it is as easy as its page.
            alone = hit.section_number and hit.section_level and step(hit.section_level) == level
            item = item_for(
                build, build.page_number(hit.key), hit.section_number if alone else None
            )
            items.append(item.model_copy(update={"level": level}))
    return ReadingList(
        title=(topic[0].upper() + topic[1:])[:LONGEST_TITLE], topic=topic,
        levels=tuple(sorted(levels)), items=tuple(items),
    )  # fmt: skip
