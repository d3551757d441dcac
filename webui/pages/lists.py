"""A reading list as pupils get it: its page, and its sheet to print. Neither writes anything."""

from collections.abc import Callable
from ipaddress import ip_address
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from readladder.app.lists import load_list
from readladder.core.errors import NotFound
from readladder.core.messages import message
from readladder.core.page import Block
from readladder.indexer.catalog.sections import sections_of
from readladder.ranker.build import Build
from readladder.ranker.lists.glossary import glossary_of, hard_words
from readladder.ranker.lists.locating import Text, text_for
from readladder.ranker.lists.records import Item, ReadingList
from readladder.ranker.results import GlossaryEntry
from readladder.webui.render.addresses import Links, original
from readladder.webui.render.article import parts_of, rendered, repeats_title
from readladder.webui.render.markup import spanned
from readladder.webui.render.pictures import Album
from readladder.webui.render.templating import render
from readladder.webui.render.translation import locale_of
from readladder.webui.site import Site, ThisSite, site_of

router = APIRouter(prefix="/d/{domain}/lists/{list_id}")

_A_TEXT, _A_SHEET = 60_000, 300_000  # characters: about 20 and 100 printed pages

Entry = tuple[Item, Text | None]


class Printed(NamedTuple):
    blocks: list[Block]
    markup: Markup
    whole: bool
    beside: list[GlossaryEntry]  # in the order of the text
    has_concepts: bool  # which are in the domain's main language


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
        raise NotFound(message("This list has no sheet for that level."))
    columns = columns_of(build, reading)
    groups: dict[int | None, list[tuple[Item, Text | None, Printed | None]]] = {}
    room, title_rank = _A_SHEET, 3 if reading.levels and not group else 2
    for level in (None, group) if group else columns:
        groups[level] = []
        for item, text in columns[level]:
            body = None
            if text and room > 0:
                notes = hard_words(build, text, level or group)
                kept = {at: x for at, x in notes.items() if x.concept not in reading.left_out}
                body = _printed(request, build, text, min(_A_TEXT, room), kept, title_rank)
                room -= sum(len(block.text) for block in body.blocks)
            groups[level].append((item, text, body))
    texts = [text for entries in groups.values() for _, text, _ in entries if text]
    bodies = [body for entries in groups.values() for *_, body in entries if body]
    beside = [entry for body in bodies for entry in body.beside]
    glossary = glossary_of(
        build,
        [block for body in bodies if body.has_concepts for block in body.blocks],
        [group or text.level for text in texts if text.level],
        {*reading.left_out, *(entry.concept for entry in beside)},
    )
    pages = [*(text.page for text in texts), *(entry.page for entry in (*beside, *glossary))]
    return render(
        request, "list_sheet", build=build, reading=reading, group=group, groups=groups,
        title_rank=title_rank, glossary=glossary, has_notes=bool(beside),
        sources={page.key: page for page in pages},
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


def _printed(
    request: Request,
    build: Build,
    text: Text,
    room: int,
    notes: dict[int, GlossaryEntry],
    rank: int,
) -> Printed:
    """The text, or as many of its first sections as there is room for."""
    blocks, beside, unmarked = text.blocks, [], dict(notes)
    while blocks[1:] and repeats_title(blocks[0], text.page.title, text.heading):
        blocks = blocks[1:]
    first, *rest = parts_of(blocks, sections_of(blocks), room)
    shown = [block for stretch in first for block in stretch.blocks]

    def words(line: str) -> Markup:
        marks = []
        for start, end, concept in build.lookups.matcher.spans(line) if unmarked else ():
            if entry := unmarked.pop(concept, None):
                beside.append(entry)
                marks.append((start, end, Markup("<b>{}</b>")))
        return spanned(line, marks)

    album = Album.of(
        site_of(request).home, build.manifest.domain, text.page, shown, locale=locale_of(request)
    )
    markup = Markup().join(html for _, html in rendered(first, words, album, rank))
    return Printed(shown, markup, not rest, beside, text.page.language == build.manifest.language)
