"""The forms that take files: adding to a domain, a domain from files alone, and import."""

from fastapi import APIRouter, Request, Response

from readladder.app.domain.folder import name_from
from readladder.app.jobs import upkeep
from readladder.app.jobs.orders import NewPages
from readladder.core.errors import BadInput, Busy, NotFound, ReadladderError
from readladder.crawler.formats.table import FORMATS
from readladder.webui.pages.forms import (
    Typed,
    addresses,
    concept_list,
    form_page,
    number,
    to_job,
    typed_in,
    validated,
)
from readladder.webui.security.uploads import Uploaded, UploadForm
from readladder.webui.site import Site, ThisSite, site_of

router = APIRouter()

_ANY_SIZE = " ".join(suffix for each in FORMATS if each.is_container for suffix in each.suffixes)


@router.get("/new/files")
def files_form(request: Request, site: ThisSite, like: str = "") -> Response:
    return _page(request, "add_pages", typed=_as_typed(site, like))


@router.post("/new/files")
def make_from_files(request: Request, site: ThisSite, sent: UploadForm) -> Response:
    return _add(request, site, None, sent)


@router.get("/d/{domain}/manage/add")
def adding_form(request: Request, site: ThisSite, domain: str, like: str = "") -> Response:
    return _page(request, "add_pages", domain, typed=_as_typed(site, like))


@router.post("/d/{domain}/manage/add")
def add(request: Request, site: ThisSite, domain: str, sent: UploadForm) -> Response:
    return _add(request, site, site.home.stored_domain(domain).name, sent)


@router.get("/new/import")
def import_form(request: Request) -> Response:
    return _page(request, "import")


@router.post("/new/import")
def import_domain(request: Request, site: ThisSite, sent: UploadForm) -> Response:
    typed = typed_in(sent.form)
    try:
        return to_job(upkeep.start_import(site.jobs, typed.get("domain", ""), sent.batch))
    except (BadInput, Busy, NotFound) as error:
        return _page(request, "import", None, error, typed, sent)


def _add(request: Request, site: Site, domain: str | None, sent: Uploaded) -> Response:
    form, typed = sent.form, typed_in(sent.form)
    try:
        new = validated(
            NewPages, concepts=concept_list(form, typed, site.settings.reading),
            urls=addresses(typed.get("addresses", "")), depth=number(form, "depth") or 0,
            level=number(form, "level"), language=None if domain else typed.get("language"),
        )  # fmt: skip
        title = domain or typed.get("domain", "")
        if not domain:
            site.jobs.check_unused(site.home.place(name_from(title)).name)
        return to_job(upkeep.start_adding(site.jobs, title, new, sent.batch, "share" in form))
    except (BadInput, Busy, NotFound) as error:
        return _page(request, "add_pages", domain, error, typed, sent)


def _as_typed(site: Site, job_id: str) -> Typed:
    """The form as it was filled in for that job, without its files."""
    if not job_id or (job := site.jobs.get(job_id)).kind != "add":
        return {}
    order = site.jobs.order(job_id)
    new = NewPages(**order["pages"])
    return {
        "domain": order["title"] or job.domain, "language": new.language or "",
        "addresses": "\n".join(new.urls), "depth": str(new.depth), "concepts": new.concepts,
        "level": f"{new.level or 0:g}", "share": "on" * order["share"],
    }  # fmt: skip


def _page(
    request: Request,
    template: str,
    domain: str | None = None,
    error: ReadladderError | None = None,
    typed: Typed | None = None,
    sent: Uploaded | None = None,
) -> Response:
    settings, batch = site_of(request).settings, sent.batch if sent else None
    return form_page(
        request, template, domain, error, typed=typed or {}, batch=batch and batch.id,
        kept=batch.names() if batch else [], web=settings.web, reading=settings.reading,
        any_size=_ANY_SIZE,
    )  # fmt: skip
