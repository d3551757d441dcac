"""The ladder of concepts, and each concept's own page."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response

from readladder.core.scale import EASIEST, HARDEST, STEPS
from readladder.ranker.answers.concept_detail import concept_detail
from readladder.ranker.answers.definitions import definition_near
from readladder.ranker.answers.showcase import showcase
from readladder.ranker.graph.concept_graph import Sort
from readladder.ranker.results import ConceptSummary
from readladder.text.spreadsheet import csv_lines
from readladder.webui.pages.reader_state import ReaderState
from readladder.webui.parameters import Step
from readladder.webui.render.neighbourhood import narrow_picture, wide_picture
from readladder.webui.render.templating import render
from readladder.webui.site import ThisSite

router = APIRouter(prefix="/d/{domain}")


ROWS_A_PAGE = 100
_ON_A_RUNG = 16


@router.get("/concepts")
def ladder(
    request: Request,
    site: ThisSite,
    domain: str,
    q: str = "",
    step: Step = None,
    sort: Sort | None = None,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """The whole ladder at a glance or, once anything is asked of it, a list."""
    build = site.home.build(domain)
    rungs = listing = None
    if q.strip() or step or sort:
        listing = build.graph.summaries(
            q, sort or "easiest", step or EASIEST, step or HARDEST, offset, ROWS_A_PAGE, unmet=False
        )
    else:
        rungs = {each: showcase(build, each, _ON_A_RUNG) for each in STEPS}
    return render(
        request, "concepts", build=build, rungs=rungs, listing=listing,
        total=int((build.graph.page_counts > 0).sum()),
        counts=build.graph.histogram(), q=q, step=step, sort=sort, offset=offset, size=ROWS_A_PAGE,
    )  # fmt: skip


@router.get("/concepts.csv")
def download(
    site: ThisSite, domain: str, q: str = "", step: Step = None, sort: Sort = "easiest"
) -> Response:
    build = site.home.build(domain)
    listing = build.graph.summaries(q, sort, step or EASIEST, step or HARDEST, unmet=False)
    lines = csv_lines(listing.concepts, ConceptSummary)
    name = quote(f"{build.manifest.domain}-concepts.csv")
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response("".join(lines), headers=disposition, media_type="text/csv")


@router.get("/concept")
def concept(request: Request, site: ThisSite, links: ReaderState, name: str) -> Response:
    build = site.home.build(links.domain)
    detail = concept_detail(build, name, links.level or None)
    pictures = {"wide": wide_picture(detail), "narrow": narrow_picture(detail)}
    leading = definition_near(build, build.graph.number(name), links.level)
    return render(
        request, "concept", build=build, links=links,
        concept=detail, pictures=pictures, leading=leading, given=build.graph.given_names(name),
    )  # fmt: skip
