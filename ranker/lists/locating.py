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
from readladder.ranker.lists.passages import shortened, words_in
from readladder.ranker.lists.records import Item, SectionMark
from readladder.ranker.results import PageSummary

_RENAMED = 0.7  # the resemblance from which a section under another heading is the same one


class Place(NamedTuple):
    page: int
    section: int | None  # among the page's sections
    further: tuple[int, ...] = ()


@dataclass(frozen=True)
class Text:
    """An item as readers get it."""

    place: Place
    page: PageSummary
    heading: str | None
    anchor: str
    level: float | None
    blocks: Sequence[Block]
    is_cut: bool
    revised: bool  # whether the page has changed since it was collected

    @property
    def words(self) -> int:
        return words_in(self.blocks)


_places: WeakKeyDictionary[Build, dict[Item, Place | None]] = WeakKeyDictionary()


def item_for(build: Build, number: int, *chosen: int | None) -> Item:
    """These sections of a page as one text or, given none, the page."""
    page = build.catalog[number]
    sections, wanted = sections_of(page.blocks), [at for at in chosen if at is not None]
    if not all(0 <= at < len(sections) for at in wanted):
        raise BadInput("This page has no such part: open it again.")

    def mark(at: int) -> SectionMark:
        start, end, heading, _ = sections[at]
        unique = sum(each.heading == heading for each in sections) == 1
        text = _section_sketch(page, start, end).tobytes().hex()
        return SectionMark(number=at, heading=heading, unique=unique, sketch=text)

    marks = [*map(mark, wanted)] if len(sections) > 1 else []
    return Item(
        identity=build.selection.identity(build.selection.row(page.key) or 0),
        title=page.title,
        digest=page.digest,
        section=marks[0] if marks else None,
        further=tuple(marks[1:]),
    )


def text_for(build: Build, item: Item) -> Text | None:
    """None if the text has gone. Only the build is asked, so what it leaves out never shows."""
    known = _places.setdefault(build, {})
    try:
        if item not in known:
            known[item] = _place(build, item)
        return (place := known[item]) and _text(build, place, item)
    except NotFound:  # It has been hidden since the build was made.
        return None


def _text(build: Build, place: Place, item: Item) -> Text:
    catalog, page = build.catalog, build.page_summary(place.page)
    heading, anchor, level = None, "", page.level
    if place.section is None:
        whole: Sequence[Block] = catalog[place.page].blocks
    else:
        first = catalog.section_bounds.item(place.page)
        numbers = [first + at for at in (place.section, *place.further)]
        sections, bodies = zip(*map(catalog.section, numbers), strict=True)
        heading, anchor = sections[0].heading, sections[0].anchor
        sizes = [words_in(each) or 1 for each in bodies]
        level = reported(np.average(build.section_levels[numbers], weights=sizes))
        whole = [block for each in bodies for block in each]
    blocks = shortened(whole, item.words) if item.words else whole
    revised = catalog.head(place.page).digest != item.digest
    return Text(place, page, heading, anchor, level, blocks, len(blocks) < len(whole), revised)


def _place(build: Build, item: Item) -> Place | None:
    if (number := _page(build, item)) is None:
        return None
    if item.section is None:
        return Place(number, None)
    page = build.catalog[number]
    if (section := _section(page, item.section, item.digest)) is None:
        return None
    further = {_section(page, mark, item.digest) for mark in item.further}
    return Place(number, section, tuple(sorted(x for x in further if x and x > section)))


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
