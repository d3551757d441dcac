"""One request at a time to each host, with a pause after each reply."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from readladder.core.hosts import host_of
from readladder.crawler.fetch.identity import is_wikimedia
from readladder.crawler.fetch.replies import Failure
from readladder.crawler.outcome import Reason

WIKIMEDIA = "wikimedia.org"
ANONYMOUS_WIKIMEDIA_DELAY = 6.0  # It grants ten requests a minute to those with no contact.

_SILENCES = 10  # URLs in a row with no answer, after which a host is taken to be down
_REST = 300.0  # seconds


@dataclass(frozen=True)
class Clock:
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep


def rate_limit_key(url: str) -> str:
    """The host whose rate limit applies. Wikimedia has one for all its wikis."""
    host = host_of(url)
    return WIKIMEDIA if is_wikimedia(host) else host


@dataclass
class RateLimiter:
    """Paces one host. The pause counts from its reply, so a slow host is asked less often."""

    clock: Clock
    delay: float
    max_wait: float
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    _last_reply: float = -math.inf
    _paused_until: float = -math.inf
    _down_until: float = -math.inf
    _silences: int = 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._lock:
            now = self.clock.now()
            if now < self._down_until:
                raise Failure(Reason.UNREACHABLE, "the host has stopped answering")
            wait = max(self._last_reply + self.delay, self._paused_until) - now
            if wait > self.max_wait:
                raise Failure(Reason.ASKED_TO_WAIT, f"the host wants a pause of {wait:,.0f} s")
            if wait > 0:
                await self.clock.sleep(wait)
            try:
                yield
            finally:
                self._last_reply = self.clock.now()

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, self.clock.now() + seconds)

    def note(self, answered: bool) -> None:
        """Count unanswered requests, and fail fast for a while once the host seems down."""
        self._silences = 0 if answered else self._silences + 1
        if self._silences >= _SILENCES:
            self._down_until = self.clock.now() + _REST
