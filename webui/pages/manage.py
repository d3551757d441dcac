"""A domain's overview for its operator: corrections, rebuilding, export and deleting it."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from readladder.app.builds.meaning import meaning_problem
from readladder.app.corrections import block_effect, in_force
from readladder.app.domain.folder import name_from
from readladder.app.jobs import discarding, planning, upkeep
from readladder.app.jobs.job import WAITING, Job
from readladder.app.jobs.orders import NewChange
from readladder.app.jobs.queue import Jobs
from readladder.core.errors import BadInput, ReadladderError
from readladder.webui.pages.forms import form_page, number, to_job, validated
from readladder.webui.problems import lead_back
from readladder.webui.render.addresses import Links, address
from readladder.webui.security.access import OperatorForm, text_of
from readladder.webui.site import ThisSite

router = APIRouter(prefix="/d/{domain}")


@router.get("/manage")
def manage(request: Request, site: ThisSite, domain: str) -> Response:
    """Needs no build, so that a domain without a sound one can be rebuilt or deleted."""
    try:
        build = site.home.build(domain)
        manifest, wrong, unmeant = build.manifest, None, meaning_problem(build, site.settings)
    except ReadladderError as error:
        manifest, wrong, unmeant = None, str(error), None
    jobs = [job for job in site.jobs.all() if job.domain == domain.lower()]
    since = [job for job in jobs if manifest and job.created >= manifest.built]
    return form_page(
        request, "manage", domain, manifest=manifest, wrong=wrong, meaning_problem=unmeant,
        corrections=list(in_force(site.home, domain)), jobs=jobs,
        stopped=[job for job in since if _left_unpublished(site.jobs, job)],
    )  # fmt: skip


@router.post("/change")
def change(request: Request, site: ThisSite, domain: str, form: OperatorForm) -> Response:
    action, subject, links = text_of(form, "action"), text_of(form, "subject"), Links(domain)
    came_from = {"pin_page": links.page(subject), "pin_concept": links.concept(subject)}
    overview = links.to("manage")
    lead_back(request, overview if "undo" in form else came_from.get(action, overview))
    asked = validated(
        NewChange, action=action, subject=subject, level=number(form, "level"), undo="undo" in form
    )
    if asked.action != "block" or asked.undo or "confirmed" in form:
        return to_job(planning.start_change(site.jobs, domain, asked))
    try:
        effect, error = block_effect(site.home, domain, subject), None
    except BadInput as mistake:
        effect, error = None, mistake
    return form_page(request, "block", domain, error, effect=effect, typed={"subject": subject})


@router.post("/export")
def export(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    return to_job(upkeep.start_export(site.jobs, domain))


@router.post("/delete")
def delete(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    if name_from(text_of(form, "confirm")) != domain.lower():
        raise BadInput(f"Nothing was deleted. To confirm, type the domain's name: {domain}.")
    discarding.remove_with_jobs(site.jobs, domain)
    return RedirectResponse(address("domains"), 303)


def _left_unpublished(jobs: Jobs, job: Job) -> bool:
    """Whether it may have changed the store and not what readers see. Hides and blocks can't."""
    stopped = job.state in ("cancelled", "interrupted") and job.kind != "export"
    return stopped and job.stage != WAITING and "took" not in jobs.order(job.id)
