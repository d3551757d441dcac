"""What every request passes first: the Host check, the size limit and the safety headers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from readladder.core.hosts import host_of
from readladder.core.settings import MEGABYTE, WebSettings
from readladder.webui.security.access import is_operator
from readladder.webui.security.embedding import Embedding
from readladder.webui.site import site_of

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors {}"
)
_BYTES_A_CHARACTER = 12  # at worst, in a form or in JSON
_TAKES_FILES = re.compile(r"/new/(files|import)|/d/[^/]+/manage/add")
_SAFETY_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_WRONG_HOST = "This server does not answer to that name. The operator can add it to web.host_names."


@dataclass(frozen=True)
class SafetyMiddleware:
    app: ASGIApp
    embedding: Embedding
    apology: Callable[[Request, Exception], Response]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, started = Request(scope), False
        web, operator = site_of(request).settings.web, is_operator(request)
        cors = {} if operator else self.embedding.cors_headers(request)

        async def send_safely(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = MutableHeaders(scope=message)
                challenge = headers.get("www-authenticate")
                framers = self.embedding.frame_ancestors(operator, message["status"], challenge)
                headers.update(_SAFETY_HEADERS | cors)
                headers.setdefault("Content-Security-Policy", _POLICY.format(framers))
                headers.setdefault("Cache-Control", "no-store" if operator else "private, no-cache")
                if self.embedding.origins:
                    headers.add_vary_header("Origin")
            await send(message)

        if not is_ours(request.headers.get("host", ""), web.own_hosts):
            return await PlainTextResponse(_WRONG_HOST, 400)(scope, receive, send_safely)
        if cors and request.method == "OPTIONS":
            return await Response(status_code=204)(scope, receive, send_safely)
        receive = _capped(receive, request.headers, _room(request, web, operator))
        try:
            await self.app(scope, receive, send_safely)
        except ClientDisconnect:
            pass
        except Exception as error:
            response = self.apology(request, error)
            if not started:
                await response(scope, receive, send_safely)


def is_ours(host_header: str, names: tuple[str, ...]) -> bool:
    """DNS rebinding needs a name that another party controls, so bare addresses are let in."""
    if any(character in host_header for character in "@/\\?#"):
        return False
    host = host_of(f"//{host_header}")
    try:
        ip_address(host)
    except ValueError:
        return host == "localhost" or host in names
    return True


def _room(request: Request, web: WebSettings, operator: bool) -> int:
    """The most bytes that the request's body may have."""
    if not operator:
        return web.max_text_characters * _BYTES_A_CHARACTER + 1000
    multipart = request.headers.get("content-type", "").startswith("multipart/form-data")
    streamed = multipart and _TAKES_FILES.fullmatch(request.scope["path"])
    return web.max_upload_mb * MEGABYTE if streamed else web.max_upload_bytes


def _capped(receive: Receive, headers: Headers, room: int) -> Receive:
    """Refuse a body by its declared length before reading it, and by its real one while reading."""
    declared = int(headers.get("content-length", 0))
    received = 0

    async def receive_capped() -> Message:
        nonlocal received
        if max(declared, received) <= room:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= room:
                return message
        size = f"{room // MEGABYTE:,} MB" if room % MEGABYTE == 0 else f"{room:,} bytes"
        raise HTTPException(413, f"That is more than {size}. Send a smaller part of it.")

    return receive_capped
