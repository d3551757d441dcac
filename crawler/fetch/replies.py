"""What came back: a reply of bounded size, or a failure with its reason."""

import zlib
from dataclasses import dataclass
from urllib.parse import urljoin

import httpx

from readladder.crawler.outcome import Reason

_REDIRECTS = (301, 302, 303, 307, 308)
_MEDIA = ("image/", "audio/", "video/", "font/")


class Failure(Exception):
    """A request that led nowhere. `wait` is how long the host asked to be left, in seconds."""

    def __init__(self, reason: Reason, detail: str = "", wait: float = 0.0) -> None:
        super().__init__(f"{reason}: {detail}" if detail else str(reason))
        self.reason = reason
        self.detail = detail
        self.wait = wait


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: httpx.Headers
    body: bytes = b""
    cut: bool = False  # the body went on past the cap

    @property
    def location(self) -> str | None:
        """Where a redirect leads."""
        if self.status not in _REDIRECTS or "location" not in self.headers:
            return None
        try:
            return urljoin(self.url, self.headers["location"])
        except ValueError:
            raise Failure(Reason.BAD_ADDRESS, "it redirects to a malformed address") from None

    @property
    def is_media(self) -> bool:
        return str(self.headers.get("content-type")).lower().startswith(_MEDIA)


async def read_reply(url: str, response: httpx.Response, cap: int, media: bool = False) -> Reply:
    """Read at most `cap` bytes, counted both as sent and as decompressed.

    httpx would decompress without a limit, so this takes the raw stream. The body of a picture, a
    film or the like is read only for `media`.
    """
    head = Reply(url, response.status_code, response.headers)
    if not response.is_success or (head.is_media and not media):
        return head
    raw = bytearray()
    async for chunk in response.aiter_raw():
        raw += chunk
        if len(raw) > cap:
            break
    cut = len(raw) > cap
    body = bytes(raw)
    if response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate"):
        body = _decompressed(body, cap + 1, whole=not cut)
    return Reply(url, head.status, head.headers, body[:cap], cut or len(body) > cap)


def _decompressed(raw: bytes, limit: int, whole: bool) -> bytes:
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip or zlib, by its header
    try:
        body = stream.decompress(raw, limit)
    except zlib.error:
        raise Failure(Reason.UNREADABLE, "its compression is garbled") from None
    if raw and whole and len(body) < limit and not stream.eof:
        raise Failure(Reason.UNREACHABLE, "the reply broke off")
    return body
