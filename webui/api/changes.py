"""The operator's part of the API. Whatever builds is a job: the reply says how to follow it."""

from fastapi import APIRouter, Depends

from readladder.app import starting
from readladder.app.commands.removing import Remove
from readladder.app.commands.retiring import Retire
from readladder.app.commands.settings import Retitle, SetClassCode
from readladder.app.corrections import BlockEffect, Correction, block_effect, in_force
from readladder.app.jobs.job import Job, Request
from readladder.webui.api.bodies import NewChange, NewCode, NewDomain, NewPages, NewTitle
from readladder.webui.api.replies import PROBLEMS, Offer
from readladder.webui.security.access import bearer_only
from readladder.webui.site import ThisSite

router = APIRouter(dependencies=[Depends(bearer_only)], responses=PROBLEMS, tags=["Operator"])


@router.get("/offer")
def describe_offer(site: ThisSite) -> Offer:
    """The starter lists, the usual wikis and the defaults for a new domain."""
    return Offer.of(site.home)


@router.post("/domains", status_code=202)
def seed_domain(site: ThisSite, new: NewDomain) -> Job:
    """Make a domain from a concept list."""
    job = starting.plan_seeding(site.jobs, new.command(site.home), new.typed())
    return site.jobs.start(job.id) if new.start else job


@router.delete("/domains/{domain}", status_code=204)
def delete_domain(site: ThisSite, domain: str) -> None:
    """Remove a domain and all of its pages, for good."""
    Remove(domain).run(site.home)


@router.put("/domains/{domain}/title")
def set_title(site: ThisSite, domain: str, new: NewTitle) -> NewTitle:
    """Change what readers see the domain called. Its name and its addresses stay."""
    return NewTitle(title=Retitle(domain, new.title).run(site.home))


@router.get("/domains/{domain}/class-code")
def read_class_code(site: ThisSite, domain: str) -> NewCode:
    """The code that the domain is closed behind."""
    code = site.home.operator_state(site.home.domain(domain)).class_code
    return NewCode(code=code.text if code else None)


@router.put("/domains/{domain}/class-code")
def set_class_code(site: ThisSite, domain: str, new: NewCode) -> NewCode:
    """Close the domain behind a new code, which ends all earlier access; or open it."""
    return NewCode(code=SetClassCode(domain, new.code).run(site.home))


@router.post("/domains/{domain}/documents", status_code=202)
def add_documents(site: ThisSite, domain: str, new: NewPages) -> Job:
    """Add documents and fetch URLs. The domain is made if it is new."""
    return site.jobs.run(Request(new.command(site.home, domain)))


@router.delete("/domains/{domain}/documents/{id:path}", status_code=202)
def delete_document(site: ThisSite, domain: str, id: str) -> Job:
    """Take out the document with this id, key or URL. It can be restored, or added again."""
    return starting.submit(site.jobs, Retire(domain, (id,), documents=True))


@router.get("/domains/{domain}/blocking")
def describe_block(site: ThisSite, domain: str, host: str) -> BlockEffect:
    """What blocking a host would take. Nothing is changed."""
    return block_effect(site.home, domain, host)


@router.get("/domains/{domain}/changes")
def list_corrections(site: ThisSite, domain: str) -> list[Correction]:
    """The pins, hidden pages, blocked hosts, strikes and merges."""
    return list(in_force(site.home, domain))


@router.post("/domains/{domain}/changes", status_code=202)
def change_domain(site: ThisSite, domain: str, new: NewChange) -> Job:
    """Pin a level, hide a page, block a host, strike or merge, undo one of those, or rebuild."""
    return starting.submit(site.jobs, new.command(domain))


@router.get("/jobs")
def list_jobs(site: ThisSite) -> list[Job]:
    """The latest jobs, newest first."""
    return site.jobs.all()


@router.get("/jobs/{job_id}")
def describe_job(site: ThisSite, job_id: str) -> Job:
    """A job's progress and, once a seeding is done, its report."""
    return site.jobs.get(job_id)


@router.post("/jobs/{job_id}/start", status_code=202)
def start_job(site: ThisSite, job_id: str) -> Job:
    """Start a planned job, or resume one that was cancelled, was interrupted or failed."""
    return starting.start(site.jobs, job_id)


@router.post("/jobs/{job_id}/cancel", status_code=202)
def cancel_job(site: ThisSite, job_id: str) -> Job:
    """Stop a job. What it has fetched is kept."""
    return site.jobs.cancel(job_id)
