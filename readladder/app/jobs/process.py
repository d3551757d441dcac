"""The process that carries out one job. `readladder.app.jobs.queue` starts it."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from dataclasses import replace

from readladder.app.domain.home import Home
from readladder.app.jobs.job import Job
from readladder.app.jobs.queue import JobFolder
from readladder.core.workers import give_way

_TICK = 0.25  # seconds between two looks at the progress and at the cancel file


def main() -> None:
    folder, data, settings = pickle.load(sys.stdin.buffer)
    with folder.lock().acquire(timeout=5):
        before = folder.load()
        job = replace(
            before, state="running", stage="", done=0, total=None, error=None, report=None,
            changes=None, shortfalls=[],
        )  # fmt: skip
        folder.save(job)
        print("started", flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # The server has stopped listening.
        give_way(settings.web.job_niceness)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may have turned it off.
        folder.save(_watched(folder, Home(data, settings), job, before.state != "planned"))


def _watched(folder: JobFolder, home: Home, job: Job, resumed: bool) -> Job:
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
        from readladder.app.jobs.work import carried_out  # slow, and the server waits for "started"

        return carried_out(home, job, folder, progress, resumed)
    except KeyboardInterrupt:
        return replace(latest, state="cancelled")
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


if __name__ == "__main__":
    main()
