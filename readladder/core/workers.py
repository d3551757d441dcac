"""The Executor for per-page work on one machine."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from readladder.core.errors import WorkerDied

R = TypeVar("R")

_POLL_SECONDS = 0.1


class Workers(ThreadPoolExecutor):
    """A pebble pool, in which a task that crashes or hangs fails alone.

    Each task is followed by a thread, which tries it once more if its process dies.
    """

    def __init__(self, processes: int, task_seconds: float) -> None:
        processes = processes or _cores()
        self.window = 2 * processes
        super().__init__(self.window)
        self._task_seconds = task_seconds
        # A forked worker would inherit the domain's lock, and hold it after its writer died.
        context: Any = multiprocessing.get_context("spawn")
        self._processes: Any = ProcessPool(processes, initializer=_prepare, context=context)

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        return super().submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait and not cancel_futures, cancel_futures=cancel_futures)
        self._processes.stop()
        self._processes.join()
        super().shutdown(wait)

    def _run(self, task: Callable[[], R]) -> R:
        for _ in range(2):  # The first death may have been no fault of the task's.
            future: Future[R] = self._processes.schedule(task, timeout=self._task_seconds)
            while not wait([future], _POLL_SECONDS).done:
                if not self._processes.active:  # A stopped pool never settles its futures.
                    raise CancelledError
            try:
                return future.result()
            except ProcessExpired:
                continue
            except TimeoutError:
                raise WorkerDied(
                    f"A task ran for over {self._task_seconds:g} seconds: "
                    "raise workers.task_seconds if it needs longer."
                ) from None
        raise WorkerDied("A worker process died twice on one task: check that memory isn't short.")


def _prepare() -> None:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # There is a worker for each core already.
    if hasattr(os, "nice"):
        os.nice(10)  # A build gives way to searches.


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
