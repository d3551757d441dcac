"""A log that no client can flood."""

import logging
from time import monotonic

_LINES_A_MINUTE = 20


class RateLimit(logging.Filter):
    """Passes each message once a minute, and only so many in all."""

    def __init__(self) -> None:
        super().__init__()
        self._minute = 0.0
        self._said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if (minute := monotonic() // 60) != self._minute:
            self._minute, self._said = minute, set()
        message = record.getMessage()
        if message in self._said or len(self._said) >= _LINES_A_MINUTE:
            return False
        self._said.add(message)
        return True


def limit_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(RateLimit())
    logging.basicConfig(format="%(asctime)s %(message)s", handlers=[handler])
