"""From a reply to what it amounts to: pages, a redirect, a list of addresses, or a reason."""

from dataclasses import dataclass, replace

from readladder.core.errors import BadInput, OverLimit
from readladder.core.page import Page
from readladder.core.settings import ReadingSettings
from readladder.crawler.fetch.replies import Reply
from readladder.crawler.formats.documents import Document, read_document
from readladder.crawler.formats.sitemaps import parse_sitemap
from readladder.crawler.original import Original
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.robots_tags import robots_tags
from readladder.crawler.urls import is_fetchable, normalise

HEADERS_READ = ("content-type", "etag", "last-modified", "x-robots-tag")

_MAX_VALIDATOR = 500  # characters


@dataclass(frozen=True)
class PageRequest:
    url: str
    etag: str | None = None
    modified: str | None = None

    @property
    def headers(self) -> dict[str, str]:
        conditions = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {name: value for name, value in conditions.items() if value}


@dataclass(frozen=True)
class FetchResult:
    outcome: Outcome
    pages: tuple[Page, ...] = ()
    links: tuple[str, ...] = ()  # or a listing's entries
    target: str | None = None
    permanent: bool = False  # the redirect is a permanent one
    etag: str | None = None
    modified: str | None = None
    unchanged: bool = False
    original: Original | None = None
    unread: tuple[str, ...] = ()  # the links of its pictures that may show text


def without_reading(request: PageRequest, reply: Reply) -> FetchResult | None:
    """The result, if the status and the headers decide it; None if the body must be read."""
    url = request.url
    if reply.location:
        if not is_fetchable(reply.location):
            return FetchResult(Outcome(url, Reason.BAD_ADDRESS, "it redirects to no web address"))
        target = normalise(reply.location)
        outcome = Outcome(url, Reason.REDIRECTED, target)
        return FetchResult(outcome, target=target, permanent=reply.status in (301, 308))
    if reply.status == 304 and not request.headers:
        return FetchResult(Outcome(url, Reason.SERVER_ERROR, "HTTP 304, unasked"))
    if reply.status == 304 and "noindex" in _tags(reply):
        return FetchResult(Outcome(url, Reason.NOINDEX))
    if reply.status == 304:
        return FetchResult(Outcome(url, Reason.STORED), unchanged=True)
    if reply.is_media:
        return FetchResult(Outcome(url, Reason.UNSUPPORTED, reply.headers["content-type"][:80]))
    return None


def read_result(url: str, reply: Reply, settings: ReadingSettings) -> FetchResult:
    """The pages or the listed addresses in a reply. It runs in a worker."""
    try:
        listing = parse_sitemap(reply.body, url, settings)
    except BadInput as error:
        reason = Reason.TOO_LARGE if isinstance(error, OverLimit) else Reason.UNREADABLE
        return FetchResult(Outcome(url, reason, str(error)))
    if listing:
        entries = _distinct((*listing.pages, *listing.sitemaps))
        return FetchResult(Outcome(url, Reason.LISTING, f"{len(entries):,} entries"), links=entries)

    content_type = reply.headers.get("content-type")
    reading = read_document(Document(url, reply.body, content_type), settings)
    tags = _tags(reply)
    result = FetchResult(
        reading.outcome,
        reading.pages,
        links=() if "nofollow" in tags else _distinct(reading.links),
        etag=_validator(reply, "etag"),
        modified=_validator(reply, "last-modified"),
        unread=reading.unread,
    )
    if reading.pages or reading.unread:
        original = Original.of(url, content_type, reply.body)
        result = replace(result, original=replace(original, has_unread=bool(reading.unread)))
    if "noindex" in tags:
        return replace(result, outcome=Outcome(url, Reason.NOINDEX), pages=(), unread=())
    return result


def _tags(reply: Reply) -> set[str]:
    return robots_tags(reply.headers.get_list("x-robots-tag"))


def _distinct(urls: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(normalise, urls)))


def _validator(reply: Reply, name: str) -> str | None:
    """Only what can be sent back as a header."""
    value: str = reply.headers.get(name, "")
    fit = value.isascii() and value.isprintable() and 0 < len(value) <= _MAX_VALIDATOR
    return value if fit else None
