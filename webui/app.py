"""The web app, put together."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from readladder.webui.api import changes, questions
from readladder.webui.pages import (
    browser,
    concepts,
    domains,
    jobs,
    levels,
    reading,
    search,
    sessions,
)
from readladder.webui.problems import apology, handle_problems
from readladder.webui.security.access import has_bearer, is_signed_in
from readladder.webui.security.middleware import SafetyMiddleware
from readladder.webui.site import Site

_BYTES_A_CHARACTER = 12  # at worst, in a form or in JSON


def create_app(site: Site) -> FastAPI:
    app = FastAPI(
        title="readladder",
        summary="Search one subject at a reading level.",
        version=version("readladder"),
        docs_url=None,  # Both stock viewers load their scripts from other hosts.
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.site = site
    for part in (search, reading, concepts, levels, browser, sessions, domains, jobs):
        app.include_router(part.router, include_in_schema=False)
    app.include_router(questions.router, prefix="/api")
    app.include_router(changes.router, prefix="/api")
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    handle_problems(app)

    def room(request: Request) -> int:
        if is_signed_in(request) or has_bearer(request):
            return site.settings.web.max_upload_bytes
        return site.settings.web.max_text_characters * _BYTES_A_CHARACTER + 1000

    app.add_middleware(_lenient)
    app.add_middleware(
        SafetyMiddleware, names=site.settings.web.own_hosts, room=room, apology=apology
    )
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
