"""The operator's pages: a new domain, corrections to one, and deleting it."""

from typing import TypeVar

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import ValidationError
from starlette.datastructures import FormData, UploadFile

from readladder.app.corrections import in_force
from readladder.app.jobs import planning
from readladder.app.jobs.orders import NewChange, NewDomain
from readladder.app.meaning import meaning_problem
from readladder.core.errors import BadInput, Busy, ReadladderError
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import list_text
from readladder.text.languages import check_language
from readladder.webui.problems import first_fault, status_of
from readladder.webui.render.addresses import Links, address
from readladder.webui.render.templating import render
from readladder.webui.security.access import OperatorForm, operator_only, text_of
from readladder.webui.site import ThisSite

Order = TypeVar("Order", NewDomain, NewChange)
router = APIRouter(dependencies=[Depends(operator_only)])


@router.get("/new")
def seeding_form(request: Request, site: ThisSite, like: str | None = None) -> Response:
    """An empty form, or one filled in as it was for the job `like`."""
    offer = planning.offer(site.home)
    start = (
        planning.planned_from(site.jobs, like) if like else NewDomain(domain="", usual_wikis=True)
    )
    typed = {name: value or "" for name, value in start.model_dump().items()}
    typed |= {"wikis": "\n".join(start.wikis), "contact": start.contact or offer.contact}
    return render(
        request, "new_domain", offer=offer, typed=typed, wrong="", first=not site.home.names()
    )


@router.post("/new")
def plan(request: Request, site: ThisSite, form: OperatorForm) -> Response:
    try:
        job = planning.plan_domain(site.jobs, _seeding(form, site.settings.reading))
    except (BadInput, Busy) as error:
        typed = {name: text_of(form, name) for name in form}
        return render(
            request, "new_domain", status_of(error),
            offer=planning.offer(site.home), typed=typed, wrong=str(error), first=False,
        )  # fmt: skip
    return RedirectResponse(address("jobs", job.id), 303)


@router.get("/d/{domain}/manage")
def manage(request: Request, site: ThisSite, domain: str) -> Response:
    """Needs no build, so that a domain without a sound one can be rebuilt or deleted."""
    try:
        build = site.home.build(domain)
        manifest, wrong = build.manifest, meaning_problem(build, site.settings)
    except ReadladderError as error:
        manifest, wrong = None, str(error)
    return render(
        request, "manage", domain=domain, links=Links(domain), manifest=manifest, wrong=wrong,
        corrections=list(in_force(site.home, domain)),
        jobs=[job for job in site.jobs.all() if job.domain == domain.lower()],
    )  # fmt: skip


@router.post("/d/{domain}/change")
def change(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    given = {name: text_of(form, name) for name in ("action", "subject")}
    asked = _validated(NewChange, **given, level=_number(form, "level"), undo="undo" in form)
    job = planning.start_change(site.jobs, domain, asked)
    return RedirectResponse(address("jobs", job.id), 303)


@router.post("/d/{domain}/delete")
def delete(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    if text_of(form, "confirm").lower() != domain.lower():
        raise BadInput(f"Nothing was deleted. To confirm, type the domain's name: {domain}.")
    planning.remove_with_jobs(site.jobs, domain)
    return RedirectResponse(address("domains"), 303)


def _seeding(form: FormData, reading: ReadingSettings) -> NewDomain:
    upload = form.get("file")
    uploaded = ""
    if isinstance(upload, UploadFile) and (data := upload.file.read()):
        uploaded = list_text(data, upload.filename or "The file", reading)
    pasted = text_of(form, "concepts")
    if uploaded and pasted:
        raise BadInput("There is both a typed list and a file: keep one of them.")
    check_language(language := text_of(form, "language") or "en")
    return _validated(
        NewDomain,
        domain=text_of(form, "domain"),
        concepts=uploaded or pasted,
        starter=text_of(form, "starter"),
        language=language,
        usual_wikis="usual_wikis" in form,
        wikis=text_of(form, "wikis").split(),
        searxng=text_of(form, "searxng"),
        contact=text_of(form, "contact"),
        hint=text_of(form, "hint"),
        per_concept=_number(form, "per_concept"),
        grow=_number(form, "grow") or 0,
        budget=_number(form, "budget"),
    )


def _validated(kind: type[Order], **fields: object) -> Order:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise BadInput(first_fault(error.errors())) from None


def _number(form: FormData, name: str) -> int | None:
    text = text_of(form, name)
    if text and not (text.isdecimal() and len(text) < 10):
        raise BadInput(f"“{text[:20]}” can't be used for {name}: give a whole number.")
    return int(text) if text else None
