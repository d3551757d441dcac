"""The gate before a closed domain, and the form that asks for its code."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from readladder.core.errors import NotFound
from readladder.webui.render.addresses import Links
from readladder.webui.render.templating import render
from readladder.webui.security.access import (
    OWN_PATH,
    Form,
    check_same_site,
    is_operator,
    text_of,
)
from readladder.webui.security.class_codes import (
    CHALLENGE,
    HEADER,
    Guesses,
    admit,
    class_codes,
    code_of,
    has_access,
)
from readladder.webui.site import site_of

router = APIRouter()

# All that is below a domain, but for Manage, which asks the operator to sign in.
_OF_A_DOMAIN = re.compile(r"/api/domains/([^/]+)|/d/([^/]+)(?![^/]|/manage(?:/|\Z))")
_CLOSED = f"This domain is closed: send its class code in the header {HEADER}."


@dataclass(frozen=True)
class Gate:
    """ASGI middleware, so that a new route below a domain is closed without asking to be."""

    app: ASGIApp
    guesses: Guesses = field(default_factory=Guesses)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        request.state.guesses = self.guesses
        found = _OF_A_DOMAIN.match(scope["path"])
        try:
            refused = found and not self._admits(request, found[1] or found[2])
            app = _asking(request, 401, _CLOSED) if refused else self.app
        except HTTPException as error:
            app = _asking(request, error.status_code, error.detail)
            app.headers.update(error.headers or {})
        await app(scope, receive, send)

    def _admits(self, request: Request, domain: str) -> bool:
        if is_operator(request):
            return True
        try:
            name = site_of(request).home.domain(domain).name
        except NotFound:
            return True  # The route says so.
        if has_access(request, name) or not (code := code_of(request, name)):
            return True
        typed = unquote(request.headers.get(HEADER, ""))
        return bool(typed and self.guesses.opened_by(request, typed, {name: code}))


@router.get("/class-code")
def code_form(request: Request) -> Response:
    return render(request, "class_code", fault=None, back="")


@router.post("/class-code")
def enter_code(request: Request, form: Form) -> Response:
    """One code opens every domain that has it."""
    check_same_site(request)
    if not hasattr(request.state, "guesses"):  # A large request, in a process that counts none.
        raise HTTPException(413, "That is too long for a class code.")
    codes, back = class_codes(request), text_of(form, "back")
    try:
        opened = request.state.guesses.opened_by(request, text_of(form, "code"), codes)
    except HTTPException as error:
        response = _form(request, error.status_code, "wait", back)
        response.headers.update(error.headers or {})
        return response
    if not opened:
        return _form(request, 401, "wrong", back)
    first = "/domains" if opened[1:] else Links(opened[0]).to()
    response = RedirectResponse(back if OWN_PATH.fullmatch(back) else first, 303)
    for name in opened:
        admit(request, response, name, codes[name])
    return response


def _asking(request: Request, status: int, detail: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"detail": detail}, status, {"WWW-Authenticate": CHALLENGE})
    query = request.scope["query_string"].decode("latin-1")
    return _form(request, status, None, quote(request.scope["path"]) + (query and f"?{query}"))


def _form(request: Request, status: int, fault: str | None, back: str) -> Response:
    response = render(request, "class_code", status, fault=fault, back=back)
    response.headers["WWW-Authenticate"] = CHALLENGE
    return response
