"""Long work: spreading it over an Executor, and saying how far it has come."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, the steps done, and the steps in all where that is known."""


def silent(stage: str, done: int, total: int | None) -> None:
    """A Progress that does nothing."""


class Inline(Executor):
    """Runs each task at once, in the caller's thread."""

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        future: Future[R] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


def window_of(executor: Executor) -> int:
    """How many tasks to keep in flight. An Executor with many workers says so by `window`."""
    return max(16, getattr(executor, "window", 0))


def streamed(
    executor: Executor, task: Callable[[T], R], items: Iterable[T], window: int | None = None
) -> Iterator[tuple[T, Future[R]]]:
    """Each item with its future, in order. Unlike `Executor.map`, it reads only `window` ahead.

    A task takes and returns values, never paths: a worker may be on another machine.
    """
    window = window or window_of(executor)
    pending: deque[tuple[T, Future[R]]] = deque()
    for item in items:
        pending.append((item, executor.submit(task, item)))
        if len(pending) >= window:
            yield pending.popleft()
    while pending:
        yield pending.popleft()


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
