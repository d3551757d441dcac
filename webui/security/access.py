"""Who may change things: whoever shows the operator's token, from wherever they connect.

A program sends the token as a bearer credential. A browser trades it once for a cookie, and
since another site can make a browser send its cookies, each form also carries a key.
"""

import hmac
import re
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi.security import HTTPBearer
from starlette.datastructures import FormData

from readladder.core.hosts import host_of
from readladder.webui.security.sessions import LIFETIME, Sessions, keyed_hash
from readladder.webui.site import Site, site_of

MOST_FIELDS = 200
OWN_PATH = re.compile(r"/\w[!-~]*")  # A second slash would lead to another site.

_READ_ONLY = "This server only shows a copy. Make changes where the domain was built."
_OTHER_SITE = "This request came from another site, so nothing was changed."
_OLD_FORM = "This form is out of date, so nothing was changed. Open its page again."

_bearer = HTTPBearer(auto_error=False, description="The token in the link that `serve` prints.")


def is_token(site: Site, given: str) -> bool:
    return site.token is not None and _same(site.token, given)


def has_bearer(request: Request) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and is_token(site_of(request), given.strip())


def is_signed_in(request: Request) -> bool:
    """Never in a frame, where the operator sees what readers see."""
    site = site_of(request)
    if site.token is None or is_framed(request):
        return False
    return _sessions(site).is_open(_session(request))


def is_operator(request: Request) -> bool:
    return is_signed_in(request) or has_bearer(request)


def is_framed(request: Request) -> bool:
    """A browser says so of the frame's own page, and our script of what it fetches from there."""
    framed = request.headers.get("sec-fetch-dest") in ("iframe", "frame", "embed", "object")
    return framed or request.headers.get("x-live") == "framed"


def sign_in(request: Request, response: Response) -> None:
    site = site_of(request)
    response.headers["Cache-Control"] = "no-store"
    # A browser keeps its session: one that was replaced could never be ended.
    if not _sessions(site).is_open(_session(request)):
        response.set_cookie(
            _cookie(site), _sessions(site).start(), LIFETIME,
            httponly=True, samesite="lax", secure=request.url.scheme == "https",
        )  # fmt: skip


def sign_out(request: Request, response: Response) -> None:
    site = site_of(request)
    _sessions(site).end(_session(request))
    response.delete_cookie(_cookie(site))


def form_key(request: Request) -> str:
    return _derived(site_of(request), f"form {_session(request)}")


async def operator_only(request: Request) -> None:
    """Guards the operator's pages."""
    _check_writable(request)
    if not is_signed_in(request):
        raise HTTPException(401, "This page is for the person who runs this server.")


async def bearer_only(request: Request, _: Annotated[object, Depends(_bearer)]) -> None:
    """Guards the operator's part of the API, where a cookie counts for nothing."""
    _check_writable(request)
    if not has_bearer(request):
        raise HTTPException(
            401,
            "This needs the operator's token: send it as `Authorization: Bearer TOKEN`.",
            {"WWW-Authenticate": "Bearer"},
        )
    check_same_site(request)


async def _form(request: Request) -> AsyncIterator[FormData]:
    room = site_of(request).settings.web.max_upload_bytes
    async with request.form(max_files=1, max_fields=MOST_FIELDS, max_part_size=room) as form:
        yield form


Form = Annotated[FormData, Depends(_form)]


async def _operator_form(
    request: Request, _: Annotated[None, Depends(operator_only)], form: Form
) -> FormData:
    check_form(request, form)
    return form


OperatorForm = Annotated[FormData, Depends(_operator_form)]


def check_form(request: Request, form: FormData) -> None:
    check_same_site(request)
    if not _same(form_key(request), text_of(form, "key")):
        raise HTTPException(403, _OLD_FORM)


def text_of(form: FormData, name: str) -> str:
    value = form.get(name)
    return value.strip() if isinstance(value, str) else ""


def _check_writable(request: Request) -> None:
    if site_of(request).token is None:
        raise HTTPException(403, _READ_ONLY)


def check_same_site(request: Request) -> None:
    # Under our referrer policy, a browser gives the origin of our own forms as "null".
    origin = request.headers.get("origin", "null")
    own = (
        origin in ("null", f"http://{request.url.netloc}", f"https://{request.url.netloc}")
        or host_of(origin) in site_of(request).settings.web.own_hosts
    )
    if not own or request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        raise HTTPException(403, _OTHER_SITE)


def _sessions(site: Site) -> Sessions:
    assert site.token
    return Sessions(site.home.folder, site.token)


def _session(request: Request) -> str:
    return request.cookies.get(_cookie(site_of(request)), "")


def _cookie(site: Site) -> str:
    """Cookies ignore ports, so two servers on one machine need two names."""
    return f"operator-{_derived(site, 'name')[:8]}"


def _derived(site: Site, purpose: str) -> str:
    assert site.token
    return keyed_hash(site.token, purpose)


def _same(secret: str, given: str) -> bool:
    return hmac.compare_digest(secret.encode(), given.encode(errors="replace"))
