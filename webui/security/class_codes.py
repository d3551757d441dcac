"""Who may read a closed domain: the operator, and whoever has given its class code.

A browser trades the code for a cookie. A program sends it in a header with each request.
"""

import hmac
import math
import threading
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_network
from time import monotonic

from fastapi import HTTPException, Request, Response

from readladder.core.errors import ReadladderError
from readladder.indexer.store.class_code import ClassCode
from readladder.webui.security.access import is_framed, is_operator
from readladder.webui.security.sessions import LIFETIME
from readladder.webui.site import site_of

HEADER = "X-Class-Code"
CHALLENGE = "Class-Code"

# Seconds that a wrong guess costs, and how many may be owed. A class may share one address.
_AN_ADDRESS, _EVERYONE = (5.0, 30), (0.5, 300)


class Guesses:
    """Slows wrong guesses, from each address and from all together. It never slows a cookie."""

    def __init__(self) -> None:
        self._paid_at: dict[str | None, float] = {}  # by address; None is everyone
        self._lock = threading.Lock()

    def opened_by(self, request: Request, typed: str, codes: Mapping[str, ClassCode]) -> list[str]:
        """The domains whose code this is. During a wait even the right one is refused."""
        limits = {_network(request): _AN_ADDRESS, None: _EVERYONE}
        with self._lock:
            now = monotonic()
            self._paid_at = {who: at for who, at in self._paid_at.items() if at > now}
            due = {who: self._paid_at.get(who, now) + cost for who, (cost, _) in limits.items()}
            wait = max(due[who] - now - cost * most for who, (cost, most) in limits.items())
            if wait > 0:
                raise HTTPException(
                    429,
                    "Too many wrong codes have been tried. Wait a few seconds, and try again.",
                    {"Retry-After": str(math.ceil(wait))},
                )
            if not (opened := [name for name, code in codes.items() if code.is_typed(typed)]):
                self._paid_at |= due
            return opened


def code_of(request: Request, domain: str) -> ClassCode | None:
    home = site_of(request).home
    return home.operator_state(home.place(domain)).class_code


def has_access(request: Request, domain: str) -> bool:
    """Whether a reader needs to give no code."""
    code, held = code_of(request, domain), request.cookies.get(_cookie(domain), "")
    return not code or hmac.compare_digest(code.key.encode(), held.encode(errors="replace"))


def listed(request: Request) -> list[str]:
    """The domains that this client may know of. One that might be closed is left out."""
    names, known = site_of(request).home.names(), []
    if is_operator(request):
        return names
    for name in names:
        with suppress(ReadladderError):
            known += [name] * has_access(request, name)
    return known


def class_codes(request: Request) -> dict[str, ClassCode]:
    """Of the closed domains."""
    codes = {}
    for name in site_of(request).home.names():
        with suppress(ReadladderError):
            if code := code_of(request, name):
                codes[name] = code
    return codes


def admit(request: Request, response: Response, domain: str, code: ClassCode) -> None:
    secure = request.url.scheme == "https"
    # In another site's frame, a browser keeps only a cookie that is for that site alone.
    sharing = "None; Partitioned" if secure and is_framed(request) else "Lax"
    response.headers.append(
        "Set-Cookie",
        f"{_cookie(domain)}={code.key}; Max-Age={LIFETIME}; Path=/; HttpOnly; SameSite={sharing}"
        + "; Secure" * secure,
    )


def _cookie(domain: str) -> str:
    return f"class-{sha256(domain.encode()).hexdigest()[:8]}"


def _network(request: Request) -> str:
    """One machine may have a whole IPv6 network."""
    address = request.client.host if request.client else ""
    with suppress(ValueError):
        if ":" in address and "." not in address:
            return str(ip_network((address, 64), strict=False))
    return address
