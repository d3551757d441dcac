"""The addresses that pages link to, inside the app and out."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote, urlencode

from readladder.crawler.urls import is_fetchable, is_url
from readladder.ranker.results import PageSummary

Mode = Literal["near", "max", "only"]


def address(*segments: str, **query: object) -> str:
    """A path of escaped segments, with those of the parameters that have a value."""
    path = "/" + "/".join(quote(segment, safe="") for segment in segments)
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given)}" if given else path


@dataclass(frozen=True)
class Links:
    """Addresses within a domain. They pass on the reader's level and place in a search."""

    domain: str
    level: int | None = None
    query: str = ""
    mode: Mode = "near"
    offset: int = 0

    def to(self, *segments: str, **query: object) -> str:
        return address("d", self.domain, *segments, **query)

    def search(self, **changes: object) -> str:
        """The reader's search, which starts again at its first hit if anything is changed."""
        return self.to(**self._state | ({"offset": None} | changes if changes else {}))

    def page(self, key: str, *more: str, **query: object) -> str:
        return self.to("pages", key, *more, **self._state, **query)

    def concept(self, name: str) -> str:
        return self.to("concept", name=name)  # A name such as "1/2" or ".." can't be a segment.

    @property
    def _state(self) -> dict[str, object]:
        mode = None if self.mode == "near" else self.mode
        return {"q": self.query, "level": self.level, "mode": mode, "offset": self.offset or None}


def web_address(text: str | None) -> str | None:
    """The text, if it is safe to link to."""
    return text.strip() if text and is_url(text) and is_fetchable(text) else None


def original(page: PageSummary, domain: str, files_url: str) -> str | None:
    """Where a reader finds the page as it was published."""
    if page.url or not page.path or not files_url:
        return web_address(page.url)
    base = files_url.replace("{domain}", quote(domain)).rstrip("/")
    _, marker, number = page.id.rpartition("#page=")
    place = marker + number if marker and number.isdecimal() else ""
    return web_address(f"{base}/{quote(page.path, errors='replace')}{place}")
