"""When a long crawl publishes what it has so far."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Pacer:
    """Each wait is twice the last, so that building takes a bounded share of any crawl.

    A build depends on the store alone, so when these happen has no bearing on the last one.
    """

    publish: Callable[[], object]
    wait: float
    _since: float | None = None

    def tick(self) -> None:
        self._since = self._since or time.monotonic()
        if time.monotonic() - self._since >= self.wait:
            self.publish()
            self._since, self.wait = time.monotonic(), max(2 * self.wait, 1.0)
