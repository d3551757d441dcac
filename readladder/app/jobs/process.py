"""The process that carries out one job. `readladder.app.jobs.queue` starts it."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import replace

from readladder.app.domain.home import Home
from readladder.app.domain.writer import is_busy
from readladder.app.jobs.job import WAITING, Job
from readladder.app.jobs.queue import Jobs
from readladder.core.errors import NotFound
from readladder.core.workers import give_way

_TICK = 0.25  # seconds between two looks at the progress and at the cancel file


def main() -> None:
    folder, data, settings = pickle.load(sys.stdin.buffer)
    with folder.lock().acquire(timeout=5):
        before, jobs = folder.load(), Jobs(Home(data, settings))
        ahead = [each.id for each in jobs.running(before.domain) if each.id != before.id]
        stage = WAITING if ahead or is_busy(jobs.home, before.domain) else ""
        job = replace(
            before, state="running", stage=stage, done=0, total=None, error=None, report=None,
            changes=None, shortfalls=[],
        )  # fmt: skip
        folder.save(job)
        print("started", flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # The server has stopped listening.
        give_way(settings.web.job_niceness)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may have turned it off.
        folder.save(_watched(jobs, job, ahead, before.state != "planned"))


def _watched(jobs: Jobs, job: Job, ahead: list[str], resumed: bool) -> Job:
    """Do the work while a thread saves its progress and passes a cancellation on as Ctrl-C."""
    folder, latest, ended = jobs.folder(job.id), job, threading.Event()

    def progress(stage: str, done: int, total: int | None) -> None:
        nonlocal latest
        latest = replace(job, stage=stage, done=done, total=total)

    def watch() -> None:
        saved = job
        while not ended.wait(_TICK):
            if folder.cancel.exists():
                _interrupt()
                return
            if latest != saved:
                with suppress(OSError):  # Progress can wait, and Cancel must go on working.
                    folder.save(saved := latest)

    watcher = threading.Thread(target=watch)
    try:
        watcher.start()
        _wait_for_turn(jobs, job.domain, ahead)
        progress("", 0, None)
        from readladder.app.jobs.work import carried_out  # slow, and the server waits for "started"

        return carried_out(jobs.home, latest, folder, progress, resumed)
    except KeyboardInterrupt:
        return replace(latest, state="cancelled")
    except Exception:
        traceback.print_exc()
        return replace(latest, state="failed", error=f"It broke off: see {folder.path / 'log'}.")
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        ended.set()
        watcher.join()


def _wait_for_turn(jobs: Jobs, domain: str, ahead: list[str]) -> None:
    """Until the jobs that were started earlier have ended, and nothing else holds the domain."""
    for job_id in ahead:
        with suppress(NotFound, FileNotFoundError):  # It has ended, and been discarded.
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
