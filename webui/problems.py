"""Failures as replies: a page for people, `{"detail": …}` for programs."""

import logging
import re
import traceback
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from readladder.app.storage.data_folder import NoSuchDomain
from readladder.core.errors import BadInput, Busy, NotFound, ReadladderError, Unavailable
from readladder.core.messages import message
from readladder.core.resources import shortage
from readladder.webui.render.addresses import address
from readladder.webui.render.remedies import on_screen
from readladder.webui.render.templating import render
from readladder.webui.security.access import is_operator
from readladder.webui.security.class_codes import listed
from readladder.webui.site import site_of

log = logging.getLogger("readladder.web")

_STATUS = {BadInput: 400, NotFound: 404, Busy: 409}
_OUT_OF_ORDER = message(
    "This can't be shown just now. Try again soon, or tell whoever runs this server."
)


def handle_problems(app: FastAPI) -> None:
    app.exception_handler(ReadladderError)(_ours)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(HTTPException)(_http)


def lead_back(request: Request, place: str) -> None:
    """If the request fails, its page leads to this address."""
    request.state.back = place


def status_of(error: ReadladderError) -> int:
    return next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 503)


def first_fault(errors: Sequence[Any]) -> str:
    """The first of pydantic's errors, as a sentence."""
    name = ascii([part for part in errors[0]["loc"] if isinstance(part, str)][-1][:40])
    text = re.sub(r"^[A-Z](?=[a-z])", lambda capital: capital[0].lower(), errors[0]["msg"])
    return f"Check {name}: {text}."


def apology(request: Request, error: Exception) -> Response:
    """The reply to an error that no route's handler took."""
    if isinstance(error, ReadladderError):
        return _ours(request, error)
    if lack := shortage(error):
        return _ours(request, Unavailable(lack))
    # Where it happened, but not its message, which may quote a reader's words.
    frames = [*traceback.format_tb(error.__traceback__), *getattr(error, "__notes__", ())]
    log.error("A request failed with %s:\n%s", type(error).__name__, "".join(frames))
    return _reply(request, 500, message("Something went wrong on our side. Please try again."))


def _ours(request: Request, error: ReadladderError) -> Response:
    if isinstance(error, NoSuchDomain):
        error = NoSuchDomain.among(error.name, listed(request))
    status = status_of(error)
    if status != 503:
        return _reply(request, status, _message(request, error))
    # Its message names folders and clusters, which are the operator's business.
    log.error("%s", error)
    text = _message(request, error) if is_operator(request) else _OUT_OF_ORDER
    return _reply(request, 503, text, {"Retry-After": "30"})


def _message(request: Request, error: ReadladderError) -> str:
    """The operator's programs are told the command that cures it."""
    operator = is_operator(request)
    for_program = operator and request.scope["path"].startswith("/api/")
    return str(error) if for_program else on_screen(error.problem, operator)


def _invalid(request: Request, error: RequestValidationError) -> Response:
    return _reply(request, 400, first_fault(error.errors()))


def _http(request: Request, error: HTTPException) -> Response:
    text = (
        message("There is nothing at this address.") if error.status_code == 404 else error.detail
    )
    return _reply(request, error.status_code, text, error.headers)


def _reply(
    request: Request, status: int, text: str, headers: Mapping[str, str] | None = None
) -> Response:
    response: Response
    if request.scope["path"].startswith("/api/"):
        response = JSONResponse({"detail": text}, status)
    elif status == 401:  # A browser expects a password box with a 401, and we have a form.
        query = f"?{request.url.query}" if request.url.query else ""
        asked = quote(request.scope["path"]) + query
        back = asked if request.method == "GET" else _back(request, True)
        response = render(request, "sign_in", 403, wrong=False, back=back)
    else:
        back_to = _back(request, is_operator(request))
        response = render(request, "problem", status, code=status, message=text, back=back_to)
    response.headers.update(headers or {})
    return response


def _back(request: Request, operator: bool) -> str | None:
    """Where the user came from. Browsers don't tell us, so it goes by what was asked for."""
    if named := getattr(request.state, "back", None):
        return str(named)
    posted, path = request.method == "POST", request.scope["path"]
    match path.split("/")[1:]:
        case ["new", *_] | ["d", _, "manage", "add"] if posted:
            return quote(path)
        case ["jobs", job_id, _]:
            return address("jobs", job_id)
        case ["d", name, *rest] if name in site_of(request).home.names():
            ready = site_of(request).home.place(name).pointer.exists()
            if operator and (posted or not ready or rest[:1] == ["manage"] or not rest):
                return address("d", name, "manage")
            if ready and rest:
                state = {key: request.query_params.get(key) for key in ("q", "level", "mode")}
                return address("d", name, **state)
    return None
