"""From a document's bytes to its pages. Fetched and local documents take this one path."""

from dataclasses import dataclass

from crawler.hosts import host_of
from crawler.outcome import Outcome, Reason
from crawler.page import Page
from crawler.reading.decoding import decode
from crawler.reading.plain import blocks_of
from crawler.reading.settings import ReadingSettings
from crawler.reading.titles import title_from
from crawler.web.urls import is_url


@dataclass(frozen=True)
class Document:
    location: str  # a URL, or an absolute path
    data: bytes
    content_type: str | None = None
    path: str | None = None  # of a local file, below the folder that was added


@dataclass(frozen=True)
class Reading:
    pages: tuple[Page, ...]
    outcome: Outcome
    links: tuple[str, ...] = ()


def read_document(document: Document, settings: ReadingSettings) -> Reading:
    location, text, title, source = document.location, decode(document.data), "", ""
    url = location if is_url(location) else None
    links: tuple[str, ...] = ()
    if text.lstrip().startswith("<"):
        from urllib.parse import urljoin

        import trafilatura

        if (tree := trafilatura.load_html(text)) is not None:
            title = tree.findtext(".//title") or ""
            source = "".join(tree.xpath("//meta[@property='og:site_name']/@content"))
            links = tuple(filter(is_url, (urljoin(location, h) for h in tree.xpath("//a/@href"))))
        text = (trafilatura.extract(text, include_comments=False) or "").replace("\n", "\n\n")
    if not (blocks := blocks_of(text)):
        return Reading((), Outcome(location, Reason.NO_TEXT), links)
    title = title.strip() or title_from(blocks)
    page = Page(location, title, blocks, url, document.path, source or host_of(url))
    return Reading((page,), Outcome(location, Reason.STORED), links)
