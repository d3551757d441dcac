"""The operator's review of what was drawn from the pages: concepts, and passages to judge."""

from fastapi import APIRouter, Request, Response

from readladder.app.commands.correcting import AnyCorrection, Correct, MergeConcept, StrikeConcept
from readladder.app.starting import submit
from readladder.core.errors import BadInput
from readladder.core.scale import STEPS
from readladder.ranker.answers.find_level import passages_at
from readladder.ranker.graph.concept_graph import Sort
from readladder.webui.pages.forms import form_page, to_job
from readladder.webui.parameters import Offset
from readladder.webui.problems import lead_back
from readladder.webui.render.addresses import Links
from readladder.webui.security.access import OperatorForm, text_of
from readladder.webui.site import ThisSite

router = APIRouter(prefix="/d/{domain}/manage")

_ROWS = 900  # A form may have 1,000 fields.


@router.get("/review")
def concepts(
    request: Request,
    site: ThisSite,
    domain: str,
    q: str = "",
    sort: Sort = "name",
    offset: Offset = 0,
) -> Response:
    build = site.home.build(domain)
    total, rows = build.graph.summaries(q, sort, offset=offset, limit=_ROWS)
    return form_page(
        request, "review", domain, rows=rows, total=total, query=q, sort=sort, offset=offset,
        size=_ROWS, language=build.manifest.language,
    )  # fmt: skip


@router.post("/review")
def review(request: Request, site: ThisSite, domain: str, form: OperatorForm) -> Response:
    lead_back(request, Links(domain).to("manage", "review"))
    ticked = [each for each in form.getlist("concept") if isinstance(each, str)]
    orders: list[AnyCorrection] = [*map(StrikeConcept, ticked)]
    if text_of(form, "action") == "merge" and ticked:
        graph = site.home.build(domain).graph
        most_used = max(ticked, key=lambda name: graph.page_counts[graph.number(name)])
        into = graph.name(graph.number(text_of(form, "into") or most_used))
        orders = [MergeConcept(name, into=into) for name in ticked if name != into]
    if not orders:
        raise BadInput("Too little was ticked: tick a concept to strike, or two to merge.")
    return to_job(submit(site.jobs, Correct(domain, tuple(orders))))


@router.get("/passages")
def passages(request: Request, site: ThisSite, domain: str) -> Response:
    build = site.home.build(domain)
    pools = {step: found for step in STEPS if (found := passages_at(build, step))}
    return form_page(request, "passages", domain, pools=pools, language=build.manifest.language)
