"""Many URLs at once: fetched side by side across hosts, and read by the executor's workers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from functools import partial
from heapq import heappop, heappush
from itertools import count
from queue import SimpleQueue
from typing import Any

from crawler.errors import WorkerDied
from crawler.outcome import Outcome, Reason
from crawler.reading.settings import ReadingSettings
from crawler.web.arrivals import Arrival, Request, read_arrival, without_reading
from crawler.web.client import Client
from crawler.web.politeness import gate_name
from crawler.web.replies import Failure
from crawler.web.session import Session

# Enough that a host never waits for the workers; few enough that a kill costs next to nothing.
_PER_HOST = 4

_Queued = tuple[int, Request]


class Pipeline:
    """Each host gets its requests in the order of adding. More may be added while iterating."""

    def __init__(
        self, session: Session, executor: Executor, settings: ReadingSettings, at_once: int
    ) -> None:
        self._session = session
        self._executor = executor
        self._settings = settings
        self._at_once = at_once
        self._places = count(1)
        self._ready: list[_Queued] = []
        self._held: defaultdict[str, list[_Queued]] = defaultdict(list)  # behind a busy host
        self._under_way: Counter[str] = Counter()
        self._done: SimpleQueue[tuple[Request, Future[Any]]] = SimpleQueue()

    def add(self, request: Request, urgent: bool = False) -> None:
        place = next(self._places)
        heappush(self._ready, (-place if urgent else place, request))

    def __iter__(self) -> Iterator[Arrival]:
        self._start()
        while self._under_way:
            request, future = self._done.get()
            if arrival := self._advance(request, future):
                yield arrival
                self._release(gate_name(request.url))
                self._start()

    def _start(self) -> None:
        while self._ready and self._under_way.total() < self._at_once:
            place, request = heappop(self._ready)
            host = gate_name(request.url)
            if self._under_way[host] >= _PER_HOST:
                heappush(self._held[host], (place, request))
                continue
            self._under_way[host] += 1
            fetch = partial(Client.page, url=request.url, headers=request.headers)
            self._watch(request, self._session.submit(fetch))

    def _release(self, host: str) -> None:
        self._under_way -= Counter([host])
        if self._held.get(host):
            heappush(self._ready, heappop(self._held[host]))

    def _watch(self, request: Request, future: Future[Any]) -> None:
        future.add_done_callback(lambda done: self._done.put((request, done)))

    def _advance(self, request: Request, future: Future[Any]) -> Arrival | None:
        """The request's end, or None if its reply has yet to be read."""
        try:
            result = future.result()
        except Failure as failure:
            return Arrival(Outcome(request.url, failure.reason, failure.detail))
        except WorkerDied as death:
            return Arrival(Outcome(request.url, Reason.WORKER_DIED, str(death)))
        if isinstance(result, Arrival):
            return result
        if arrival := without_reading(request, result):
            return arrival
        self._watch(
            request, self._executor.submit(read_arrival, request.url, result, self._settings)
        )
        return None
