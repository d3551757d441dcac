"""What the operator's forms share: reading their fields, and answering a mistake in one."""

from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, ValidationError
from starlette.datastructures import FormData, UploadFile

from readladder.app.jobs.job import Job
from readladder.core.errors import BadInput, ReadladderError
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import list_text, parse_concepts
from readladder.webui.problems import first_fault, status_of
from readladder.webui.render.addresses import Links, address
from readladder.webui.render.remedies import on_screen
from readladder.webui.render.templating import render
from readladder.webui.security.access import text_of
from readladder.webui.site import site_of

Body = TypeVar("Body", bound=BaseModel)
Typed = dict[str, str]


def typed_in(form: FormData) -> Typed:
    return {name: text_of(form, name) for name in form}


def concept_list(form: FormData, typed: Typed, reading: ReadingSettings) -> str:
    """The list that was typed or uploaded. An upload's text goes into `typed`, to be kept."""
    upload = form.get("file")
    if isinstance(upload, UploadFile) and (data := upload.file.read()):
        name = upload.filename or "The file"
        parse_concepts(data, name, reading)  # so that a fault is told under the file's name
        typed["uploaded"] = list_text(data, name, reading)
    if typed.get("uploaded") and typed.get("concepts"):
        raise BadInput("There is both a typed list and an uploaded one: empty one of them.")
    return typed.get("uploaded") or typed.get("concepts", "")


def addresses(text: str) -> list[str]:
    """Pasted addresses. People leave out "https://", and put commas between them."""
    words = filter(None, (word.strip(",;<>") for word in text.split()))
    return [f"https://{word}" if _is_bare(word) else word for word in words]


def _is_bare(word: str) -> bool:
    host = word.partition("/")[0]
    return host[:1].isalnum() and "." in host.strip(".") and ":" not in host


def validated(kind: type[Body], **fields: object) -> Body:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise BadInput(first_fault(error.errors())) from None


def number(form: FormData, name: str) -> int | None:
    text = text_of(form, name)
    if text and not (text.isdecimal() and len(text) < 10):
        label = name.replace("_", " ")
        raise BadInput(f"“{text[:20]}” can't be used for {label}: give a whole number.")
    return int(text) if text else None


def form_page(
    request: Request,
    template: str,
    domain: str | None = None,
    error: ReadladderError | None = None,
    **values: Any,
) -> Response:
    """An operator's page, with the mistake if there was one. It needs no build of the domain."""
    if domain is not None:
        name = site_of(request).home.stored_domain(domain).name
        values |= {"domain": name, "links": Links(name)}
    status = status_of(error) if error else 200
    values = {"typed": {}, "wrong": on_screen(error.problem) if error else ""} | values
    return render(request, template, status, **values)


def to_job(job: Job) -> Response:
    return RedirectResponse(address("jobs", job.id), 303)
