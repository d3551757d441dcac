"""Replies for `zim:` addresses, from files on this machine. No request leaves it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from readladder.crawler.draft import Skipped
from readladder.crawler.fetch.replies import Failure, Reply
from readladder.crawler.formats.zim import Zim, archive_name
from readladder.crawler.outcome import Reason


@dataclass(frozen=True)
class Archives:
    paths: Mapping[str, str]  # by name; only these files are ever opened
    max_bytes: int
    _open: dict[str, Zim] = field(default_factory=dict)

    def reply(self, address: str, headers: Mapping[str, str]) -> Reply:
        """The archive's edition serves as the ETag of all its pages."""
        zim = self._holding(address)
        if headers.get("If-None-Match") == zim.edition:
            return Reply(address, 304, httpx.Headers())
        try:
            document = zim.document(address, self.max_bytes)
        except Skipped as skip:
            # A sound copy of a damaged file is the cure, so its pages are tried again.
            reason = Reason.UNREACHABLE if skip.reason is Reason.UNREADABLE else skip.reason
            raise Failure(reason, skip.detail) from None
        described = {"Content-Type": document.content_type or "", "ETag": zim.edition}
        return Reply(address, 200, httpx.Headers(described), document.data)

    def _holding(self, address: str) -> Zim:
        name = archive_name(address)
        if name not in self._open and name in self.paths and Path(self.paths[name]).exists():
            try:
                self._open[name] = Zim.open(Path(self.paths[name]))
            except Skipped as skip:
                raise Failure(Reason.UNREACHABLE, skip.detail) from None
        if name not in self._open or self._open[name].name != name:
            raise Failure(Reason.UNREACHABLE, "its ZIM file is missing; seed from the file again")
        return self._open[name]
