"""Finding a reader's level and a text's, and the glossary at a level."""

import random
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from readladder.core.errors import BadInput
from readladder.ranker.answers.definitions import glossary
from readladder.ranker.answers.find_level import DRAWS, MOST_ANSWERS, ROUNDS, place
from readladder.ranker.results import GlossaryRow
from readladder.text.spreadsheet import csv_lines
from readladder.webui.pages.reader_state import ReaderState, remember
from readladder.webui.parameters import Answers, Draw
from readladder.webui.rating import rated
from readladder.webui.render.templating import render
from readladder.webui.security.access import Form, text_of
from readladder.webui.site import ThisSite

router = APIRouter(prefix="/d/{domain}")


@router.get("/level")
def find_my_level(
    request: Request, site: ThisSite, domain: str, answers: Answers, draw: Draw = None
) -> Response:
    build = site.home.build(domain)
    if draw is None:
        draw = 0 if answers else random.randrange(DRAWS)
    placement = place(build, answers, draw)
    response = render(
        request, "find_level", build=build, placement=placement, answers=answers, rounds=ROUNDS,
        draw=draw, may_skip=answers.count("skip") < MOST_ANSWERS - ROUNDS,
    )  # fmt: skip
    if placement.level and not placement.passage:
        remember(response, placement.level)
    return response


@router.get("/rate")
def rating_form(request: Request, site: ThisSite, domain: str) -> Response:
    return render(request, "rate", build=site.home.build(domain), text="", rating=None, wrong="")


@router.post("/rate")
async def rating(request: Request, site: ThisSite, domain: str, form: Form) -> Response:
    build = await run_in_threadpool(site.home.build, domain)
    text = text_of(form, "text").replace("\r\n", "\n")
    try:
        found = await rated(site, domain, text)
    except BadInput as error:
        return render(
            request, "rate", 400, build, text=text, rating=None, wrong=error.problem.cause
        )
    return render(request, "rate", build=build, text=text, rating=found, wrong="")


@router.get("/glossary")
def glossary_page(request: Request, site: ThisSite, links: ReaderState) -> Response:
    build = site.home.build(links.domain)
    entries = glossary(build, links.level or None)
    return render(request, "glossary", build=build, links=links, entries=entries)


@router.get("/glossary.csv")
def download_glossary(site: ThisSite, links: ReaderState) -> Response:
    build = site.home.build(links.domain)
    lines = csv_lines(map(GlossaryRow.of, glossary(build, links.level or None)), GlossaryRow)
    name = quote(f"{build.manifest.domain}-glossary.csv")
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response("".join(lines), headers=disposition, media_type="text/csv")
