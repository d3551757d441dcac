"""The Executor for per-page work on one machine.

Its processes are not `multiprocessing`'s. A forked one would inherit the domain's lock, and a
spawned one would run the user's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import LifoQueue
from typing import Any, TypeVar

from readladder.core.errors import WorkerDied

R = TypeVar("R")

# Ctrl-C in the terminal, or closing its window, doesn't reach a process that is started so.
_DETACHED: dict[str, Any] = {"process_group": 0}
if sys.platform == "win32":
    _DETACHED = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}


class Workers(ThreadPoolExecutor):
    """A pool of processes, in which a task that crashes or hangs fails alone.

    Each task is followed by a thread, which tries it once more if its process dies.
    """

    def __init__(self, processes: int, task_seconds: float) -> None:
        self._workers = [_Worker(task_seconds) for _ in range(processes or _cores())]
        self._idle: LifoQueue[_Worker] = LifoQueue()  # The last one used has its models loaded.
        for worker in self._workers:
            self._idle.put(worker)
        self.window = 2 * len(self._workers)
        super().__init__(self.window)

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        return super().submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait and not cancel_futures, cancel_futures=cancel_futures)
        for worker in self._workers:
            worker.stop()
        super().shutdown(wait)

    def _run(self, task: Callable[[], R]) -> R:
        pickled = pickle.dumps(task)
        worker = self._idle.get()
        try:  # The first death may have been no fault of the task's.
            reply = worker.run(pickled) or worker.run(pickled)
        finally:
            self._idle.put(worker)
        if not reply:
            raise WorkerDied(
                "A worker process died twice on one task: check that memory isn't short."
            )
        result: R
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return result


class _Worker:
    """One process, which is started when it is needed and again when it has died."""

    def __init__(self, task_seconds: float) -> None:
        self._task_seconds = task_seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._changing, self._running = threading.Lock(), threading.Lock()

    def run(self, task: bytes) -> bytes | None:
        """The process's reply, or None if it died."""
        with self._running:
            process, start = self._started(), time.monotonic()
            assert process.stdin and process.stdout
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                pickle.dump((task, self._task_seconds), process.stdin)
                process.stdin.flush()
                reply: bytes = pickle.load(process.stdout)
                return reply
            self._discard()
        if time.monotonic() - start >= self._task_seconds:
            raise WorkerDied(
                f"A task ran for over {self._task_seconds:g} seconds: "
                "raise workers.task_seconds if it needs longer."
            )
        return None

    def stop(self) -> None:
        with self._changing:
            self._stopped = True
            if self._process:
                self._process.kill()
        with self._running:
            self._discard()

    def _started(self) -> subprocess.Popen[bytes]:
        with self._changing:
            if self._stopped:
                raise CancelledError
            self._process = self._process or start_module(
                "readladder.core.worker_process",
                env={"OMP_NUM_THREADS": "1"}  # There is a worker for each core already.
                | os.environ
                | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            )
            return self._process

    def _discard(self) -> None:
        with self._changing:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                process.kill()


def start_module(name: str, **options: Any) -> subprocess.Popen[bytes]:
    """A new Python process that runs a module, with pipes to its input and from its output."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", name],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, **_DETACHED, **options,
    )  # fmt: skip


def give_way(niceness: int) -> None:
    """Lower this process's priority, by 0 to 19."""
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)


def collect_seldom() -> None:
    """For a process of our own that builds. It makes millions of objects, and hardly any cycles."""
    gc.set_threshold(20_000)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
