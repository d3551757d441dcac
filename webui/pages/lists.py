"""A reading list as pupils get it: its page, and its sheet to print. Neither writes anything."""

from collections.abc import Callable, Iterator, Sequence
from ipaddress import ip_address
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from markupsafe import Markup, escape

from readladder.app.lists import load_list
from readladder.core.errors import NotFound
from readladder.core.page import Block
from readladder.indexer.catalog.sections import sections_of
from readladder.ranker.build import Build
from readladder.ranker.lists.glossary import glossary_of
from readladder.ranker.lists.locating import Text, blocks_at, text_for
from readladder.ranker.lists.records import Item, ReadingList
from readladder.webui.render.addresses import Links, original
from readladder.webui.render.article import parts_of, rendered, repeats_title
from readladder.webui.render.pictures import Album
from readladder.webui.render.templating import render
from readladder.webui.site import Site, ThisSite

router = APIRouter(prefix="/d/{domain}/lists/{list_id}")

_A_TEXT, _A_SHEET = 60_000, 300_000  # characters: about 20 and 100 printed pages

Entry = tuple[Item, Text | None]


class Printed(NamedTuple):
    blocks: list[Block]
    markup: Markup
    whole: bool


class Link(NamedTuple):
    url: str
    local: bool  # whether it works on this computer alone


@router.get("")
def reading_list(request: Request, site: ThisSite, domain: str, list_id: str) -> Response:
    build, reading = site.home.build(domain), load_list(site.home, domain, list_id)
    return render(
        request, "list", build=build, reading=reading, columns=columns_of(build, reading),
        link=full_address(request, domain, reading), original_of=_originals(site, build),
    )  # fmt: skip


@router.get("/sheet")
def sheet(
    request: Request, site: ThisSite, domain: str, list_id: str, group: int | None = None
) -> Response:
    """With a group, the texts for everyone and those in that level's column."""
    build, reading = site.home.build(domain), load_list(site.home, domain, list_id)
    if group is not None and group not in reading.levels:
        raise NotFound("This list has no sheet for that level.")
    columns = columns_of(build, reading)
    entries = [
        entry
        for level in columns
        if not group or level in (None, group)
        for entry in columns[level]
    ]
    texts = [text for _, text in entries]
    printed = list(_printed(site, build, texts))
    levels = [group or text.level for text in texts if text and text.level]
    blocks = (block for each in printed if each for block in each.blocks)
    glossary = glossary_of(build, blocks, levels, reading.left_out)
    pages = [*(text.page for text in texts if text), *(entry.page for entry in glossary)]
    return render(
        request, "list_sheet", build=build, reading=reading, group=group,
        glossary=glossary, sources={page.key: page for page in pages},
        texts=[(*entry, body) for entry, body in zip(entries, printed, strict=True)],
        lacking=[each for each in reading.levels if not columns[each] and group in (None, each)],
        link=full_address(request, domain, reading), original_of=_originals(site, build),
    )  # fmt: skip


def columns_of(build: Build, reading: ReadingList) -> dict[int | None, list[Entry]]:
    """The items for everyone, under None, and then each level's."""
    columns: dict[int | None, list[Entry]] = {level: [] for level in (None, *reading.levels)}
    for item in reading.items:
        columns.get(item.level, columns[None]).append((item, text_for(build, item)))
    return columns


def full_address(request: Request, domain: str, reading: ReadingList) -> Link:
    host = request.url.hostname or ""
    try:
        local = ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        local = host == "localhost"
    return Link(str(request.base_url).rstrip("/") + Links(domain).to("lists", reading.id), local)


def _originals(site: Site, build: Build) -> Callable[..., str | None]:
    files_url = site.settings.web.files_url
    return lambda page, anchor="": original(page, build.manifest.domain, files_url, anchor)


def _printed(site: Site, build: Build, texts: Sequence[Text | None]) -> Iterator[Printed | None]:
    """Each text, or as many of its first sections as there is room for."""
    room = _A_SHEET
    for text in texts:
        if text is None or room <= 0:
            yield None
            continue
        blocks = blocks_at(build, text.place)
        while blocks[1:] and repeats_title(blocks[0], text.page.title, text.heading):
            blocks = blocks[1:]
        first, *rest = parts_of(blocks, sections_of(blocks), min(_A_TEXT, room))
        shown = [block for stretch in first for block in stretch.blocks]
        room -= sum(len(block.text) for block in shown)
        album = Album.of(site.home, build.manifest.domain, text.page, shown)
        markup = Markup().join(html for _, html in rendered(first, escape, album))
        yield Printed(shown, markup, not rest)
