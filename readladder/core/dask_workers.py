"""The Executor for per-page work on many machines: the workers of a Dask scheduler.

Dask blames a worker's death on every task that was assigned to it, and can't stop a task that
hangs. So a Dask worker hands each task to a `Workers` process of its own, where it fails alone.
"""

import logging
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from importlib.metadata import version
from typing import Any, TypeVar

from readladder.core.errors import Unavailable, WorkerDied
from readladder.core.workers import Workers

try:
    import dask.config
    import distributed
except ImportError:
    raise Unavailable(
        "workers.scheduler needs an optional package: "
        'in readladder\'s folder, run `pip install ".[dask]"`.'
    ) from None

R = TypeVar("R")

_MOST_TASKS = 256  # with the scheduler at once
_POLL_SECONDS = 0.5  # seconds between looks at whether a task can still finish
_POOLS = threading.Lock()


class DaskWorkers(ThreadPoolExecutor):
    """Each thread sees one task through, which lets it give up on a cluster that is gone."""

    def __init__(self, scheduler: str, task_seconds: float, scheduler_seconds: float) -> None:
        super().__init__(_MOST_TASKS)
        self._task_seconds, self._scheduler_seconds = task_seconds, scheduler_seconds
        self._cancelled = False
        self._staffed = 0.0  # when the scheduler last had a worker
        self._resources = ExitStack()
        # Dask would print tracebacks for the failures that are raised here as one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client: Any = distributed.Client(  # type: ignore[no-untyped-call]
                scheduler, timeout=scheduler_seconds, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError):
            raise Unavailable(
                "The Dask scheduler can't be reached: start it, or check workers.scheduler."
            ) from None
        self._resources.callback(self._client.close)
        self._resources.enter_context(
            dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 GB"})
        )

    @property
    def window(self) -> int:
        """Enough tasks that no worker waits for its next one."""
        return min(2 * self._cores(), _MOST_TASKS)

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        # As bytes, so that Dask doesn't search a page's lists and strings for its own keys.
        return super().submit(self._run, pickle.dumps(partial(fn, *args, **kwargs)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._cancelled = cancel_futures
        super().shutdown(cancel_futures=cancel_futures)
        self._resources.close()

    def _run(self, task: bytes) -> Any:
        for _ in range(2):  # The first time, another task may have been the cause.
            try:
                reply = self._reply(task)
            except distributed.KilledWorker:
                continue
            except Unavailable:
                raise
            except (CancelledError, OSError):
                raise _lost() from None
            except Exception as error:  # The task's own errors come back inside the reply.
                raise Unavailable(
                    f"Dask could not run a task ({type(error).__name__}): install this version of "
                    "readladder and Dask on the scheduler and on every worker."
                ) from error
            result, failure = pickle.loads(reply)
            if failure:
                raise failure
            return result
        raise WorkerDied("Dask's workers kept dying on one task: check that memory isn't short.")

    def _reply(self, task: bytes) -> bytes:
        client, start = self._client, time.monotonic()
        if client.status != "running":
            raise _lost()
        future = client.submit(_on_worker, task, self._task_seconds, _version(), pure=False)
        done = threading.Event()
        future.add_done_callback(lambda _: done.set())
        try:
            while not done.wait(_POLL_SECONDS):
                if self._cancelled or client.status != "running":
                    raise _lost()
                now = time.monotonic()
                if now - self._staffed < _POLL_SECONDS or self._cores():
                    continue
                if now - max(start, self._staffed) > self._scheduler_seconds:
                    raise _unstaffed(self._scheduler_seconds)
            return bytes(future.result())
        finally:
            future.release()

    def _cores(self) -> int:
        client = self._client
        if client.status != "running":
            raise _lost()
        try:
            threads = client.sync(client.scheduler.ncores, callback_timeout=self._scheduler_seconds)
        except OSError:
            raise _lost() from None
        if threads:
            self._staffed = time.monotonic()
        return int(sum(threads.values()))


def _lost() -> Unavailable:
    return Unavailable("The Dask scheduler was lost: start it, and try again.")


def _unstaffed(seconds: float) -> Unavailable:
    return Unavailable(
        f"The Dask scheduler has had no worker for {seconds:g} seconds: "
        "start one with `dask worker`, and try again."
    )


def _on_worker(task: bytes, task_seconds: float, wanted: str) -> bytes:
    if wanted != _version():  # Its tokens or levels might differ, and nothing would show it.
        raise Unavailable(
            f"A Dask worker has readladder {_version()}: install {wanted} on every worker."
        )
    with _POOLS:
        pool = _pool(task_seconds)
    try:
        return pool.submit(_in_process, task).result()
    except Exception as error:
        return pickle.dumps((None, error))


def _in_process(task: bytes) -> bytes:
    return pickle.dumps((pickle.loads(task)(), None))


@cache
def _pool(task_seconds: float) -> Workers:
    return Workers(distributed.get_worker().state.nthreads, task_seconds)


@cache
def _version() -> str:
    return version("readladder")
