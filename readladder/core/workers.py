"""The Executor for per-page work on one machine."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from readladder.core.errors import WorkerDied

R = TypeVar("R")


class Workers(ThreadPoolExecutor):
    """A pool of processes in which a task that crashes or hangs fails alone.

    ProcessPoolExecutor fails every pending task when one process dies. Here each process has a
    thread that hands it one task at a time, so the culprit is known and the rest go on.
    """

    def __init__(self, processes: int, task_seconds: float) -> None:
        processes = processes or _cores()
        super().__init__(processes)
        self.window = 2 * processes
        self._task_seconds = task_seconds
        self._by_thread: dict[int, _Worker] = {}
        self._closed = False

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        return super().submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed = cancel_futures
        super().shutdown(wait and not cancel_futures, cancel_futures=cancel_futures)
        for worker in list(self._by_thread.values()):
            worker.process.kill()
        super().shutdown(wait)
        while self._by_thread:
            self._by_thread.popitem()[1].stop()

    def _run(self, task: Callable[[], R]) -> R:
        thread = threading.get_ident()
        for _ in range(2):  # The first death may have been no fault of the task's.
            if self._closed:
                break
            if thread not in self._by_thread:
                self._by_thread[thread] = _Worker()
            pipe = self._by_thread[thread].pipe
            try:
                pipe.send(task)
                ready = pipe.poll(self._task_seconds)
                reply = pipe.recv() if ready else None
            except (EOFError, OSError):
                self._by_thread.pop(thread).stop()
                continue
            if reply is None:
                self._by_thread.pop(thread).stop()
                raise WorkerDied(
                    f"A task ran for over {self._task_seconds:g} seconds: "
                    "raise workers.task_seconds if it needs longer."
                )
            if error := reply[1]:
                raise error
            return cast(R, reply[0])
        raise WorkerDied("A worker process died twice on one task: check that memory isn't short.")


class _Worker:
    def __init__(self) -> None:
        # A forked worker would inherit the domain's lock, and hold it after its writer died.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=[far_end], daemon=True)
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # There is a worker for each core already.
    if hasattr(os, "nice"):
        os.nice(10)  # A build gives way to searches.
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            task = pipe.recv()
            reply: tuple[object, Exception | None]
            try:
                reply = task(), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = None, error
            pipe.send(reply)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
