"""A domain's sources, concepts, and skipped and retired pages, and the changes to them."""

from collections import Counter
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from readladder.app import originals, restoring, sources
from readladder.app.jobs import upkeep
from readladder.app.jobs.orders import Upkeep
from readladder.core.errors import BadInput, Busy, NotFound, ReadladderError
from readladder.core.page import page_key
from readladder.crawler.outcome import Reason
from readladder.webui.pages.forms import (
    Typed,
    concept_list,
    form_page,
    number,
    to_job,
    typed_in,
    validated,
)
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
    sharing = originals.sharing(site.home, domain)
    return form_page(request, "sources", domain, sharing=sharing, **_paged(listed, offset))


@router.get("/source")
def source_pages(
    request: Request, site: ThisSite, domain: str, name: str, offset: Offset = 0
) -> Response:
    pages = sources.source_pages(site.home, domain, name)
    return form_page(request, "source", domain, name=name, **_paged(pages, offset))


@router.post("/share")
def share(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    originals.share(site.home, domain, [text_of(form, "subject")], "undo" not in form)
    offset = number(form, "offset") or None
    return RedirectResponse(Links(domain).to("manage", "sources", offset=offset), 303)


@router.get("/skipped")
def skipped(request: Request, site: ThisSite, domain: str, offset: Offset = 0) -> Response:
    listed = [x for x in sources.skipped(site.home, domain) if x.reason is not Reason.REMOVED]
    listed.sort(key=lambda each: each.reason is not Reason.OFF_SUBJECT)
    return form_page(request, "skipped", domain, **_paged(listed, offset))


@router.get("/retired")
def retired(request: Request, site: ThisSite, domain: str, offset: Offset = 0) -> Response:
    listed = restoring.retired(site.home, domain)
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
            listed = text_of(form, "aliases")
        else:
            listed = concept_list(form, typed, site.settings.reading)
        order = validated(Upkeep, action="add_concepts", subject=subject, concepts=listed)
        return to_job(upkeep.start_upkeep(site.jobs, domain, order))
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
    order = validated(
        Upkeep, action=text_of(form, "action"), subject=text_of(form, "subject"),
        level=number(form, "level"), change=number(form, "change"), first=text_of(form, "first"),
    )  # fmt: skip
    return to_job(upkeep.start_upkeep(site.jobs, domain, order, text_of(form, "called")))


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
