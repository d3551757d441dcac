"""Lists of addresses: sitemaps and their indexes, RSS and Atom feeds, and plain lists of URLs."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from readladder.core.errors import BadInput, OverLimit
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.equations import name_of
from readladder.crawler.formats.detection import opening, suffix_of
from readladder.crawler.urls import is_url
from readladder.text.decoding import decode

_GZIP = b"\x1f\x8b"
_ROOT = re.compile(
    r"(?:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+"
    r"<(?:\w+:)?(urlset|sitemapindex|rss|feed|RDF)[\s>/]",
    re.DOTALL,
)
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[[^\]]*+\]\]>)|&(?!#?\w+;)")
_URL = re.compile(r'(?:https?://|(?<![^\s",;])www\.)[^\s<>"]+', re.IGNORECASE)
_NEXT_CELL = re.compile(r"[,;](?=https?://|$)", re.IGNORECASE)
_TITLE_LINES = 3
_LABEL_WORDS = 12


@dataclass(frozen=True)
class Sitemap:
    pages: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()


def parse_sitemap(data: bytes, location: str, settings: ReadingSettings) -> Sitemap | None:
    """The addresses that the data lists, or None if it is no such list."""
    if data.startswith(_GZIP):
        data = _unpacked(data, location, settings)
    head = opening(data)
    if root := _ROOT.match(head):
        urls = _distinct(_entries(decode(data), location))
        return Sitemap((), urls) if root[1] == "sitemapindex" else Sitemap(urls)
    markup = head.startswith(("<", "{", "%PDF", "PK")) and not is_url(head[1:])
    if markup or not _URL.search(head) or suffix_of(location) in (".md", ".markdown"):
        return None
    urls = _distinct(_listed(decode(data), suffix_of(location)))
    return Sitemap(urls) if urls else None


def _unpacked(data: bytes, location: str, settings: ReadingSettings) -> bytes:
    limit = settings.max_unpacked_mb * MEGABYTE
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except EOFError as error:
        raise BadInput(f"{location} is cut short; get a new copy") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BadInput(f"{location} is a damaged gzip file; get a new copy") from error
    if len(data) > limit:
        raise OverLimit(
            f"{location} unpacks to over {settings.max_unpacked_mb} MB; "
            "split it, or raise reading.max_unpacked_mb"
        )
    return data


def _entries(xml: str, location: str) -> Iterator[str]:
    from lxml import etree

    # Sites often leave the "&" of a query bare, and the parser would drop what follows it.
    data = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", xml.strip()).encode()
    entries = ("{*}url", "{*}sitemap", "{*}item", "{*}entry")
    events = etree.iterparse(
        io.BytesIO(data), tag=entries, encoding="utf-8", recover=True, resolve_entities=False
    )
    try:
        for _, entry in events:
            if name_of(entry.getparent()) in ("urlset", "sitemapindex", "channel", "feed", "RDF"):
                address = next(filter(None, map(str.strip, _addresses(entry))), "")
                yield urljoin(location, address) if re.match("/[^/]", address) else address
                entry.clear()
    except etree.XMLSyntaxError as error:
        raise BadInput(f"{location} is not well-formed XML; mend line {error.lineno}") from error


def _addresses(entry: Any) -> Iterator[str]:
    """Where an entry may give its address, best first."""
    yield entry.findtext("{*}loc", "")
    for link in entry.iterfind("{*}link"):
        if link.get("rel", "alternate") == "alternate":
            yield link.get("href") or link.text or ""
    yield entry.findtext("{*}guid", "")
    yield entry.text or ""


def _listed(text: str, suffix: str) -> list[str]:
    """The URLs, if nearly every line has one and little else. Otherwise the text is a page."""
    table = suffix in (".csv", ".tsv")
    urls, others, lines = list[str](), 0, 0
    for line in text.splitlines():
        if not line.strip(' \t,;"') or line.lstrip().startswith("#"):
            continue
        found = _URL.findall(_NEXT_CELL.sub(" ", line.rstrip(" \t,;")))
        if not table and _is_prose(line):
            return []
        if table and found and f'"{found[0]}"' not in line:
            found = [re.split("[,;]", url)[0] for url in found]
        urls += (_unwrapped(url) for url in found)
        lines, others = lines + bool(found), others + (not found)
    return urls if others <= max(min(_TITLE_LINES, lines), lines / 4) else []


def _is_prose(line: str) -> bool:
    words = _URL.sub(" ", line).split()
    return len(words) > _LABEL_WORDS or (len(words) > 1 and line.rstrip().endswith("."))


def _unwrapped(url: str) -> str:
    url = url.rstrip(",;")
    url = url[:-1] if url.endswith(")") and url.count(")") > url.count("(") else url
    return url if is_url(url) else f"https://{url}"


def _distinct(urls: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(is_url, dict.fromkeys(urls)))
