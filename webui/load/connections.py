"""Bounds on connections: their number, the memory they hold, and how long a client may take."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

PATIENCE = 20.0  # seconds for a client to send a request, or to read a reply
_SLOWEST = 10_000  # For each this many bytes, it has one second more.
_MOST_HELD = 64_000_000  # bytes of unfinished requests and unread replies


class Connection(H11Protocol):
    """uvicorn's protocol, which also knows whom it waits for. Requests find it in their state."""

    def __init__(self, pool: "Connections", app_state: dict[str, Any], **options: Any) -> None:
        super().__init__(app_state=app_state | {"connection": self}, **options)
        self._pool = pool
        self.wait_for("client")

    def wait_for(self, party: Literal["client", "turn", "server"], size: int = 0) -> None:
        """Start the clock again. `size` is of what the client has been sent."""
        self.waits_for, self.since = party, time.monotonic()
        self._earned, self.body_size = size / _SLOWEST, 0

    def hold(self, size: int) -> None:
        """Account for a piece of a request's body."""
        self._earned += size / _SLOWEST
        self.body_size += size

    @property
    def held(self) -> int:
        return self.body_size + self.wire.get_write_buffer_size()

    @property
    def overdue(self) -> bool:
        waited = time.monotonic() - self.since
        return self.waits_for == "client" and waited > PATIENCE + self._earned

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.wire = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        super().connection_made(self.wire)
        self._pool.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._pool.open.discard(self)
        super().connection_lost(exc)


@dataclass(frozen=True)
class Connections:
    """Newcomers aren't refused, or idle connections could keep everyone out: others make room."""

    most: int
    open: set[Connection] = field(default_factory=set)

    def admit(self, newcomer: Connection) -> None:
        self.open.add(newcomer)
        if len(self.open) <= self.most:
            return
        # The largest group of like connections pays: idle ones never push out a request that
        # waits for its turn, nor one address another. Dropping several makes this search rare.
        groups = defaultdict(list)
        for each in self._spare():
            groups[each.address, each.waits_for, each.held > 0].append(each)
        largest = max(groups.values(), key=len)
        largest.sort(key=lambda each: each.since)
        for each in largest[: 1 + len(largest) // 8]:
            self._drop(each)

    def sweep(self) -> None:
        """Drop those that are overdue, and the largest while too much memory is held."""
        held = 0
        for each in sorted(self._spare(), key=lambda each: each.held):
            size = each.held
            if each.overdue or (held > 0 and held + size > _MOST_HELD):
                self._drop(each)
            else:
                held += size

    def drop_waiting(self) -> None:
        for each in self._spare():
            self._drop(each)

    def _spare(self) -> list[Connection]:
        return [each for each in self.open if each.waits_for != "server"]

    def _drop(self, connection: Connection) -> None:
        self.open.discard(connection)
        connection.wire.abort()


def timing_replies(app: ASGIApp) -> ASGIApp:
    """From when a reply is sent, its connection waits for the client again."""

    async def call(scope: Scope, receive: Receive, send: Send) -> None:
        connection: Connection = scope["state"]["connection"]

        async def send_timed(message: Message) -> None:
            connection.wait_for("client", len(message.get("body", b"")))
            await send(message)

        await app(scope, receive, send_timed)

    return call
