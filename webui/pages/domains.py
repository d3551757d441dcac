"""The operator's pages: a new domain, corrections to one, and deleting it."""

from dataclasses import asdict
from typing import cast, get_args

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData, UploadFile

from readladder.app.jobs.orders import Action, Change, Seeding
from readladder.core.errors import BadInput, Busy, ReadladderError
from readladder.text.decoding import decode
from readladder.webui.problems import status_of
from readladder.webui.render.addresses import Links, address
from readladder.webui.render.templating import render
from readladder.webui.security.access import OperatorForm, operator_only, text_of
from readladder.webui.site import ThisSite

router = APIRouter(dependencies=[Depends(operator_only)])


@router.get("/new")
def seeding_form(request: Request, site: ThisSite, like: str | None = None) -> Response:
    """An empty form, or one filled in as it was for the job `like`."""
    offer = site.backend.offer()
    start = site.backend.seeding(like) if like else Seeding("", usual_wikis=True)
    typed = {name: value or "" for name, value in asdict(start).items()}
    typed |= {"wikis": "\n".join(start.wikis), "contact": start.contact or offer.contact}
    return render(
        request, "new_domain", offer=offer, typed=typed, wrong="", first=not site.backend.names()
    )


@router.post("/new")
def plan(request: Request, site: ThisSite, form: OperatorForm) -> Response:
    try:
        job = site.backend.plan(_seeding(form))
    except (BadInput, Busy) as error:
        typed = {name: text_of(form, name) for name in form}
        return render(
            request, "new_domain", status_of(error),
            offer=site.backend.offer(), typed=typed, wrong=str(error), first=False,
        )  # fmt: skip
    return RedirectResponse(address("jobs", job.id), 303)


@router.get("/d/{domain}/manage")
def manage(request: Request, site: ThisSite, domain: str) -> Response:
    """Needs no build, so that a domain without a sound one can be rebuilt or deleted."""
    try:
        manifest, wrong = site.backend.build(domain).manifest, ""
    except ReadladderError as error:
        manifest, wrong = None, str(error)
    return render(
        request, "manage", domain=domain, links=Links(domain), manifest=manifest, wrong=wrong,
        corrections=site.backend.corrections(domain),
        jobs=[job for job in site.backend.jobs() if job.domain == domain.lower()],
    )  # fmt: skip


@router.post("/d/{domain}/change")
def change(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    action = text_of(form, "action")
    if action not in get_args(Action):
        raise BadInput("That is not something that can be changed here.")
    subject, level = text_of(form, "subject"), _number(form, "level")
    job = site.backend.change(Change(domain, cast(Action, action), subject, level, "undo" in form))
    return RedirectResponse(address("jobs", job.id), 303)


@router.post("/d/{domain}/delete")
def delete(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    if text_of(form, "confirm").lower() != domain.lower():
        raise BadInput(f"Nothing was deleted. To confirm, type the domain's name: {domain}.")
    site.backend.remove(domain)
    return RedirectResponse(address("domains"), 303)


def _seeding(form: FormData) -> Seeding:
    upload = form.get("file")
    uploaded = decode(upload.file.read()) if isinstance(upload, UploadFile) else ""
    pasted = text_of(form, "concepts")
    if uploaded and pasted:
        raise BadInput("There is both a typed list and a file: keep one of them.")
    return Seeding(
        domain=text_of(form, "domain"),
        concepts=uploaded or pasted,
        starter=text_of(form, "starter"),
        language=text_of(form, "language") or "en",
        usual_wikis="usual_wikis" in form,
        wikis=tuple(text_of(form, "wikis").split()),
        searxng=text_of(form, "searxng"),
        contact=text_of(form, "contact"),
        hint=text_of(form, "hint"),
        per_concept=_number(form, "per_concept"),
        grow=_number(form, "grow") or 0,
        budget=_number(form, "budget"),
    )


def _number(form: FormData, name: str) -> int | None:
    text = text_of(form, name)
    if text and not (text.isdecimal() and len(text) < 10):
        raise BadInput(f"“{text[:20]}” can't be used for {name}: give a whole number.")
    return int(text) if text else None
