"""Forgetting jobs, with what they hold."""

from contextlib import suppress

from readladder.app.jobs.batches import Batch
from readladder.app.jobs.job import Job
from readladder.app.jobs.queue import Jobs
from readladder.app.removal import remove
from readladder.core.errors import Busy, NotFound


def remove_with_jobs(jobs: Jobs, domain: str) -> None:
    """The web app's jobs hold a domain's exports and uploads, so they go with it."""
    if not jobs.home.place(domain).exists():
        remove(jobs.home, domain)  # finishes one that was cut short
        return
    name = jobs.home.domain(domain).name
    jobs.check_idle(name)
    remove(jobs.home, name)
    for job in jobs.all():
        if job.domain == name:
            discard(jobs, job)


def discard(jobs: Jobs, job: Job) -> None:
    """Forget a job that isn't running, its uploads, and an empty domain that it alone is for."""
    if job.busy:
        raise Busy("This job is running: cancel it first.")
    if job.kind in ("add", "import") and (batch := jobs.order(job.id)["batch"]):
        Batch.named(jobs.home, batch).delete()
    jobs.forget(job)
    if jobs.is_empty(job.domain) and all(other.domain != job.domain for other in jobs.all()):
        with suppress(Busy, NotFound):
            remove(jobs.home, job.domain)
