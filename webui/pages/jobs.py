"""A job's page: its plan, its progress, its report, and the ways to go on from there."""

from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from readladder.app.builds.meaning import meaning_problem
from readladder.app.jobs import discarding
from readladder.app.jobs.job import Job
from readladder.core.errors import BadInput, NotFound, ReadladderError
from readladder.core.page import page_key
from readladder.ranker.answers.gaps import gaps
from readladder.webui.pages.forms import number, to_job
from readladder.webui.render.addresses import Links, address
from readladder.webui.render.templating import render
from readladder.webui.security.access import OperatorForm, operator_only
from readladder.webui.site import Site, ThisSite

router = APIRouter(prefix="/jobs", dependencies=[Depends(operator_only)])


@router.get("")
def job_list(request: Request, site: ThisSite) -> Response:
    return render(request, "jobs", jobs=site.jobs.all())


@router.get("/{job_id}")
def job_page(request: Request, site: ThisSite, job_id: str) -> Response:
    job = site.jobs.get(job_id)
    links = Links(job.domain)
    order = {} if job.busy and job.kind not in ("change", "upkeep") else site.jobs.order(job_id)
    budget = order.get("budget") or order.get("plan", {}).get("budget")
    return render(
        request, "job", job=job, links=links, level=order.get("level"), order=order,
        budget=budget or site.settings.crawl.budget, exists=job.domain in site.home.names(),
        came_from=_came_from(links, order.get("upkeep", order)), **_now(site, job, order),
    )  # fmt: skip


@router.post("/{job_id}/start")
def start(site: ThisSite, job_id: str, form: OperatorForm) -> Response:
    amended: dict[str, object] = {"prune": True} if "prune" in form else {}
    if amended and not site.jobs.get(job_id).held:
        raise BadInput("This job holds nothing back now: open its page again.")
    if budget := number(form, "budget"):
        amended["budget"] = budget
    return to_job(site.jobs.start(job_id, **amended))


@router.post("/{job_id}/cancel")
def cancel(site: ThisSite, job_id: str, form: OperatorForm) -> Response:
    return to_job(site.jobs.cancel(job_id))


@router.post("/{job_id}/discard")
def discard(site: ThisSite, job_id: str, form: OperatorForm) -> Response:
    discarding.discard(site.jobs, site.jobs.get(job_id))
    return RedirectResponse(address("jobs"), 303)


@router.get("/{job_id}/export")
def download(site: ThisSite, job_id: str) -> Response:
    job, file = site.jobs.get(job_id), site.jobs.folder(job_id).export
    if job.state != "done" or not file.exists():
        raise NotFound("This job has no file to download: export the domain under Manage.")
    return FileResponse(file, media_type="application/gzip", filename=f"{job.domain}.readladder")


def _came_from(links: Links, order: dict[str, Any]) -> tuple[str, str] | None:
    """The name and the address of the page that has the button for this order."""
    match order.get("action"):
        case "refresh" | "retire" | "level":
            return "sources", links.to("manage", "sources")
        case "restore":
            return "retired pages", links.to("manage", "retired")
        case "add_concepts" | "remove_concept":
            return "concepts", links.to("manage", "concepts")
        case "pin_page" if not order["undo"]:  # A pin may be undone after its page has gone.
            return "page", links.page(page_key(order["subject"]))
        case "pin_concept" if not order["undo"]:
            return "concept", links.concept(order["subject"])
        case "set_prerequisite" | "remove_prerequisite" | "reset_prerequisite":
            return "concept", links.concept(order["subject"])
    return None


def _now(site: Site, job: Job, order: dict[str, Any]) -> dict[str, Any]:
    """How the job's domain stands today."""
    now: dict[str, Any] = {"searchable": 0, "spread": (), "meaning_problem": None, "unfilled": []}
    try:
        build = site.home.build(job.domain)
    except ReadladderError:
        return now
    now["searchable"] = build.manifest.pages
    if job.state == "done" and job.kind not in ("change", "export"):
        now["spread"] = build.histogram()
        now["meaning_problem"] = meaning_problem(build, site.settings)
    if job.state == "done" and job.kind == "gaps":
        asked = {each["name"] for each in order["plan"]["concepts"]}
        now["unfilled"] = [x.concept for x in gaps(build, order["level"]) if x.concept in asked]
    return now
