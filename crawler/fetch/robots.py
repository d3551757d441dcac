"""What a site's robots.txt lets crawlers do, by RFC 9309."""

import re
from dataclasses import dataclass

from protego import Protego

from readladder.crawler.robots_tags import AGENT

MAX_BYTES = 512 * 1024  # The RFC asks for at least 500 KiB.
MAX_REDIRECTS = 5
LIFETIME = 24 * 3600.0  # seconds
FAILURE_LIFETIME = 300.0


@dataclass(frozen=True)
class Rules:
    _parsed: Protego

    @classmethod
    def parse(cls, body: bytes, cut: bool = False) -> "Rules":
        if cut:  # Half a rule would match more than the whole.
            body = body[: max(body.rfind(b"\n"), body.rfind(b"\r"), 0)]
        body = re.sub(rb"\A\xef(\xbb\xbf?)?", b"", body)  # a byte order mark, or part of one
        return cls(Protego.parse(body.decode(errors="replace")))

    def allows(self, url: str, agent: str = AGENT) -> bool:
        return bool(self._parsed.can_fetch(url, agent))

    @property
    def delay(self) -> float:
        return float(self._parsed.crawl_delay(AGENT) or 0)
