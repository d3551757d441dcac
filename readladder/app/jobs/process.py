"""The process that carries out one job. `readladder.app.jobs.queue` starts it."""

import json
import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from readladder.app.domain.home import Home
from readladder.app.jobs.job import Job
from readladder.app.jobs.orders import NewChange
from readladder.app.jobs.queue import JobFolder
from readladder.core.concept import Concept
from readladder.core.errors import Busy, ReadladderError
from readladder.core.tasks import Progress
from readladder.core.workers import give_way

_TICK = 0.25  # seconds between two looks at the progress and at the cancel file


def main() -> None:
    folder, data, settings = pickle.load(sys.stdin.buffer)
    with folder.lock().acquire(timeout=5):
        job = replace(folder.load(), state="running", stage="", done=0, total=None, error=None)
        folder.save(job)
        print("started", flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # The server has stopped listening.
        give_way(settings.web.job_niceness)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may have turned it off.
        folder.save(_watched(folder, Home(data, settings), job))


def _watched(folder: JobFolder, home: Home, job: Job) -> Job:
    """Do the work while a thread saves its progress and passes a cancellation on as Ctrl-C."""
    latest, ended = job, threading.Event()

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
        order = json.loads(folder.order.read_bytes())
        if job.forecast:
            return replace(job, state="done", report=_seed(home, job, order, progress))
        _change(home, job.domain, NewChange.model_construct(**order), progress)
        return replace(job, state="done")
    except KeyboardInterrupt:
        return replace(latest, state="cancelled")
    except (ReadladderError, OSError) as error:
        return replace(latest, state="failed", error=str(error))
    except Exception:
        traceback.print_exc()
        return replace(latest, state="failed", error=f"It broke off: see {folder.path / 'log'}.")
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        ended.set()
        watcher.join()


def _interrupt() -> None:
    if sys.platform == "win32":  # There, `os.kill` would end the process outright.
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)


def _seed(home: Home, job: Job, order: dict[str, Any], progress: Progress) -> dict[str, Any]:
    from readladder.app.crawl.plan import SeedPlan
    from readladder.app.crawl.seeding import seed
    from readladder.app.domain.writer import writing

    fields = order["plan"]
    concepts = tuple(Concept(each["name"], tuple(each["aliases"])) for each in fields["concepts"])
    plan = SeedPlan(**fields | {"concepts": concepts, "wikis": tuple(fields["wikis"])})
    with writing(home, job.domain, True, order["asked"]["language"], progress) as writer:
        # The name was free when the job was planned, but it may be resumed long after.
        if writer.store.get("job") != job.id and writer.store.page_count():
            raise Busy(f"There is another domain named {job.domain} now: choose another name.")
        writer.store.set("job", job.id)
        return asdict(seed(writer, plan))


def _change(home: Home, domain: str, change: NewChange, progress: Progress) -> None:
    from readladder.app import corrections
    from readladder.app.rebuilding import rebuild

    subject, level = change.subject, None if change.undo else change.level
    match change.action:
        case "pin_page":
            corrections.pin_page(home, domain, subject, level, progress)
        case "pin_concept":
            corrections.pin_concept(home, domain, subject, level, progress)
        case "hide":
            corrections.hide(home, domain, subject, not change.undo, progress)
        case "block":
            corrections.block(home, domain, subject, not change.undo, progress)
        case "rebuild":
            rebuild(home, domain, progress=progress)


if __name__ == "__main__":
    main()
