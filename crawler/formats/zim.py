"""The documents in a ZIM file, Kiwix's offline copy of a site. They are read one at a time."""

import glob
import re
import struct
from bisect import bisect
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from lxml.etree import ParserError

from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats.archived import SCHEME, standalone
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.table import HTML, PDF, Format
from readladder.crawler.outcome import Outcome, Reason
from readladder.crawler.urls import is_fetchable

DAMAGED = "it is damaged, cut short or no ZIM file; download it again"

_FORMATS = {media: format_ for format_ in (HTML, PDF) for media in format_.media_types}
_COUNT = re.compile(r"(?:text/html|application/pdf)(?:; ?\w+=[\w-]+)*=(\d+)")
_MAX_REDIRECTS = 10
# A redirect to a part of an article is stored as a tiny page that sends the browser on.
_FORWARDING = re.compile(rb"""http-equiv=["']?refresh["']?\s+content=["']0\s*;""", re.IGNORECASE)
_PLACEHOLDER = b"download_error_placeholder.css"  # Kiwix links it where an article failed
_LONGEST_ENTRY = 4096  # bytes
_TINY = 2000  # bytes


@dataclass(frozen=True)
class Zim:
    """An open archive. Its methods raise Skipped for damage.

    An entry's address is `zim:NAME/PATH`, which a later edition keeps, wherever its file lies.
    """

    archive: Any  # libzim's
    name: str

    @classmethod
    def open(cls, path: Path) -> "Zim":
        try:
            from libzim.reader import Archive
        except ImportError:
            cure = 'in readladder\'s folder, run `pip install ".[zim]"`'
            raise Skipped(Reason.UNSUPPORTED, f"ZIM files need libzim; {cure}") from None
        with _reading():
            archive = Archive(path)
            return cls(archive, quote(_metadata(archive, "Name") or str(archive.uuid), safe=""))

    @property
    def edition(self) -> str:
        return str(self.archive.uuid)

    @property
    def has_text_index(self) -> bool:
        return bool(self.archive.has_fulltext_index)

    @property
    def page_count(self) -> int:
        """As the archive states it. One that doesn't has its redirects counted too."""
        with _reading():
            counts = _COUNT.findall(_metadata(self.archive, "Counter"))
            return sum(map(int, counts)) or int(self.archive.article_count)

    def addresses(self) -> Iterator[str]:
        """Of every page, without redirects and assets."""
        with _reading():
            for namespace, path in _entries(Path(self.archive.filename)):
                if not self.archive.has_new_namespace_scheme:
                    path = f"{namespace}/{path}"
                elif namespace != "C":  # The others hold metadata and indexes.
                    continue
                entry = self.archive.get_entry_by_path(path)
                if not entry.is_redirect and (address := self._address(entry)):
                    yield address

    def titled(self, title: str) -> str | None:
        """The address of the page with this title, or of the one that it redirects to."""
        with _reading():
            for spelling in filter(None, _spellings(title)):
                if self.archive.has_entry_by_title(spelling):
                    return self._address(self.archive.get_entry_by_title(spelling))
        return None

    def search(self, query: str, wanted: int) -> list[str]:
        """The best pages' addresses, by their text if that is indexed, and else by their titles."""
        from libzim.search import Query, Searcher
        from libzim.suggestion import SuggestionSearcher

        if not query.strip():  # libzim would end the process.
            return []
        most = 5 * wanted  # Several redirects may lead to one page.
        with _reading():
            if self.has_text_index:
                paths = Searcher(self.archive).search(Query().set_query(query)).getResults(0, most)
            elif self.archive.has_title_index:
                paths = SuggestionSearcher(self.archive).suggest(query).getResults(0, most)
            else:
                paths = self._starting_with(query, most)
            addresses = (self._address(self.archive.get_entry_by_path(path)) for path in paths)
            return list(dict.fromkeys(filter(None, addresses)))[:wanted]

    def _starting_with(self, words: str, most: int) -> Iterator[str]:
        """With no index at all, libzim matches the first letters of titles, in their exact case."""
        from libzim.suggestion import SuggestionSearcher

        whole = re.compile(rf"{re.escape(words)}s?\b", re.IGNORECASE)  # not "Ringo" for "ring"
        for spelling in _spellings(words):
            for path in SuggestionSearcher(self.archive).suggest(spelling).getResults(0, most):
                if whole.match(self.archive.get_entry_by_path(path).title):
                    yield path

    def document(self, address: str, max_bytes: int) -> Document:
        path = unquote(address.partition("/")[2])
        with _reading():
            # Older archives keep their pages below "A/", which addresses leave out.
            found = next(filter(self.archive.has_entry_by_path, [path, f"A/{path}"]), None)
            if not found:
                raise Skipped(Reason.GONE, "it is not in this edition of the archive")
            item = self.archive.get_entry_by_path(found).get_item()
            format_ = _format_of(item)
            if not format_:
                raise Skipped(Reason.UNSUPPORTED, item.mimetype[:80])
            if item.size > max_bytes:
                raise Skipped(Reason.TOO_LARGE, f"over {max_bytes:,} bytes")
            data = bytes(item.content)
            if format_ is not HTML:
                return Document(address, data, item.mimetype)
            if _PLACEHOLDER in data:
                raise Skipped(Reason.ERROR_PAGE, "the archive's maker couldn't fetch this article")
            site, licence = (_metadata(self.archive, name) for name in ("Title", "License"))
            url = self._crawled_from(path)
        try:
            return Document(
                address, standalone(data, url, site, licence), "text/html; charset=utf-8"
            )
        except ParserError:
            raise Skipped(Reason.NO_TEXT) from None

    def picture(self, address: str, most: int) -> bytes | None:
        """The first `most` bytes of an entry, if the archive has it."""
        path = unquote(address.partition("/")[2])
        with _reading():
            found = next(filter(self.archive.has_entry_by_path, [path, f"A/{path}"]), None)
            item = self.archive.get_entry_by_path(found).get_item() if found else None
            return bytes(item.content[:most]) if item else None

    def _crawled_from(self, path: str) -> str | None:
        """In an archive that was made from a crawl, a path is the URL without its scheme."""
        url = f"https://{path}"
        crawled = "warc2zim" in _metadata(self.archive, "Scraper")
        return url if crawled and "." in path.partition("/")[0] and is_fetchable(url) else None

    def _address(self, entry: Any) -> str | None:
        """Of the page that the entry is or leads to; None for anything else."""
        for _ in range(_MAX_REDIRECTS):
            if entry.is_redirect:
                entry = entry.get_redirect_entry()
        if entry.is_redirect or not _format_of(item := entry.get_item()):
            return None
        if item.size < _TINY and _FORWARDING.search(item.content):
            return None
        path = item.path if self.archive.has_new_namespace_scheme else item.path.removeprefix("A/")
        return f"{SCHEME}{self.name}/{quote(path, safe='/(),')}"


def documents_in(path: Path, settings: ReadingSettings) -> Iterator[Document | Outcome]:
    """Every page of an archive that is small enough to be added whole."""
    zim = Zim.open(path)
    if zim.page_count > settings.max_zim_pages:
        raise Skipped(
            Reason.TOO_LARGE,
            f"it has {zim.page_count:,} pages, and the limit is {settings.max_zim_pages:,}; seed "
            "a domain with those on your subject, or raise reading.max_zim_pages",
        )
    max_bytes = max(settings.max_page_mb, settings.max_document_mb) * MEGABYTE
    for address in zim.addresses():
        try:
            yield zim.document(address, max_bytes)
        except Skipped as skip:
            yield Outcome(address, skip.reason, skip.detail)


def pictures_in(path: Path, addresses: Collection[str], most: int) -> Iterator[tuple[str, bytes]]:
    zim = Zim.open(path)
    for address in addresses:
        if archive_name(address) == zim.name and (data := zim.picture(address, most)):
            yield address, data


def archive_name(address: str) -> str:
    return address.removeprefix(SCHEME).partition("/")[0]


@contextmanager
def _reading() -> Iterator[None]:
    """libzim's own messages name the file's path, which an outcome must not."""
    try:
        yield
    except (RuntimeError, LookupError, UnicodeError, struct.error):
        raise Skipped(Reason.UNREADABLE, DAMAGED) from None


def _format_of(item: Any) -> Format | None:
    return _FORMATS.get(item.mimetype.partition(";")[0].strip().lower())


def _metadata(archive: Any, name: str) -> str:
    value = archive.get_metadata(name) if name in archive.metadata_keys else b""
    return str(value.decode(errors="replace")).strip()


def _spellings(title: str) -> list[str]:
    """As it is typed, as a wiki writes a title, and as a name."""
    return list(dict.fromkeys([title, title[:1].upper() + title[1:], title.title()]))


def _entries(file: Path) -> Iterator[tuple[str, str]]:
    """The namespace and path of each entry but the redirects, which libzim has no call to list.

    The header gives the number of entries and where their pointers start. An entry has its media
    type (0xFFFF for a redirect) at byte 0, its namespace at byte 3, and its path at byte 16.
    """
    split = file.suffix == ".zimaa"
    parts = sorted(file.parent.glob(f"{glob.escape(file.stem)}.zim[a-z][a-z]")) if split else [file]
    starts = [0, *accumulate(part.stat().st_size for part in parts)]
    with ExitStack() as stack:
        files = [stack.enter_context(part.open("rb")) for part in parts]

        def read(at: int, size: int) -> bytes:
            """From the parts of a split archive, as if they were one file."""
            if not size or (part := bisect(starts, at) - 1) == len(files):
                return b""
            files[part].seek(at - starts[part])
            data = files[part].read(size)
            return data + read(at + len(data), size - len(data)) if data else b""

        count, pointers = struct.unpack("<I4xQ", read(24, 16))
        for number in range(count):
            (start,) = struct.unpack("<Q", read(pointers + 8 * number, 8))
            entry = read(start, _LONGEST_ENTRY)
            if entry[:2] != b"\xff\xff":
                yield chr(entry[3]), entry[16:].partition(b"\0")[0].decode()
