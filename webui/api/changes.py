"""The operator's part of the API. Whatever builds is a job: the reply says how to follow it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import BaseModel, ConfigDict, Field

from readladder.app.jobs.orders import Action, Change, Correction, Job, Offer, Seeding
from readladder.core.scale import EASIEST, HARDEST
from readladder.webui.api.replies import PROBLEMS
from readladder.webui.security.access import bearer_only
from readladder.webui.site import ThisSite

router = APIRouter(dependencies=[Depends(bearer_only)], responses=PROBLEMS, tags=["Operator"])

Line = Annotated[str, Field(max_length=2000)]


class NewDomain(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    domain: Line
    concepts: str = Field("", min_length=0, description="The text of a concept list.")
    starter: Line = Field("", description="The name of a shipped list, in place of `concepts`.")
    language: Literal["en", "sv"] = "en"
    usual_wikis: bool = Field(False, description="Ask Wikipedia and its sister wikis.")
    wikis: list[Line] = Field([], max_length=20, description="Addresses of api.php.")
    searxng: Line = ""
    contact: Line = ""
    hint: Line = ""
    per_concept: int | None = Field(None, ge=1)
    grow: int = Field(0, ge=0)
    budget: int | None = Field(None, ge=1, lt=10**9)
    start: bool = Field(True, description="False only plans the job, to show its `forecast`.")


class NewChange(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    action: Action
    subject: Line = Field("", description="A page's `key`, a concept or a host.")
    level: float | None = Field(None, ge=EASIEST, le=HARDEST, description="For a pin.")
    undo: bool = False


@router.get("/offer")
def describe_offer(site: ThisSite) -> Offer:
    """The starter lists, the usual wikis and the defaults for a new domain."""
    return site.backend.offer()


@router.post("/domains", status_code=202)
def seed_domain(site: ThisSite, new: NewDomain) -> Job:
    """Make a domain from a concept list."""
    given = new.model_dump(exclude={"wikis", "start"})
    job = site.backend.plan(Seeding(wikis=(*new.wikis,), **given))
    return site.backend.start(job.id) if new.start else job


@router.delete("/domains/{domain}", status_code=204)
def delete_domain(site: ThisSite, domain: str) -> None:
    """Remove a domain and all of its pages, for good."""
    site.backend.remove(domain)


@router.get("/domains/{domain}/changes")
def list_corrections(site: ThisSite, domain: str) -> list[Correction]:
    """The pins, hidden pages and blocked hosts."""
    return site.backend.corrections(domain)


@router.post("/domains/{domain}/changes", status_code=202)
def change_domain(site: ThisSite, domain: str, new: NewChange) -> Job:
    """Pin a level, hide a page, block a host, undo one of those, or rebuild."""
    return site.backend.change(Change(domain, **new.model_dump()))


@router.get("/jobs")
def list_jobs(site: ThisSite) -> list[Job]:
    """The latest jobs, newest first."""
    return site.backend.jobs()


@router.get("/jobs/{job_id}")
def describe_job(site: ThisSite, job_id: str) -> Job:
    """A job's progress and, once a seeding is done, its report."""
    return site.backend.job(job_id)


@router.post("/jobs/{job_id}/start", status_code=202)
def start_job(site: ThisSite, job_id: str) -> Job:
    """Start a planned job, or resume one that was cancelled, was interrupted or failed."""
    return site.backend.start(job_id)


@router.post("/jobs/{job_id}/cancel", status_code=202)
def cancel_job(site: ThisSite, job_id: str) -> Job:
    """Stop a job. What it has fetched is kept."""
    return site.backend.cancel(job_id)
