"""A domain's overview for its operator: corrections, rebuilding, export, its title and deletion."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from readladder.app import starting
from readladder.app.builds.meaning import meaning_problem
from readladder.app.commands.removing import Remove
from readladder.app.commands.settings import Retitle, SetClassCode
from readladder.app.commands.transfer import Export
from readladder.app.corrections import block_effect, in_force
from readladder.app.jobs import job as jobs
from readladder.app.jobs.batches import Batch
from readladder.app.storage.folder import name_from
from readladder.core.errors import BadInput, ReadladderError
from readladder.webui.api.bodies import NewChange
from readladder.webui.pages.forms import form_page, number, to_job, validated
from readladder.webui.problems import lead_back
from readladder.webui.render.addresses import Links, address
from readladder.webui.render.remedies import on_screen
from readladder.webui.security.access import OperatorForm, text_of
from readladder.webui.site import Site, ThisSite

router = APIRouter(prefix="/d/{domain}")


@router.get("/manage")
def manage(request: Request, site: ThisSite, domain: str) -> Response:
    """Needs no build, so that a domain without a sound one can be rebuilt or deleted."""
    try:
        build = site.home.build(domain)
        manifest, wrong, unmeant = build.manifest, None, meaning_problem(build, site.home)
    except ReadladderError as error:
        manifest, wrong, unmeant = None, on_screen(error.problem), None
    own = site.jobs.all(site.home.domain(domain).name)
    state = site.home.operator_state(site.home.domain(domain))
    since = [job for job in own if manifest and job.created >= manifest.built]
    return form_page(
        request, "manage", domain, manifest=manifest, wrong=wrong, meaning_problem=unmeant,
        corrections=in_force(site.home, domain), jobs=own,
        hidden_pictures=sorted(state.hidden_pictures), class_code=state.class_code,
        stopped=[job for job in since if _left_unpublished(site, job)],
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
        return to_job(starting.submit(site.jobs, asked.command(domain)))
    try:
        effect, error = block_effect(site.home, domain, subject), None
    except BadInput as mistake:
        effect, error = None, mistake
    return form_page(request, "block", domain, error, effect=effect, typed={"subject": subject})


@router.post("/export")
def export(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    name, batch = site.home.stored_domain(domain).name, Batch.new(site.home)
    return to_job(site.jobs.run(jobs.Request(Export(name, batch.file(0), True), batch.id)))


@router.post("/title")
def retitle(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    Retitle(domain, text_of(form, "title")).run(site.home)
    return RedirectResponse(Links(domain).to("manage"), 303)


@router.post("/class-code")
def set_class_code(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    SetClassCode(domain, None if "undo" in form else text_of(form, "code")).run(site.home)
    return RedirectResponse(Links(domain).to("manage") + "#class-code", 303)


@router.post("/delete")
def delete(site: ThisSite, domain: str, form: OperatorForm) -> Response:
    if name_from(text_of(form, "confirm")) not in (
        domain.lower(),
        name_from(site.home.title(domain)),
    ):
        raise BadInput(f"Nothing was deleted. To confirm, type the domain's name: {domain}.")
    Remove(domain).run(site.home)
    return RedirectResponse(address("domains"), 303)


def _left_unpublished(site: Site, job: jobs.Job) -> bool:
    """Whether it may have changed the store and not what readers see. Hides and blocks can't."""
    stopped = job.state in ("cancelled", "interrupted") and job.kind != "export"
    return stopped and job.stage != jobs.WAITING and site.jobs.request(job.id).excluded is None
