"""Serving a data folder: the operator's token, the socket, and the app on it."""

import os
import re
import secrets
import socket

import uvicorn
from fastapi import FastAPI

from readladder.app.domain.home import Home
from readladder.app.jobs.queue import Jobs
from readladder.core.errors import BadInput
from readladder.core.files import write_atomically
from readladder.webui.app import create_app
from readladder.webui.site import Site

_TOKEN = re.compile(r"[\w.~-]{16,}", re.ASCII)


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


def web_app(home: Home) -> FastAPI:
    return create_app(Site(home, Jobs(home), operator_token(home)))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        cause = os.strerror(code) if code and code > 0 else "no such host"
        raise BadInput(
            f"Can't listen on {host}, port {port} ({cause}): give another --port or --host."
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until Ctrl-C. There is no access log: it would hold readers' queries and the token."""
    config = uvicorn.Config(
        app, access_log=False, log_level="warning", server_header=False, ws="none",
        lifespan="off", timeout_graceful_shutdown=5,
    )  # fmt: skip
    uvicorn.Server(config).run([listener])
