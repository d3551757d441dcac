"""From a reply to what it amounts to: pages, a redirect, a list of addresses, or a reason."""

from dataclasses import dataclass, replace

from crawler.errors import BadInput, OverLimit
from crawler.outcome import Outcome, Reason
from crawler.page import Page
from crawler.reading.documents import Document, read_document
from crawler.reading.settings import ReadingSettings
from crawler.reading.sitemaps import parse_sitemap
from crawler.web.replies import Reply
from crawler.web.robots import robots_tags
from crawler.web.urls import is_fetchable, normalise

HEADERS_READ = ("content-type", "etag", "last-modified", "x-robots-tag")

_MAX_VALIDATOR = 500  # characters


@dataclass(frozen=True)
class Request:
    url: str
    etag: str | None = None
    modified: str | None = None

    @property
    def headers(self) -> dict[str, str]:
        conditions = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {name: value for name, value in conditions.items() if value}


@dataclass(frozen=True)
class Arrival:
    outcome: Outcome
    pages: tuple[Page, ...] = ()
    links: tuple[str, ...] = ()  # or a listing's entries
    target: str | None = None
    for_good: bool = False  # the redirect is a permanent one
    etag: str | None = None
    modified: str | None = None
    unchanged: bool = False


def without_reading(request: Request, reply: Reply) -> Arrival | None:
    """What the status and the headers settle by themselves."""
    url = request.url
    if reply.location:
        if not is_fetchable(reply.location):
            return Arrival(Outcome(url, Reason.BAD_ADDRESS, "it redirects to no web address"))
        target = normalise(reply.location)
        outcome = Outcome(url, Reason.REDIRECTED, target)
        return Arrival(outcome, target=target, for_good=reply.status in (301, 308))
    if reply.status == 304 and not request.headers:
        return Arrival(Outcome(url, Reason.SERVER_ERROR, "HTTP 304, unasked"))
    if reply.status == 304 and "noindex" in _tags(reply):
        return Arrival(Outcome(url, Reason.NOINDEX))
    if reply.status == 304:
        return Arrival(Outcome(url, Reason.STORED), unchanged=True)
    if reply.is_media:
        return Arrival(Outcome(url, Reason.UNSUPPORTED, reply.headers["content-type"][:80]))
    return None


def read_arrival(url: str, reply: Reply, settings: ReadingSettings) -> Arrival:
    """Runs in a worker."""
    try:
        listing = parse_sitemap(reply.body, url, settings)
    except BadInput as error:
        reason = Reason.TOO_LARGE if isinstance(error, OverLimit) else Reason.UNREADABLE
        return Arrival(Outcome(url, reason, str(error)))
    if listing:
        entries = _distinct((*listing.pages, *listing.sitemaps))
        return Arrival(Outcome(url, Reason.LISTING, f"{len(entries):,} entries"), links=entries)

    reading = read_document(Document(url, reply.body, reply.headers.get("content-type")), settings)
    tags = _tags(reply)
    arrival = Arrival(
        reading.outcome,
        reading.pages,
        links=() if "nofollow" in tags else _distinct(reading.links),
        etag=_validator(reply, "etag"),
        modified=_validator(reply, "last-modified"),
    )
    if "noindex" in tags:
        return replace(arrival, outcome=Outcome(url, Reason.NOINDEX), pages=())
    return arrival


def _tags(reply: Reply) -> set[str]:
    return robots_tags(reply.headers.get_list("x-robots-tag"))


def _distinct(urls: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(normalise, urls)))


def _validator(reply: Reply, name: str) -> str | None:
    """Only what can be sent back as a header."""
    value: str = reply.headers.get(name, "")
    fit = value.isascii() and value.isprintable() and 0 < len(value) <= _MAX_VALIDATOR
    return value if fit else None
