"""Many URLs at once: fetched side by side across hosts, and read by the executor's workers.

Fetching runs ahead on the session's thread and leaves its replies in the spool. So the hosts are
kept busy while the caller stores or publishes, and no page is held in memory alone.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from heapq import heappop, heappush
from itertools import count
from queue import Empty, SimpleQueue
from threading import Lock

from readladder.core.errors import WorkerDied
from readladder.core.settings import ReadingSettings
from readladder.crawler.fetch.client import Client
from readladder.crawler.fetch.politeness import rate_limit_key
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.fetch.results import FetchResult, PageRequest, read_result, without_reading
from readladder.crawler.fetch.session import Session
from readladder.crawler.fetch.spool import Spool
from readladder.crawler.outcome import Outcome, Reason

MAX_BACKLOG = 256_000_000  # bytes in the spool, at which fetching waits for reading

_READ_AHEAD = 16  # replies with the workers at once
_BACKLOG_POLL = 0.05  # seconds
_WAKE = 0.5  # seconds; on Windows, Ctrl-C can't end a wait that has no limit

_Ended = tuple[PageRequest, FetchResult]
_Step = Callable[[], _Ended | None]
"""A callback that another thread queues for the iterating one."""


class Pipeline:
    """Each host gets its requests in the order of adding. More may be added while iterating."""

    def __init__(
        self,
        session: Session,
        spool: Spool,
        executor: Executor,
        settings: ReadingSettings,
        at_once: int,
    ) -> None:
        self._session = session
        self._spool = spool
        self._executor = executor
        self._settings = settings
        self._slots = asyncio.Semaphore(at_once)
        self._places = count(1)
        self._steps: SimpleQueue[_Step] = SimpleQueue()
        self._unread: deque[tuple[PageRequest, int]] = deque()  # in the spool, with their sizes
        self._open = self._reading = 0
        self._lock = Lock()  # over the two below, which the session's thread shares
        self._queues: dict[str, list[tuple[int, PageRequest]]] = {}
        self._backlog = 0

    def add(self, request: PageRequest, urgent: bool = False) -> None:
        place, host = next(self._places), rate_limit_key(request.url)
        self._open += 1
        with self._lock:
            idle = host not in self._queues
            heappush(self._queues.setdefault(host, []), (-place if urgent else place, request))
        if idle:
            work = self._session.submit(partial(self._work_through, host))
            work.add_done_callback(lambda done: self._steps.put(done.result))  # raises its error

    def __iter__(self) -> Iterator[FetchResult]:
        """A reply leaves the spool only when the caller has dealt with it, and asks for more."""
        while self._open:
            try:
                step = self._steps.get(timeout=_WAKE)
            except Empty:
                continue
            if ended := step():
                request, result = ended
                yield result
                self._spool.drop(request)
                self._open -= 1
            while self._unread and self._reading < _READ_AHEAD:
                self._read(*self._unread.popleft())

    async def _work_through(self, host: str, client: Client) -> None:
        while request := self._next_for(host):
            while self._backlog > MAX_BACKLOG:
                await asyncio.sleep(_BACKLOG_POLL)
            async with self._slots:
                self._steps.put(await self._fetch(client, request))

    def _next_for(self, host: str) -> PageRequest | None:
        with self._lock:
            if self._queues[host]:
                return heappop(self._queues[host])[1]
            del self._queues[host]
            return None

    async def _fetch(self, client: Client, request: PageRequest) -> _Step:
        try:
            client.check_page(request.url)  # The lists may have changed since it was spooled.
            spooled = self._spool.get(request)
            reply = spooled or await client.page(request.url, request.headers)
        except Failure as failure:
            failed = FetchResult(Outcome(request.url, failure.reason, failure.detail))
            return lambda: (request, failed)
        if result := without_reading(request, reply):
            return lambda: (request, result)
        if not spooled:
            self._spool.put(request, reply)
        with self._lock:
            self._backlog += len(reply.body)
        return partial(self._unread.append, (request, len(reply.body)))

    def _read(self, request: PageRequest, size: int) -> None:
        reply = self._spool.get(request)
        with self._lock:
            self._backlog -= size
        if reply is None:  # The machine slept for a day, or someone tidied the folder.
            self._open -= 1
            self.add(request, urgent=True)
            return
        self._reading += 1
        reading = self._executor.submit(read_result, request.url, reply, self._settings)
        reading.add_done_callback(lambda done: self._steps.put(partial(self._end, request, done)))

    def _end(self, request: PageRequest, reading: Future[FetchResult]) -> _Ended:
        self._reading -= 1
        try:
            return request, reading.result()
        except WorkerDied as death:
            return request, FetchResult(Outcome(request.url, Reason.WORKER_DIED, str(death)))
