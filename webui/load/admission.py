"""When a request runs: once all of it has come, in its turn, and only if it is still wanted."""

import asyncio
from collections.abc import Callable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from readladder.webui.load.connections import Connection
from readladder.webui.load.lanes import Client, Lane

# Past any of these, a request is large. The pages' own requests stay far below them.
_LARGE = {"limit": 100, "offset": 1000}
_LONG_QUERY = 500  # characters
_LONG_BODY = 10_000  # bytes

_LEASE = 1.0  # seconds, so that a domain whose cluster hangs holds up no other


class Admission:
    """ASGI middleware. Large requests go to `aside` one at a time, and the rest to `app`.

    Answer cards go one at a time too, and only while no other request is waiting.
    """

    def __init__(
        self, app: ASGIApp, aside: ASGIApp, width: int, trusted: Callable[[Request], bool]
    ) -> None:
        self._app, self._aside, self._trusted = app, aside, trusted
        self._ordinary, self._large = Lane(width, _LEASE), Lane(1)
        self._cards = Lane(1, after=self._ordinary)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        connection: Connection = request.state.connection
        if request.method not in ("GET", "HEAD") and self._trusted(request):
            connection.wait_for("server")  # A change needs no turn, and its upload is streamed.
            await self._app(scope, _timed(receive, connection), send)
            return
        try:
            body = await _body(receive, connection)
        except HTTPException:  # too long, which the app says in its own way
            await self._app(scope, receive, send)
        else:
            if body is not None:
                await self._in_turn(request, body, receive, send)

    async def _in_turn(self, request: Request, body: bytes, receive: Receive, send: Send) -> None:
        connection: Connection = request.state.connection
        connection.wait_for("turn")
        connection.hold(len(body))
        large = _is_large(request, body)
        lane, app = (self._large, self._aside) if large else (self._ordinary, self._app)
        if not large and request.scope["path"].endswith("/answer"):
            lane = self._cards
        address = request.client.host if request.client else ""
        turn = lane.join(Client(address, request.headers.get("user-agent", "")))
        # After the body, only a disconnection can come.
        gone: asyncio.Future[Any] = asyncio.ensure_future(receive())
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            message: Message = unread.pop() if unread else await asyncio.shield(gone)
            return message

        async def reply(message: Message) -> None:
            lane.leave(turn)  # A client that reads slowly holds up nobody.
            await send(message)

        try:
            await asyncio.wait([turn.begun, gone], return_when=asyncio.FIRST_COMPLETED)
            if not gone.done():
                connection.wait_for("server")
                await app(request.scope, replay, reply)
        finally:
            lane.leave(turn)
            gone.cancel()


def _is_large(request: Request, body: bytes) -> bool:
    asked = request.query_params
    return (
        len(body) > _LONG_BODY
        or len(asked.get("q", "")) > _LONG_QUERY
        or request.scope["path"].endswith(".csv")
        or any(_is_over(asked.get(name) or "0", most) for name, most in _LARGE.items())
    )


def _is_over(number: str, most: int) -> bool:
    try:
        return float(number) > most
    except ValueError:
        return False


async def _body(receive: Receive, connection: Connection) -> bytes | None:
    """The whole body, or None if the client went away."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message["body"]
        connection.hold(len(message["body"]))
        if not message.get("more_body"):
            return bytes(body)
    return None


def _timed(receive: Receive, connection: Connection) -> Receive:
    async def receive_in_time() -> Message:
        connection.wait_for("client")
        message = await receive()
        connection.wait_for("server")
        return message

    return receive_in_time
