"""Searching a ZIM file on this machine, through the index that it carries."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from readladder.core.errors import Damaged, WorkerDied
from readladder.crawler.draft import Skipped
from readladder.crawler.fetch.client import Client
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.formats.archived import SCHEME
from readladder.crawler.formats.zim import DAMAGED, Zim
from readladder.crawler.outcome import Reason

T = TypeVar("T")

_opened = cache(Zim.open)  # in the worker


@dataclass(frozen=True)
class ZimSearch:
    path: Path
    zim: Zim
    worker: Executor  # another process on this machine: on a damaged index, libzim ends its own

    @property
    def name(self) -> str:
        """With the edition, so that a newer one is asked afresh."""
        return f"{SCHEME}{self.zim.name}#{self.zim.edition[:8]}"

    async def search(self, client: Client, query: str, wanted: int) -> list[str]:
        return await self._ask(partial(Zim.search, query=query, wanted=wanted))

    async def article(self, client: Client, title: str) -> str | None:
        return await self._ask(partial(Zim.titled, title=title))

    async def _ask(self, question: Callable[[Zim], T]) -> T:
        try:
            return await asyncio.wrap_future(self.worker.submit(_answer, self.path, question))
        except (WorkerDied, Damaged):
            raise Failure(Reason.UNREADABLE, DAMAGED) from None


def _answer(path: Path, question: Callable[[Zim], T]) -> T:
    try:
        return question(_opened(path))
    except Skipped:
        raise Damaged("The archive can't be read.") from None  # Skipped doesn't survive pickling.
