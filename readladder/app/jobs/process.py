"""The process that carries out one job. `readladder.app.jobs.queue` starts it."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from contextlib import nullcontext, suppress
from dataclasses import replace

from readladder.app.domain.home import Home
from readladder.app.jobs.batches import Batch
from readladder.app.jobs.job import WAITING, Job
from readladder.app.jobs.queue import Jobs
from readladder.app.storage.writer import is_busy, writing
from readladder.core.errors import NotFound, Problem, ReadladderError
from readladder.core.tasks import Progress
from readladder.core.workers import collect_seldom, give_way
from readladder.crawler.seeding.ending import NothingSeeded

_TICK = 0.25  # seconds between two looks at the progress and for a cancellation


def main() -> None:
    job_id, data, settings = pickle.load(sys.stdin.buffer)
    jobs = Jobs(Home(data, settings))
    with jobs.lock(job_id).acquire(timeout=5):
        before, _ = jobs.saved(job_id)
        ahead = [each.id for each in jobs.running(before.domain) if each.id != before.id]
        stage = WAITING if ahead or is_busy(jobs.home, before.domain) else ""
        job = replace(
            before, state="running", stage=stage, done=0, total=None, error=None, report=None,
            problem=None, changes=None, shortfalls=[],
        )  # fmt: skip
        jobs.save(job)
        print("started", flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # The server has stopped listening.
        give_way(settings.web.job_niceness)
        collect_seldom()
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may have turned it off.
        jobs.save(_watched(jobs, job, ahead, before.state != "planned"))


def _watched(jobs: Jobs, job: Job, ahead: list[str], resumed: bool) -> Job:
    """Do the work while a thread saves its progress and passes a cancellation on as Ctrl-C."""
    latest, ended = job, threading.Event()

    def progress(stage: str, done: int, total: int | None) -> None:
        nonlocal latest
        latest = replace(job, stage=stage, done=done, total=total)

    def watch() -> None:
        saved = job
        while not ended.wait(_TICK):
            # Progress can wait, and Cancel must go on working.
            with suppress(OSError, ReadladderError):
                if jobs.saved(job.id)[1]:
                    _interrupt()
                    return
                if latest != saved:
                    jobs.save(saved := latest)

    watcher = threading.Thread(target=watch)
    try:
        watcher.start()
        _wait_for_turn(jobs, job.domain, ahead)
        progress("", 0, None)
        return carried_out(jobs, latest, progress, resumed)
    except KeyboardInterrupt:
        return replace(latest, state="cancelled")
    except Exception:
        traceback.print_exc()
        return replace(latest, state="failed", error=f"It broke off: see {jobs.log(job.id)}.")
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        ended.set()
        watcher.join()


def carried_out(jobs: Jobs, job: Job, progress: Progress, resumed: bool) -> Job:
    """The job once it is done or has failed, with what came of it."""
    home, request = jobs.home, jobs.request(job.id)
    batch = Batch.named(home, request.batch) if request.batch else None
    assert request.command
    tally, counted = jobs.tally(job), job.kind in ("seed", "gaps", "add", "upkeep")
    try:
        if batch:
            batch.names()  # says so if its files have been cleared away
        try:
            with tally.counting() if counted else nullcontext():
                job = replace(job, **request.command.summary(request.command.run(home, progress)))
            if counted and (resumed or job.kind == "gaps"):
                job = tally.corrected(job)
        except NotFound:
            if not (resumed and job.kind == "upkeep"):
                raise
            # The first run may have taken out what was named, and been stopped before it published.
            from readladder.app.builds.building import publish

            with writing(home, job.domain, progress=progress) as writer:
                publish(writer)
    except (ReadladderError, OSError) as error:
        problem = error.problem if isinstance(error, ReadladderError) else Problem(str(error))
        shortfalls = [*error.shortfalls] if isinstance(error, NothingSeeded) else []
        return replace(
            job, state="failed", error=str(error), problem=problem, shortfalls=shortfalls
        )
    job = replace(job, state="done")
    if batch and job.finished and job.kind != "export":
        batch.delete()
    return job


def _wait_for_turn(jobs: Jobs, domain: str, ahead: list[str]) -> None:
    """Until the jobs that were started earlier have ended, and nothing else holds the domain."""
    for job_id in ahead:
        with suppress(NotFound):  # It has ended, and been discarded.
            while jobs.get(job_id).busy:
                time.sleep(_TICK)
    while is_busy(jobs.home, domain):
        time.sleep(_TICK)


def _interrupt() -> None:
    if sys.platform == "win32":  # There, `os.kill` would end the process outright.
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)


if __name__ == "__main__":
    main()
