"""Answering large requests in a process of lower priority.

In a thread, a search for ten thousand hits would take the GIL from every other reader.
"""

import asyncio
import gc
import sys
from concurrent.futures import Executor
from functools import cache
from pathlib import Path

from fastapi import FastAPI
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from readladder.app.domain.home import Home
from readladder.core.errors import Unavailable, WorkerDied
from readladder.core.settings import Settings
from readladder.webui.app import create_app
from readladder.webui.load.logs import limit_logging
from readladder.webui.site import Site

_PLAIN_DATA = (
    "type", "asgi", "http_version", "scheme", "server", "client", "method", "root_path", "path",
    "raw_path", "query_string", "headers",
)  # fmt: skip


def aside(site: Site, executor: Executor) -> ASGIApp:
    """An app that passes each request, whose body must come in one piece, to the executor."""

    async def call(scope: Scope, receive: Receive, send: Send) -> None:
        place = site.home.folder, site.settings, site.token
        request = {key: scope[key] for key in _PLAIN_DATA}, await receive()
        try:
            reply = await asyncio.wrap_future(executor.submit(_answer, *place, *request))
        except WorkerDied:
            raise Unavailable(
                "A large request ran out of memory, or past web.max_request_seconds: "
                "ask for less at a time, or raise that setting."
            ) from None
        for message in reply:
            await send(message)

    return call


def _answer(
    folder: Path, settings: Settings, token: str | None, scope: Scope, body: Message
) -> list[Message]:
    """Runs in the worker, which keeps no build open afterwards: Windows couldn't remove it."""
    reply: list[Message] = []

    async def exchange() -> None:
        inbox: asyncio.Queue[Message] = asyncio.Queue()
        inbox.put_nowait(body)

        async def send(message: Message) -> None:
            reply.append(message)

        await app(scope, inbox.get, send)

    app = _app()
    app.state.site = Site.of(Home(folder, settings), token)
    try:
        asyncio.run(exchange())
    finally:
        del app.state.site
        if sys.platform == "win32":
            gc.collect()
    return reply


@cache
def _app() -> FastAPI:
    limit_logging()
    return create_app()
