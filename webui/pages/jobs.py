"""A job's page: its plan, its progress and its report."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from readladder.core.errors import ReadladderError
from readladder.webui.render.addresses import address
from readladder.webui.render.templating import render
from readladder.webui.security.access import OperatorForm, operator_only
from readladder.webui.site import ThisSite

router = APIRouter(prefix="/jobs", dependencies=[Depends(operator_only)])


@router.get("")
def job_list(request: Request, site: ThisSite) -> Response:
    return render(request, "jobs", jobs=site.jobs.all())


@router.get("/{job_id}")
def job_page(request: Request, site: ThisSite, job_id: str) -> Response:
    job = site.jobs.get(job_id)
    try:
        searchable = len(site.home.build(job.domain).catalog)
    except ReadladderError:
        searchable = 0
    return render(request, "job", job=job, searchable=searchable)


@router.post("/{job_id}/start")
def start(site: ThisSite, job_id: str, form: OperatorForm) -> Response:
    return RedirectResponse(address("jobs", site.jobs.start(job_id).id), 303)


@router.post("/{job_id}/cancel")
def cancel(site: ThisSite, job_id: str, form: OperatorForm) -> Response:
    return RedirectResponse(address("jobs", site.jobs.cancel(job_id).id), 303)
