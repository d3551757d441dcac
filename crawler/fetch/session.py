"""A client on a thread of its own, so that storing and publishing never run down a deadline."""

from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from anyio.from_thread import BlockingPortal, start_blocking_portal

from readladder.core.settings import CrawlSettings
from readladder.crawler.fetch.client import Access, Client
from readladder.crawler.fetch.transport import Network

T = TypeVar("T")


@dataclass(frozen=True)
class Session:
    _client: Client
    _portal: BlockingPortal

    def submit(self, work: Callable[[Client], Awaitable[T]]) -> Future[T]:
        return self._portal.start_task_soon(work, self._client)


@contextmanager
def open_session(
    settings: CrawlSettings, access: Access, network: Network | None = None
) -> Iterator[Session]:
    """Leaving the block cancels whatever is still under way."""
    client = Client(settings, access, network or Network())
    with start_blocking_portal() as portal:
        try:
            yield Session(client, portal)
        finally:
            portal.call(client.close)
            portal.call(portal.stop, True)
