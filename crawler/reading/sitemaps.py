"""Lists of addresses: sitemaps, their indexes, feeds, and plain lists of URLs."""

from dataclasses import dataclass

from crawler.reading.decoding import decode
from crawler.reading.settings import ReadingSettings
from crawler.web.urls import is_url


@dataclass(frozen=True)
class Sitemap:
    pages: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()


def parse_sitemap(data: bytes, location: str, settings: ReadingSettings) -> Sitemap | None:
    """The addresses that the data lists, or None if it is no such list."""
    if b"<urlset" in data[:2000] or b"<sitemapindex" in data[:2000]:
        from lxml import etree

        root = etree.fromstring(data, etree.XMLParser(recover=True, resolve_entities=False))
        urls = tuple(loc.text.strip() for loc in root.iterfind("*/{*}loc") if loc.text)
        return Sitemap(urls) if root.tag.endswith("urlset") else Sitemap((), urls)
    lines = decode(data).split() if is_url(decode(data[:100])) else []
    return Sitemap(tuple(lines)) if lines and all(map(is_url, lines)) else None
