"""The operator's side of reading lists: making them, adding to them and putting them in order."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from readladder.app.lists import (
    all_lists,
    change_list,
    damaged_lists,
    delete_list,
    load_list,
    save_list,
)
from readladder.core.errors import BadInput
from readladder.core.scale import reported
from readladder.indexer.catalog.sections import sections_of
from readladder.ranker.lists import drafting, editing
from readladder.ranker.lists.glossary import hard_words
from readladder.ranker.lists.locating import item_for
from readladder.ranker.lists.records import ReadingList
from readladder.webui.pages.lists import columns_of, full_address
from readladder.webui.pages.reader_state import ReaderState
from readladder.webui.render.addresses import Links
from readladder.webui.render.templating import render
from readladder.webui.security.access import OperatorForm, operator_only, text_of
from readladder.webui.site import Site, ThisSite

router = APIRouter(prefix="/d/{domain}", dependencies=[Depends(operator_only)])

Back = Literal["results", "page"]
Change = Callable[[ReadingList], ReadingList]


@router.get("/lists")
def overview(request: Request, site: ThisSite, domain: str, q: str = "") -> Response:
    return _overview(request, site, domain, q, [], str(drafting.USUAL_MINUTES))


@router.post("/lists/mixed")
def for_mixed_class(request: Request, site: ThisSite, domain: str, form: OperatorForm) -> Response:
    topic, levels = text_of(form, "topic"), _numbers(form.getlist("levels"))
    minutes = text_of(form, "minutes").strip() or str(drafting.USUAL_MINUTES)
    build, length = site.home.build(domain), next(iter(_numbers([minutes])), 0)
    try:
        draft = drafting.at_levels(build, topic, levels, site.settings.search, length)
    except BadInput as error:
        return _overview(request, site, domain, topic, levels, minutes, str(error))
    return _to_editor(domain, save_list(site.home, domain, draft).id)


@router.post("/lists/path")
def from_path(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    draft = drafting.along_path(site.home.build(domain), text_of(form, "concept"))
    return _to_editor(domain, save_list(site.home, domain, draft).id)


@router.get("/pages/{key}/collect")
def choose(
    request: Request,
    site: ThisSite,
    links: ReaderState,
    key: str,
    section: Annotated[int | None, Query(ge=0)] = None,
    back: Back = "page",
) -> Response:
    return _chooser(request, site, links, key, back, [] if section is None else [section])


@router.post("/pages/{key}/collect")
def collect(
    request: Request,
    site: ThisSite,
    links: ReaderState,
    key: str,
    form: OperatorForm,
    back: Back = "page",
) -> Response:
    build, ticked = site.home.build(links.domain), _numbers(form.getlist("sections"))
    number = build.page_number(key)
    list_id, title = text_of(form, "list"), text_of(form, "title")
    try:
        if "whole" in form:
            items = [item_for(build, number)]
        elif text_of(form, "digest") != build.catalog.head(number).digest:
            ticked = []
            raise BadInput("The page has just changed. Tick its parts again.")
        elif not (items := [item_for(build, number, section) for section in ticked]):
            raise BadInput("Tick a part, or add the whole page.")
        if title or not list_id:
            empty = editing.renamed(ReadingList(title=""), title, "")
            save_list(site.home, links.domain, editing.extended(empty, build, items))
        else:
            change_list(
                site.home, links.domain, list_id, lambda old: editing.extended(old, build, items)
            )
    except BadInput as error:
        return _chooser(request, site, links, key, back, ticked, list_id, title, str(error))
    origin = links.search() if back == "results" else links.page(key)
    return RedirectResponse(f"{origin}#added-{key}", 303)


@router.get("/lists/{list_id}/edit")
def editor(request: Request, site: ThisSite, domain: str, list_id: str) -> Response:
    return _editor(request, site, domain, load_list(site.home, domain, list_id))


@router.post("/lists/{list_id}/edit")
def rename(
    request: Request, site: ThisSite, domain: str, list_id: str, form: OperatorForm
) -> Response:
    return _edit(request, site, domain, list_id, form, lambda same: same)


@router.post("/lists/{list_id}/items/{item_id}")
def arrange(
    request: Request, site: ThisSite, domain: str, list_id: str, item_id: str, form: OperatorForm
) -> Response:
    level = next(iter(_numbers(form.getlist(f"level-{item_id}"))), None)
    changes: dict[str, Change] = {
        "up": lambda old: editing.moved(old, item_id, -1),
        "down": lambda old: editing.moved(old, item_id, 1),
        "remove": lambda old: editing.without(old, item_id),
        "regroup": lambda old: editing.regrouped(old, item_id, level),
    }
    if (action := text_of(form, "do")) not in changes:
        raise BadInput("Nothing was changed: use one of the buttons beside the text.")
    place = "#texts" if action == "remove" else f"#item-{item_id}"
    return _edit(request, site, domain, list_id, form, changes[action], place)


@router.post("/lists/{list_id}/glossary")
def strike(
    site: ThisSite, domain: str, list_id: str, form: OperatorForm, group: int | None = None
) -> Response:
    change_list(site.home, domain, list_id, lambda old: editing.struck(old, text_of(form, "out")))
    sheet = Links(domain).to("lists", list_id, "sheet", group=group)
    return RedirectResponse(f"{sheet}#glossary", 303)


@router.post("/lists/{list_id}/delete")
def delete(site: ThisSite, domain: str, list_id: str, _: OperatorForm) -> Response:
    delete_list(site.home, domain, list_id)
    return RedirectResponse(Links(domain).to("lists"), 303)


def _edit(
    request: Request,
    site: Site,
    domain: str,
    list_id: str,
    form: FormData,
    change: Change,
    place: str = "",
) -> Response:
    """Every button also saves the name and note, unless they are as the editor showed them."""
    title, note = typed = text_of(form, "title"), text_of(form, "note")
    is_retyped = typed != (text_of(form, "saved_title"), text_of(form, "saved_note"))

    def edited(old: ReadingList) -> ReadingList:
        return change(editing.renamed(old, title, note) if is_retyped else old)

    try:
        change_list(site.home, domain, list_id, edited)
    except BadInput as error:
        reading = load_list(site.home, domain, list_id)
        return _editor(request, site, domain, reading, typed if is_retyped else None, str(error))
    return _to_editor(domain, list_id, place)


def _overview(
    request: Request,
    site: Site,
    domain: str,
    topic: str,
    levels: list[int],
    minutes: str,
    wrong: str = "",
) -> Response:
    return render(
        request, "lists", 400 if wrong else 200, site.home.build(domain),
        lists=all_lists(site.home, domain), topic=topic, levels=levels, wrong=wrong,
        damaged=damaged_lists(site.home, domain), minutes=minutes, longest=drafting.MOST_MINUTES,
    )  # fmt: skip


def _chooser(
    request: Request,
    site: Site,
    links: Links,
    key: str,
    back: Back,
    ticked: list[int],
    chosen: str | None = None,
    title: str = "",
    wrong: str = "",
) -> Response:
    build = site.home.build(links.domain)
    number = build.page_number(key)
    page, first = build.catalog[number], build.catalog.section_bounds.item(number)
    levels = build.section_levels
    sections = [
        (section, page.blocks[section.start : section.end], reported(levels.item(at)))
        for at, section in enumerate(sections_of(page.blocks), first)
    ]
    lists = all_lists(site.home, links.domain)
    return render(
        request, "list_collect", 400 if wrong else 200, build, links=links, back=back,
        page=build.page_summary(number), digest=page.digest, sections=sections, ticked=ticked,
        lists=lists, chosen=lists[0].id if chosen is None and lists else chosen,
        title=title, wrong=wrong,
    )  # fmt: skip


def _editor(
    request: Request,
    site: Site,
    domain: str,
    reading: ReadingList,
    typed: tuple[str, str] | None = None,
    wrong: str = "",
) -> Response:
    build = site.home.build(domain)
    return render(
        request, "list_edit", 400 if wrong else 200, build, reading=reading,
        columns=columns_of(build, reading), link=full_address(request, domain, reading),
        typed=typed or (reading.title, reading.note), wrong=wrong,
        hard_words=lambda text, level: hard_words(build, text, level).values(),
    )  # fmt: skip


def _to_editor(domain: str, list_id: str, fragment: str = "") -> Response:
    return RedirectResponse(Links(domain).to("lists", list_id, "edit") + fragment, 303)


def _numbers(values: Iterable[object]) -> list[int]:
    return [int(each) for each in map(str, values) if each.isdecimal() and len(each) < 10]
