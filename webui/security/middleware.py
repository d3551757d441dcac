"""What every request passes first: the Host check, the size limit and the safety headers."""

import logging
import traceback
from collections.abc import Callable
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from readladder.core.hosts import host_of

log = logging.getLogger("readladder.web")

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_WRONG_HOST = "This server does not answer to that name. The operator can add it to web.host_names."


class SafetyMiddleware:
    """ASGI middleware. `room` gives the bytes that a request may carry."""

    def __init__(
        self,
        app: ASGIApp,
        names: tuple[str, ...],
        room: Callable[[Request], int],
        apology: Callable[[Request], Response],
    ) -> None:
        self.app, self.names, self.room, self.apology = app, names, room, apology

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started = False

        async def send_safely(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = MutableHeaders(scope=message)
                headers.update(SAFETY_HEADERS)
                headers.setdefault("Cache-Control", "private, no-cache")
            await send(message)

        request = Request(scope)
        if not is_ours(request.headers.get("host", ""), self.names):
            return await PlainTextResponse(_WRONG_HOST, 400)(scope, receive, send_safely)
        if request.method not in ("GET", "HEAD"):
            receive = _capped(receive, request.headers, self.room(request))
        try:
            await self.app(scope, receive, send_safely)
        except Exception as error:
            # Where it happened, but not its message, which may quote a reader's words.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("A request failed with %s:\n%s", type(error).__name__, frames)
            if not started:
                await self.apology(request)(scope, receive, send_safely)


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


def _capped(receive: Receive, headers: Headers, room: int) -> Receive:
    """Refuse a body by its declared length before reading it, and by its real one while reading."""
    declared = int(headers.get("content-length", 0))
    received = 0

    async def receive_capped() -> Message:
        nonlocal received
        if declared <= room:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= room:
                return message
        raise HTTPException(413, f"That is more than {room:,} bytes. Send a smaller part of it.")

    return receive_capped
