"""The routes, put together. `server.py` adds the checks that every request passes first."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from readladder.webui.api import changes, questions
from readladder.webui.pages import (
    browser,
    class_code,
    concepts,
    domains,
    health,
    jobs,
    levels,
    list_editing,
    lists,
    reading,
    search,
    sessions,
)
from readladder.webui.problems import handle_problems

# Windows takes these from its registry, which may call a script plain text. No browser runs that.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app() -> FastAPI:
    """The app, which needs a Site as `state.site`."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(
        title="readladder",
        summary="Search one subject at a reading level.",
        version=version("readladder"),
        docs_url=None,  # Both stock viewers load their scripts from other hosts.
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    # The operator's come first: some have a fixed word where a reader's route takes any.
    for_operator = (domains, jobs, list_editing)
    for_readers = (search, reading, concepts, levels, lists, browser, class_code)
    for part in (*for_operator, *for_readers, sessions, health):
        app.include_router(part.router, include_in_schema=False)
    app.include_router(questions.router, prefix="/api")
    app.include_router(changes.router, prefix="/api")
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    handle_problems(app)
    app.add_middleware(_lenient)
    return app


def _lenient(app: ASGIApp) -> ASGIApp:
    """Take a blank parameter, as in `?level=&q=x`, for one left out, and answer HEAD as GET."""

    async def call(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            pairs = [pair for pair in scope["query_string"].split(b"&") if pair.partition(b"=")[2]]
            method = "GET" if scope["method"] == "HEAD" else scope["method"]
            scope = {**scope, "query_string": b"&".join(pairs), "method": method}
        await app(scope, receive, send)

    return call
