"""The forms that take files: adding to a domain, a domain from files alone, and import."""

from dataclasses import replace
from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response

from readladder.app.commands.settings import LONGEST_TITLE
from readladder.app.commands.transfer import Import
from readladder.app.intake.inputs import uploads_of
from readladder.app.jobs import job
from readladder.app.starting import check_unused
from readladder.app.storage.folder import name_from
from readladder.core.errors import BadInput, Busy, NotFound, ReadladderError
from readladder.crawler.formats.table import FORMATS
from readladder.webui.api.bodies import NewPages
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

_KEPT = (
    "domain", "language", "addresses", "depth", "concepts", "uploaded", "level", "share",
    "class_code", "multilingual",
)  # fmt: skip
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
        if not sent.batch or len(files := sent.batch.uploads()) != 1:
            raise BadInput("Choose one file, which Export made.")
        (called, file), title = files[0], typed.get("domain", "")[:LONGEST_TITLE]
        name = site.home.place(name_from(title or PurePosixPath(called).stem)).name
        return to_job(site.jobs.run(job.Request(Import(name, file, title, called), sent.batch.id)))
    except (BadInput, Busy, NotFound) as error:
        return _page(request, "import", None, error, typed, sent)


def _add(request: Request, site: Site, domain: str | None, sent: Uploaded) -> Response:
    form, typed = sent.form, typed_in(sent.form)
    try:
        new = validated(
            NewPages, concepts=concept_list(form, typed, site.settings.reading),
            urls=addresses(typed.get("addresses", "")), depth=number(form, "depth") or 0,
            level=number(form, "level"), language=None if domain else typed.get("language") or None,
            class_code=typed.get("class_code", ""), multilingual="multilingual" in form,
        )  # fmt: skip
        command = new.command(site.home, domain or typed.get("domain", ""))
        if not domain:
            check_unused(site.home, command.domain)
        uploads = uploads_of(sent.batch.uploads()) if sent.batch else ()
        command = replace(command, uploads=uploads, share="share" in form)
        kept = {name: typed.get(name, "") for name in _KEPT}
        return to_job(
            site.jobs.run(job.Request(command, sent.batch.id if sent.batch else None, kept))
        )
    except (BadInput, Busy, NotFound) as error:
        return _page(request, "add_pages", domain, error, typed, sent)


def _as_typed(site: Site, job_id: str) -> Typed:
    """The form as it was filled in for that job, without its files."""
    return site.jobs.request(job_id).typed if job_id else {}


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
