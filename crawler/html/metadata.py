"""What a page says of itself: its title, site, date and licence, its links, and who may keep it."""

import re
from dataclasses import dataclass

from readladder.crawler.html.tree import Element, text_of
from readladder.crawler.urls import is_url, joined
from readladder.text.characters import tidy
from readladder.text.dates import day_in

MAX_LINKS = 10_000

_SITES = ("og:site_name", "book:title", "citation_journal_title", "application-name")
_DATES = (
    *("article:published_time", "datepublished", "citation_publication_date", "citation_date"),
    *("dcterms.issued", "dcterms.date", "dc.date", "date", "article:modified_time"),
)
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)')
_CREATIVE_COMMONS = re.compile(
    r"creativecommons\.org/(?:licenses/(by[a-z-]*)|publicdomain/(zero))/(\d\.\d)"
)
_SEPARATOR = re.compile(r" (?:[-–—|·•»]|::) ")
_REFRESH = re.compile(r"\s*0\s*;\s*url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Metadata:
    title: str
    site: str
    date: str | None
    licence: str | None
    links: tuple[str, ...]
    noindex: bool
    asks_password: bool


def metadata_of(root: Element, location: str) -> Metadata:
    metas: dict[str, str] = {}
    robots: set[str] = set()
    for meta in root.iter("meta"):
        names = (meta.get(key) for key in ("property", "name", "itemprop", "http-equiv"))
        for name in map(str.lower, filter(None, names)):
            metas.setdefault(name, meta.get("content", ""))
            if name in ("robots", "readladder"):
                robots.update(re.split(r"\s*[,;]\s*|(?<!:)\s+", meta.get("content", "").lower()))
    titles = (each for each in root.iter("title") if each.getparent().tag != "svg")
    title = next(map(text_of, titles), "")
    return Metadata(
        title=tidy(title) or tidy(metas.get("og:title", "")),
        site=next(filter(None, (tidy(metas.get(name, ""))[:200] for name in _SITES)), ""),
        date=_date(root, metas),
        licence=_licence(root),
        links=() if robots & {"nofollow", "none"} else _links(root, location, metas),
        noindex=bool(robots & {"noindex", "none"}),
        asks_password=any(i.get("type", "").lower() == "password" for i in root.iter("input")),
    )


def title_parts(title: str) -> list[str]:
    return _SEPARATOR.split(title)


def best_title(metadata: Metadata, heading: str) -> str:
    """The title without the site's name. The top heading tells which part is which."""
    parts = title_parts(metadata.title)
    others = [part for part in parts if part.casefold() != metadata.site.casefold()]
    if heading and heading != metadata.site:
        cut = (metadata.title.removeprefix(heading), metadata.title.removesuffix(heading)[-3:])
        if not others or not metadata.title or any(map(_SEPARATOR.match, cut)):
            return heading
    return metadata.title if len(others) in (0, len(parts)) else " – ".join(others)


def _date(root: Element, metas: dict[str, str]) -> str | None:
    """Only a date that is marked as one. One found in the text is often that of something else."""
    stated = [metas.get(name, "") for name in _DATES]
    for script in root.iter("script"):
        if script.get("type") == "application/ld+json":
            stated += _LINKED_DATA_DATE.findall(script.text or "")[:1]
    times = [time.get("datetime", "") for time in root.iter("time")]
    return next(filter(None, map(day_in, stated + (times if len(times) == 1 else []))), None)


def _licence(root: Element) -> str | None:
    """A link to a licence elsewhere than in the footer may be a picture's credit."""
    for link in root.iter("link", "a"):
        href = link.get("href", "")
        declared = "license" in link.get("rel", "")
        if "creativecommons" in href and (match := _CREATIVE_COMMONS.search(href)):
            if declared or next(link.iterancestors("footer"), None) is not None:
                return f"CC0 {match[3]}" if match[2] else f"CC {match[1].upper()} {match[3]}"
        elif declared and (name := tidy(text_of(link)) or (is_url(href) and tidy(href))):
            return name[:200]
    return None


def _links(root: Element, location: str, metas: dict[str, str]) -> tuple[str, ...]:
    if not is_url(location):
        return ()
    hrefs = _REFRESH.findall(metas.get("refresh", ""))
    hrefs += root.xpath("//frame/@src | //iframe/@src | //embed/@src | //object/@data")
    hrefs += (
        a.get("href", "") for a in root.iter("a", "area") if "nofollow" not in a.get("rel", "")
    )
    base = base_of(root, location) or location
    distinct = dict.fromkeys(href.strip().partition("#")[0] for href in hrefs)
    urls = (joined(base, href) for href in list(distinct)[:MAX_LINKS] if href)
    return tuple(dict.fromkeys(filter(is_url, urls)))


def base_of(root: Element, location: str) -> str:
    """The address that the page's <base> gives its links, or ""."""
    bases = (joined(location, base.get("href", "")) for base in root.iter("base"))
    return next(filter(is_url, bases), "")
