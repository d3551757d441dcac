"""The jobs that take more than `Jobs.run`: seedings, which are planned first, and hides."""

import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from readladder.app.command import Command
from readladder.app.commands.correcting import Correct
from readladder.app.commands.removing import Remove
from readladder.app.commands.seeding import Seed
from readladder.app.domain.home import Home
from readladder.app.jobs.job import Forecast, Job, Request
from readladder.app.jobs.queue import Jobs
from readladder.core.concept import Concept
from readladder.core.errors import Busy, NotFound
from readladder.core.hosts import host_of
from readladder.crawler.seeding.plan import estimate


def plan_seeding(jobs: Jobs, command: Seed, typed: dict[str, str], like: str = "") -> Job:
    """Keep a seeding as a job. Nothing is fetched until it is started.

    A changed plan of the job `like` may go on in the domain that that job made.
    """
    home, plan = jobs.home, command.plan
    earlier = next((job for job in jobs.all() if job.id == like and job.kind == "seed"), None)
    if not plan.keep_list:
        first = jobs.request(like).command if earlier else None
        maker = first.maker if isinstance(first, Seed) else secrets.token_hex(8)
        check_unused(home, command.domain, maker)
        command = replace(command, maker=maker, lister=secrets.token_hex(8))
    cost = estimate(plan, home.settings, command.language or "en")
    forecast = Forecast(
        len(plan.concepts), [*map(_with_aliases, plan.concepts[:12])],
        [*map(host_of, plan.addresses), *(Path(path).name for path in plan.zims)],
        cost.requests, cost.seconds, cost.unsearched, cost.pictures, cost.picture_seconds,
    )  # fmt: skip
    job = jobs.add(Request(command, typed=typed), command.describe(home), forecast)
    if earlier and (earlier.state == "planned" or _is_empty(home, earlier.domain)):
        with suppress(Busy, NotFound):
            discard(jobs, jobs.get(earlier.id))
    return job


def _with_aliases(concept: Concept) -> str:
    """So that a list which was misread shows it before anything is fetched."""
    return concept.name + f" (also called {', '.join(concept.aliases[:3])})" * bool(concept.aliases)


def start(jobs: Jobs, job_id: str, prune: bool = False, budget: int | None = None) -> Job:
    """Start a job, or go on with one. A new domain's name must still be free."""
    command = jobs.request(job_id).command
    if isinstance(command, Seed) and command.maker and jobs.get(job_id).state == "planned":
        check_unused(jobs.home, command.domain, command.maker)
    return jobs.start(job_id, prune, budget)


def submit(jobs: Jobs, command: Command[Any]) -> Job:
    """Start a change to a domain. Hides and blocks hold at once, and their job only builds."""
    home, name = jobs.home, jobs.home.stored_domain(command.domain).name
    title = command.describe(home)
    if not (isinstance(command, Correct) and command.only_excludes):
        return jobs.run(Request(command), title)
    # An earlier undoing must not outlast this. If it has begun, the job repeats this after it.
    undoing = tuple(replace(each, undo=True) for each in command.excluding)
    waiting = ((job, jobs.request(job.id).command) for job in jobs.running(name))
    overruled = [
        jobs.cancel(job.id)
        for job, other in waiting
        if isinstance(other, Correct) and other.corrections == undoing
    ]
    request = Request(command, excluded=sum(command.exclude(home)))
    try:
        return jobs.run(request, title, wait=bool(overruled))
    except Busy:
        return jobs.add(request, title, state="done")


def discard(jobs: Jobs, job: Job) -> None:
    """Forget a job that isn't running, and an empty domain that it alone is for."""
    if job.busy:
        raise Busy("This job is running: cancel it first.")
    jobs.forget(job)
    if job.domain and _is_empty(jobs.home, job.domain) and not jobs.all(job.domain):
        with suppress(Busy, NotFound):
            Remove(job.domain).run(jobs.home)


def check_unused(home: Home, domain: str, maker: str = "") -> None:
    """The name is free if its domain is empty, or was made by the seeding `maker`."""
    if _is_empty(home, domain):
        return
    if maker and home.place(domain).store.exists():
        with home.store(domain) as store:
            if store.get("job") == maker:
                return
    raise Busy(f"There is already a domain named {domain}: choose another name.")


def _is_empty(home: Home, domain: str) -> bool:
    """Whether there is no such domain, or only what a job that was stopped early left of it."""
    folder = home.place(domain)
    if folder.pointer.exists() or not folder.store.exists():
        return not folder.exists()
    with home.store(domain) as store:
        return not (store.page_count() or store.history.entries())
