"""A job's page: its plan, its progress, its report, and the ways to go on from there."""

from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from readladder.app import starting
from readladder.app.builds.meaning import meaning_problem
from readladder.app.command import Command
from readladder.app.commands.adding import Add, Refresh
from readladder.app.commands.concepts import EditConcepts, SetPrerequisites
from readladder.app.commands.correcting import Correct, HidePage, PinConcept, PinPage, PinSource
from readladder.app.commands.retiring import Restore, Retire
from readladder.app.commands.seeding import Seed
from readladder.app.commands.transfer import Export
from readladder.app.copies import still_shown
from readladder.app.jobs.job import Job
from readladder.core.errors import BadInput, NotFound, ReadladderError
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
    links, asked = Links(job.domain), site.jobs.request(job_id)
    command = asked.command
    seeding = command if isinstance(command, Seed) else None
    budget = (
        seeding.plan.budget if seeding else command.budget if isinstance(command, Add) else None
    )
    return render(
        request, "job", job=job, links=links, level=seeding and seeding.level, command=command,
        excluded=asked.excluded, edits_concepts=isinstance(command, EditConcepts),
        budget=budget or site.settings.crawl.budget, exists=job.domain in site.home.names(),
        came_from=_came_from(links, command), **_now(site, job, command),
    )  # fmt: skip


@router.post("/{job_id}/start")
def start(site: ThisSite, job_id: str, form: OperatorForm) -> Response:
    if "prune" in form and not site.jobs.get(job_id).held:
        raise BadInput("This job holds nothing back now: open its page again.")
    return to_job(starting.start(site.jobs, job_id, "prune" in form, number(form, "budget")))


@router.post("/{job_id}/cancel")
def cancel(site: ThisSite, job_id: str, form: OperatorForm) -> Response:
    return to_job(site.jobs.cancel(job_id))


@router.post("/{job_id}/discard")
def discard(site: ThisSite, job_id: str, form: OperatorForm) -> Response:
    starting.discard(site.jobs, site.jobs.get(job_id))
    return RedirectResponse(address("jobs"), 303)


@router.get("/{job_id}/export")
def download(site: ThisSite, job_id: str) -> Response:
    job, export = site.jobs.get(job_id), site.jobs.request(job_id).command
    if job.state != "done" or not isinstance(export, Export) or not (file := export.file).exists():
        raise NotFound("This job has no file to download: export the domain under Manage.")
    return FileResponse(file, media_type="application/gzip", filename=f"{job.domain}.readladder")


def _came_from(links: Links, command: Command[Any] | None) -> tuple[str, str] | None:
    """The name and the address of the page that has the button for this command."""
    match command:
        case Refresh() | Retire() | Correct(corrections=[PinSource()]):
            return "sources", links.to("manage", "sources")
        case Restore():
            return "retired pages", links.to("manage", "retired")
        case EditConcepts():
            return "concepts", links.to("manage", "concepts")
        case Correct(corrections=[PinPage(key, undo=False)]):  # Undone, its page may be gone.
            return "page", links.page(key)
        case Correct(corrections=[PinConcept(name, undo=False)]) | SetPrerequisites(concept=name):
            return "concept", links.concept(name)
    return None


def _now(site: Site, job: Job, command: Command[Any] | None) -> dict[str, Any]:
    """How the job's domain stands today."""
    now: dict[str, Any] = dict.fromkeys(["spread", "unfilled", "still_shown"], ())
    now |= {"searchable": 0, "meaning_problem": None}
    try:
        build = site.home.build(job.domain)
        match command:
            case Correct(corrections=[HidePage(name, undo=False)]):
                now["still_shown"] = still_shown(site.home, job.domain, [name])
    except ReadladderError:
        return now
    now["searchable"] = build.manifest.pages
    if job.state == "done" and job.kind not in ("change", "export"):
        now["spread"] = build.histogram()
        now["meaning_problem"] = meaning_problem(build, site.home)
    if job.state == "done" and isinstance(command, Seed) and command.level:
        asked = {each.name for each in command.plan.concepts}
        now["unfilled"] = [x.concept for x in gaps(build, command.level) if x.concept in asked]
    return now
