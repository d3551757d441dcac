"""From a page to a list's item, and from an item to where its text is in today's build."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import BadInput, NotFound
from readladder.core.page import Block, Kind, Page
from readladder.core.scale import reported
from readladder.indexer.catalog.sections import sections_of
from readladder.indexer.identity.sketches import REVISED, resemblance, sketch
from readladder.ranker.build import Build
from readladder.ranker.lists.records import Item, SectionMark
from readladder.ranker.results import PageSummary

_RENAMED = 0.7  # the resemblance from which a section under another heading is the same one


class Place(NamedTuple):
    page: int
    section: int | None  # among the page's sections


@dataclass(frozen=True)
class Text:
    """An item as readers get it."""

    place: Place
    page: PageSummary
    heading: str | None
    anchor: str
    level: float | None
    words: int
    revised: bool  # whether the page has changed since it was collected


_places: WeakKeyDictionary[Build, dict[Item, Place | None]] = WeakKeyDictionary()


def item_for(build: Build, number: int, section: int | None = None) -> Item:
    page, mark = build.catalog[number], None
    sections = sections_of(page.blocks)
    if section is not None and not 0 <= section < len(sections):
        raise BadInput("This page has no such part: open it again.")
    if section is not None and len(sections) > 1:
        start, end, heading, _ = sections[section]
        unique = sum(each.heading == heading for each in sections) == 1
        text = _section_sketch(page, start, end).tobytes().hex()
        mark = SectionMark(number=section, heading=heading, unique=unique, sketch=text)
    identity = build.selection.identity(build.selection.row(page.key) or 0)
    return Item(identity=identity, title=page.title, digest=page.digest, section=mark)


def text_for(build: Build, item: Item) -> Text | None:
    """None if the text has gone. Only the build is asked, so what it leaves out never shows."""
    known = _places.setdefault(build, {})
    try:
        if item not in known:
            known[item] = _place(build, item)
        return (place := known[item]) and _text(build, place, item.digest)
    except NotFound:  # It has been hidden since the build was made.
        return None


def _text(build: Build, place: Place, digest: str) -> Text:
    page, revised = build.page_summary(place.page), build.catalog.head(place.page).digest != digest
    if place.section is None:
        return Text(place, page, None, "", page.level, page.words, revised)
    number = build.catalog.section_bounds.item(place.page) + place.section
    section, blocks = build.catalog.section(number)
    level = reported(build.section_levels.item(number))
    words = sum(len(block.text.split()) for block in blocks)
    return Text(place, page, section.heading, section.anchor, level, words, revised)


def blocks_at(build: Build, place: Place) -> Sequence[Block]:
    if place.section is None:
        return build.catalog[place.page].blocks
    return build.catalog.section(build.catalog.section_bounds.item(place.page) + place.section)[1]


def _place(build: Build, item: Item) -> Place | None:
    if (number := _page(build, item)) is None:
        return None
    if item.section is None:
        return Place(number, None)
    section = _section(build.catalog[number], item.section, item.digest)
    return None if section is None else Place(number, section)


def _page(build: Build, item: Item) -> int | None:
    """The page with the item's identity, or a copy that stands for it. Never another version."""
    pages, digest = build.selection.arrays, np.uint64(int(item.digest, 16))
    rows = np.flatnonzero(build.selection.having([item.identity]))
    for row in rows if len(rows) else np.flatnonzero(pages["signatures"]["digest"] == digest):
        if (stand_in := pages["stand_ins"][row]) == pages["twins"][row]:
            return build.catalog.number(f"{pages['keys'].item(stand_in):016x}")
    return None


def _section(page: Page, mark: SectionMark, digest: str) -> int | None:
    """The section that is most like the marked one, else the only one with its heading."""
    sections, own = sections_of(page.blocks), np.frombuffer(bytes.fromhex(mark.sketch), np.uint8)
    named = [at for at, each in enumerate(sections) if each.heading == mark.heading]
    if page.digest == digest and mark.number in named:
        return mark.number
    alike = resemblance(own, np.array([_section_sketch(page, *each[:2]) for each in sections]))
    fit = [at for at, share in enumerate(alike) if share >= (REVISED if at in named else _RENAMED)]
    if fit:
        return max(fit, key=lambda at: (alike[at], at in named))
    return named[0] if mark.heading and mark.unique and len(named) == 1 else None


def _section_sketch(page: Page, start: int, end: int) -> Array:
    body = tuple(block for block in page.blocks[start:end] if block.kind is not Kind.HEADING)
    return sketch(replace(page, title="", blocks=body))
