"""Serving a data folder: the operator's token, the socket, and the app on it."""

import asyncio
import errno
import re
import secrets
import socket
import sys
from functools import partial
from typing import Any

import uvicorn

from readladder.app.domain.home import Home
from readladder.core.errors import BadInput
from readladder.core.files import write_atomically
from readladder.core.resources import open_file_limit
from readladder.core.workers import Workers
from readladder.webui.api import questions
from readladder.webui.app import create_app
from readladder.webui.load.admission import Admission
from readladder.webui.load.aside import aside
from readladder.webui.load.connections import PATIENCE, Connection, Connections, timing_replies
from readladder.webui.pages.class_code import Gate
from readladder.webui.problems import apology
from readladder.webui.security.access import is_operator
from readladder.webui.security.embedding import Embedding, origins_of
from readladder.webui.security.middleware import SafetyMiddleware
from readladder.webui.site import Site

_TOKEN = re.compile(r"[\w.~-]{16,}", re.ASCII)
_BACKLOG = 1024  # connections that the operating system keeps waiting
_WHY_NOT = {  # Windows has numbers of its own for sockets, and `os.strerror` no words for them.
    errno.EADDRINUSE: "the port is already in use",
    errno.EACCES: "the port is reserved",
    10013: "the port is reserved",
}


def operator_token(home: Home) -> str | None:
    """The token in the settings, or the data folder's own. A read-only server has none."""
    web = home.settings.web
    if web.read_only:
        return None
    if web.token:
        if not _TOKEN.fullmatch(web.token):
            raise BadInput("web.token is too easy or odd: use 16 or more letters, digits, - or _.")
        return web.token
    file = home.folder / ".operator-token"
    if file.exists() and _TOKEN.fullmatch(kept := file.read_text("ascii", "replace").strip()):
        return kept
    home.folder.mkdir(parents=True, exist_ok=True)
    write_atomically(file, token := secrets.token_urlsafe(24), 0o600)
    return token


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        cause = _WHY_NOT.get(getattr(error, "errno", 0), "this machine has no such address")
        raise BadInput(
            f"Can't listen on {host}, port {port} ({cause}): give another --port or --host."
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # The kernel holds a connection until it has sent something.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, int(PATIENCE))
    return listener


class Server(uvicorn.Server):
    """`run([listener])` serves until Ctrl-C."""

    def __init__(self, home: Home) -> None:
        web, site = home.settings.web, Site.of(home, operator_token(home))
        embedding = Embedding(origins_of(web.embed_origins), questions.router.routes)
        self._worker = Workers(1, web.max_request_seconds)
        self._connections = Connections(min(web.max_connections, open_file_limit() // 4))
        # Each newcomer takes a file before another connection can be dropped to make room.
        accepted_at_once = max(1, open_file_limit() // 32)
        # Threads share one core, so more of them help only while they wait for a cluster.
        width = 8 if home.settings.index.backend == "opensearch" else 2
        app = create_app()
        app.state.site = site
        app.add_middleware(
            Admission, aside=aside(site, self._worker), width=width, trusted=is_operator
        )
        app.add_middleware(Gate)
        app.add_middleware(SafetyMiddleware, embedding=embedding, apology=apology)
        protocol: Any = partial(Connection, self._connections)
        # There is no access log: it would hold readers' queries and the token.
        config = uvicorn.Config(
            timing_replies(app), http=protocol, ws="none", lifespan="off",
            backlog=accepted_at_once, access_log=False, log_config=None, log_level="warning",
            server_header=False, timeout_graceful_shutdown=5,
        )  # fmt: skip
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' usual loop stops listening for good when a client resets as it connects.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            listener.listen(_BACKLOG)  # asyncio has one number for both.

    async def on_tick(self, counter: int) -> bool:
        self._connections.sweep()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._connections.drop_waiting()
        try:
            await super().shutdown(sockets)
        finally:
            await asyncio.to_thread(self._worker.shutdown, cancel_futures=True)
