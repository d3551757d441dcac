"""Changes to a list. Each gives a new list, and names items by id, so a stale form does no harm."""

from collections.abc import Iterable

from readladder.core.errors import BadInput, OverLimit
from readladder.core.scale import step
from readladder.ranker.build import Build
from readladder.ranker.lists.locating import text_for
from readladder.ranker.lists.records import (
    LONGEST_NOTE,
    LONGEST_TITLE,
    MOST_ITEMS,
    Item,
    ReadingList,
)


def renamed(reading: ReadingList, title: str, note: str) -> ReadingList:
    title, note = " ".join(title.split()), note.replace("\r\n", "\n").strip()
    if not title:
        raise BadInput("Give the list a name.")
    if len(title) > LONGEST_TITLE or len(note) > LONGEST_NOTE:
        raise OverLimit(
            f"A name takes up to {LONGEST_TITLE} characters, and a note {LONGEST_NOTE:,}."
        )
    return reading.model_copy(update={"title": title, "note": note})


def extended(reading: ReadingList, build: Build, new: Iterable[Item]) -> ReadingList:
    """With the texts that it doesn't have yet. In a mixed class, each joins the nearest level."""
    items = list(reading.items)
    places = {text.place for item in items if (text := text_for(build, item))}
    for item in new:
        if (text := text_for(build, item)) and text.place not in places:
            places.add(text.place)
            column = _nearest(reading.levels, text.level)
            items.append(item.model_copy(update={"level": column}))
    if len(items) > MOST_ITEMS:
        raise OverLimit(f"A list holds up to {MOST_ITEMS} texts: remove some, or start another.")
    return _with(reading, items)


def without(reading: ReadingList, item_id: str) -> ReadingList:
    return _with(reading, (item for item in reading.items if item.id != item_id))


def moved(reading: ReadingList, item_id: str, by: int) -> ReadingList:
    """With an item one place earlier (-1) or later (1) in its column."""
    items = list(reading.items)
    for at, item in enumerate(reading.items):
        if item.id == item_id:
            column = [n for n, each in enumerate(items) if each.level == item.level]
            other = column[min(max(column.index(at) + by, 0), len(column) - 1)]
            items[at], items[other] = items[other], items[at]
    return _with(reading, items)


def regrouped(reading: ReadingList, item_id: str, level: int | None) -> ReadingList:
    """With an item at the end of another level's column, or among those for everyone.

    It takes the place of the copies that its new readers had.
    """
    if level is not None and level not in reading.levels:
        raise BadInput("This list has no column for that level.")
    chosen = [each for each in reading.items if each.id == item_id and each.level != level]
    others = [
        each
        for each in reading.items
        if each not in chosen
        and not (level in (None, each.level) and any(_holds(one, each) for one in chosen))
    ]
    placed = (each.model_copy(update={"level": level, "easiest": False}) for each in chosen)
    return _with(reading, [*others, *placed])


def struck(reading: ReadingList, concept: str) -> ReadingList:
    """With a concept left out of the glossary or, given none, with all of them back in it."""
    left_out = tuple(dict.fromkeys([*reading.left_out, concept])) if concept else ()
    return reading.model_copy(update={"left_out": left_out})


def _holds(one: Item, other: Item) -> bool:
    """Whether the first has all of the other's text."""
    own, others = ({x.section, *x.further} for x in (one, other))
    has_parts = one.section is None or others <= own
    return one.identity == other.identity and has_parts and one.words in (None, other.words)


def _nearest(columns: tuple[int, ...], level: float | None) -> int | None:
    """Of two that are as near, the harder: a text should not be too hard for its group."""
    if level is None:
        return None
    return min(columns, key=lambda each: (abs(each - step(level)), -each), default=None)


def _with(reading: ReadingList, items: Iterable[Item]) -> ReadingList:
    return reading.model_copy(update={"items": tuple(items)})
