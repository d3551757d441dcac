"""A domain's sources, concepts and copies, its skipped and retired pages, and changes to them."""

from collections import Counter
from itertools import islice
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from readladder.app import copies, originals, sources
from readladder.app.command import Command
from readladder.app.commands.adding import Refresh
from readladder.app.commands.concepts import EditConcepts, SetPrerequisites
from readladder.app.commands.correcting import Correct, PinSource
from readladder.app.commands.pictures import HidePicture, SetPictures
from readladder.app.commands.rebuilding import FetchModel
from readladder.app.commands.retiring import Restore, Retire
from readladder.app.commands.settings import Share
from readladder.app.starting import submit
from readladder.core.concept import Concept
from readladder.core.errors import BadInput, Busy, NotFound, ReadladderError
from readladder.core.page import page_key
from readladder.crawler.outcome import Reason
from readladder.webui.api.bodies import concepts_in
from readladder.webui.pages.forms import (
    Typed,
    concept_list,
    form_page,
    number,
    to_job,
    typed_in,
)
from readladder.webui.pages.pictures import POLICY
from readladder.webui.parameters import Offset
from readladder.webui.problems import lead_back
from readladder.webui.render.addresses import Links
from readladder.webui.security.access import OperatorForm, text_of
from readladder.webui.site import Site, ThisSite

router = APIRouter(prefix="/d/{domain}/manage")

ROWS = 40


@router.get("/sources")
def source_list(request: Request, site: ThisSite, domain: str, offset: Offset = 0) -> Response:
    listed = sources.sources(site.home, domain)
    off = site.home.operator_state(site.home.domain(domain)).unpictured
    sharing = originals.sharing(site.home, domain)
    return form_page(
        request, "sources", domain, sharing=sharing, unpictured=off, **_paged(listed, offset)
    )


@router.get("/source")
def source_pages(
    request: Request, site: ThisSite, domain: str, name: str, offset: Offset = 0
) -> Response:
    pages = sources.source_pages(site.home, domain, name)
    return form_page(request, "source", domain, name=name, **_paged(pages, offset))


@router.post("/share")
def share(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    Share(domain, (text_of(form, "subject"),), "undo" in form).run(site.home)
    offset = number(form, "offset") or None
    return RedirectResponse(Links(domain).to("manage", "sources", offset=offset), 303)


@router.post("/pictures")
def set_pictures(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    subject, undo, links = text_of(form, "subject"), "undo" in form, Links(domain)
    if "offset" in form:
        SetPictures(domain, subject, undo).run(site.home)
        back = links.to("manage", "sources", offset=number(form, "offset") or None)
    else:
        HidePicture(domain, subject, undo).run(site.home)
        back = links.page(text_of(form, "page")) if "page" in form else links.to("manage")
    return RedirectResponse(back, 303)


@router.get("/pictures/{digest}")
def hidden_picture(site: ThisSite, domain: str, digest: str) -> Response:
    """For the operator alone, to tell which to show again."""
    with site.home.store(domain) as store:
        if not (image := store.pictures.image(digest)):
            raise NotFound("No page has this picture any longer.")
    return Response(image.data, 200, {"Content-Security-Policy": POLICY}, image.media_type)


@router.get("/skipped")
def skipped(request: Request, site: ThisSite, domain: str, offset: Offset = 0) -> Response:
    listed = [x for x in sources.skipped(site.home, domain) if x.reason is not Reason.REMOVED]
    listed.sort(key=lambda each: each.reason is not Reason.OFF_SUBJECT)
    return form_page(request, "skipped", domain, **_paged(listed, offset))


@router.get("/copies")
def copy_list(request: Request, site: ThisSite, domain: str, offset: Offset = 0) -> Response:
    found = copies.copies(site.home, domain)
    pairs = [*islice(copies.versions(site.home, domain), offset, offset + ROWS + 1)]
    paging: dict[str, Any] = _paged(found, offset) | {"total": max(len(found), offset + len(pairs))}
    return form_page(request, "copies", domain, versions=pairs[:ROWS], **paging)


@router.get("/retired")
def retired(request: Request, site: ThisSite, domain: str, offset: Offset = 0) -> Response:
    listed = sources.retired(site.home, domain)
    return form_page(
        request, "retired", domain, key_of=page_key, days=site.settings.store.keep_retired_days,
        sizes=Counter(each.change for each in listed), **_paged(listed, offset),
    )  # fmt: skip


@router.get("/concepts")
def concepts(
    request: Request, site: ThisSite, domain: str, q: str = "", offset: Offset = 0
) -> Response:
    return _concept_page(request, site, domain, {}, None, q, offset)


@router.post("/concepts")
def add_concepts(request: Request, site: ThisSite, domain: str, form: OperatorForm) -> Response:
    typed = typed_in(form)
    try:
        if subject := text_of(form, "subject"):
            aliases = tuple(
                filter(str.strip, text_of(form, "aliases").replace(";", "|").split("|"))
            )
            added: tuple[Concept, ...] = (Concept(subject, aliases),) if aliases else ()
        else:
            added = concepts_in(concept_list(form, typed, site.settings.reading), site.home)
        return to_job(submit(site.jobs, EditConcepts(domain, added)))
    except (BadInput, Busy, NotFound) as error:
        return _concept_page(request, site, domain, typed, error, typed.get("subject", ""), 0)


@router.post("/{place}/upkeep")
def keep_up(
    request: Request,
    site: ThisSite,
    domain: str,
    place: Literal["sources", "concepts", "skipped", "retired", "overview"],
    form: OperatorForm,
) -> Response:
    lead_back(request, Links(domain).to("manage", *[place] * (place != "overview")))
    return to_job(submit(site.jobs, _command(domain, form)))


def _command(domain: str, form: FormData) -> Command[Any]:
    """What the button that was pressed stands for."""
    subject, change = text_of(form, "subject"), number(form, "change")
    match action := text_of(form, "action"):
        case "refresh":
            return Refresh(domain, subject or None)
        case "fetch_model":
            return FetchModel(domain)
        case "restore" if subject or change:
            return Restore(domain, (subject,) if subject else (), change)
        case "retire" if subject:
            return Retire(domain, (subject,))
        case "level" if subject:
            return Correct(domain, (PinSource(subject, number(form, "level")),))
        case "remove_concept" if subject:
            return EditConcepts(domain, remove=(Concept(subject),))
        case "set_prerequisite" | "remove_prerequisite" | "reset_prerequisite" if subject:
            needed = {"set_prerequisite": True, "remove_prerequisite": False}.get(action)
            return SetPrerequisites(domain, subject, (text_of(form, "first"),), needed)
    raise BadInput("Nothing was chosen: pick one from the list.")


def _concept_page(
    request: Request,
    site: Site,
    domain: str,
    typed: Typed,
    error: ReadladderError | None,
    query: str,
    offset: int,
) -> Response:
    build = site.home.build(domain)
    total, rows = build.graph.summaries(query, "name", offset=offset, limit=ROWS)
    return form_page(
        request, "edit_concepts", domain, error, typed=typed, query=query, rows=rows, total=total,
        offset=offset, size=ROWS, extracted=build.manifest.extracted,
        language=build.manifest.language,
    )  # fmt: skip


def _paged(rows: list[Any], offset: int) -> dict[str, Any]:
    return {"rows": rows[offset:][:ROWS], "total": len(rows), "offset": offset, "size": ROWS}
