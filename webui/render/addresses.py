"""The addresses that pages link to, inside the app and out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Literal
from urllib.parse import quote, quote_plus

from readladder.crawler.urls import is_fetchable, is_url
from readladder.indexer.catalog.sections import at_anchor
from readladder.ranker.results import PageSummary

Mode = Literal["near", "max", "only"]

# A page's links repeat the same few words.
_segment, _value = lru_cache(128)(partial(quote, safe="")), lru_cache(128)(quote_plus)


def address(*segments: str, **query: object) -> str:
    """A path of escaped segments, with those of the parameters that have a value."""
    path = "/" + "/".join(map(_segment, segments))
    given = [f"{name}={_value(str(x))}" for name, x in query.items() if x not in (None, "")]
    return f"{path}?{'&'.join(given)}" if given else path


@dataclass(frozen=True)
class Links:
    """Addresses within a domain. They pass on the reader's level and place in a search."""

    domain: str
    level: int | None = None
    query: str = ""
    mode: Mode = "near"
    offset: int = 0
    source: str = ""
    respell: bool = True
    language: str = ""

    def to(self, *segments: str, **query: object) -> str:
        return address("d", self.domain, *segments, **query)

    def search(self, **changes: object) -> str:
        """The reader's search, which starts again at its first hit if anything is changed."""
        return self.to(**self._state | ({"offset": None} | changes if changes else {}))

    def page(self, key: str, *more: str, **query: object) -> str:
        return self.to("pages", key, *more, **self._state, **query)

    def section(self, key: str, number: int) -> str:
        """The reader, at a section. The first opens at the page's title."""
        return f"{self.page(key, section=number)}#s{number}" if number else self.page(key)

    def passage(self, key: str, section: int, places: Iterable[tuple[int, int, int]]) -> str:
        """The reader, at these stretches of a section's blocks, which it marks."""
        mark = "-".join(".".join(map(str, place)) for place in places)
        return f"{self.page(key, section=section, mark=mark)}#passage"

    def answer(self) -> str:
        return self.to("answer", **self._state)

    def concept(self, name: str) -> str:
        """A name such as "1/2" or ".." can't be a segment, so it is a parameter."""
        return self.to("concept", name=name, **self._state)

    def glossary(self) -> str:
        return self.to("glossary", **self._state)

    @cached_property
    def _state(self) -> dict[str, object]:
        mode = None if self.mode == "near" else self.mode
        place = {"offset": self.offset or None, "source": self.source, "language": self.language}
        typed = {"respell": None if self.respell else "false"}
        return {"q": self.query, "level": self.level, "mode": mode, **place, **typed}


def web_address(text: str | None) -> str | None:
    """The text, if it is safe to link to."""
    return text.strip() if text and is_url(text) and is_fetchable(text) else None


def original(page: PageSummary, domain: str, files_url: str, anchor: str = "") -> str | None:
    """Where a reader finds the page as it was published, or the section with this anchor."""
    url = page.url
    if not url and page.path and files_url:
        base = files_url.replace("{domain}", quote(domain)).rstrip("/")
        _, marker, number = page.id.rpartition("#page=")
        place = marker + number if marker and number.isdecimal() else ""
        url = f"{base}/{quote(page.path, errors='replace')}{place}"
    url = web_address(url)
    return url and at_anchor(url, anchor)
