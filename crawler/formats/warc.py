"""The documents in a WARC or ARC file."""

import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import BufferedReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats.detection import HEAD, check_size, format_of
from readladder.crawler.formats.documents import Document
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.pictures.links import web_address
from readladder.crawler.robots_tags import robots_tags
from readladder.crawler.urls import is_fetchable, normalise

_DAMAGE = (ArchiveLoadFailed, StatusAndHeadersParserException, zlib.error, EOFError, AttributeError)
# What a page is drawn with. An archive holds dozens for each page, and no one looks for them.
_ASSETS = ("image/", "audio/", "video/", "font", "css", "javascript")


def documents_in(path: Path, settings: ReadingSettings) -> Iterator[Document | Outcome]:
    """Each page that was fetched with success, under its URL. Damage ends the file."""
    with path.open("rb") as file:
        try:
            for record in ArchiveIterator(file, arc2warc=True):
                if item := _item(record, settings):
                    yield item
        except _DAMAGE:
            detail = "the archive is damaged; get a new copy, or try `warcio recompress`"
            yield Outcome(str(path), Reason.UNREADABLE, detail)


def pictures_in(path: Path, urls: Collection[str], most: int) -> Iterator[tuple[str, bytes]]:
    """The first `most` bytes at each of the URLs that the archive has, or has a redirect for."""
    wanted = {url: [url] for url in urls}  # and those that lead to it
    with path.open("rb") as file, suppress(*_DAMAGE):
        for record in ArchiveIterator(file, arc2warc=True):
            address, http = (
                record.rec_headers.get_header("WARC-Target-URI", ""),
                record.http_headers,
            )
            if record.rec_type not in ("response", "resource") or not is_fetchable(address):
                continue
            if not (asked := wanted.pop(normalise(address), None)):
                continue
            if not http or http.get_statuscode() == "200":
                data = record.content_stream().read(most)
                yield from ((url, data) for url in asked)
            elif target := web_address(http.get_header("Location", ""), address):
                wanted.setdefault(target, []).extend(asked)


def _item(record: Any, settings: ReadingSettings) -> Document | Outcome | None:
    address, http = record.rec_headers.get_header("WARC-Target-URI", ""), record.http_headers
    if record.rec_type not in ("response", "resource") or not is_fetchable(address):
        return None
    url = normalise(address)
    content_type = (http or record.rec_headers).get_header("Content-Type", "")
    if url.endswith("/robots.txt") or any(kind in content_type for kind in _ASSETS):
        return None
    if http and http.get_statuscode() != "200":
        return None
    tags = [value for name, value in http.headers if name.lower() == "x-robots-tag"] if http else []
    if "noindex" in robots_tags(tags):
        return Outcome(url, Reason.NOINDEX)
    packing = http and http.get_header("Content-Encoding", "").lower()
    if packing == "br" and packing not in BufferedReader.get_supported_decompressors():
        return Outcome(url, Reason.UNREADABLE, "it is packed with Brotli; install brotlicffi")
    data = record.content_stream().read(
        max(settings.max_page_mb, settings.max_document_mb) * MEGABYTE + 1
    )
    try:
        check_size(len(data), format_of(data[:HEAD], url, content_type), settings)
    except Skipped as skip:
        return Outcome(url, skip.reason, skip.detail)
    record.raw_stream.read(HEAD)  # what may follow the last chunk
    if getattr(record.raw_stream, "limit", 0):
        return Outcome(url, Reason.UNREADABLE, "the archive ends within this page")
    return Document(url, data, content_type or None)
