"""A ZIP file of XML parts, as office documents and e-books are, read within the limit."""

import io
import lzma
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO
from urllib.parse import unquote

from lxml import etree

from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.html.tree import Element
from readladder.crawler.outcome import Reason

# zipfile raises RuntimeError for a locked entry or an unknown method, and bz2 raises OSError.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError),
    *(etree.LxmlError, KeyError, ValueError),
)
# Strict Open XML is the usual kind under other names.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


class Archive:
    """Only the parts that are read count towards the limit, and pictures have their own."""

    def __init__(self, file: zipfile.ZipFile, settings: ReadingSettings) -> None:
        self._file = file
        self._entries = _entries(file)
        self.settings = settings
        self._unpacked = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def size(self, name: str) -> int:
        return self._entries[name.lower()].file_size

    def picture(self, name: str) -> bytes:
        """A part with a limit of its own. One that is damaged or past the limit is empty."""
        with suppress(*DAMAGE):
            if self.size(name) <= self.settings.max_picture_mb * MEGABYTE:
                return self._file.read(self._entries[name.lower()])
        return b""

    def copy(self, target: IO[bytes], parts: dict[str, bytes]) -> None:
        """Write the archive with these parts replaced, and with no link that leads out of it."""
        with zipfile.ZipFile(target, "w") as copy:
            for name, entry in self._entries.items():
                data = parts.get(entry.filename) or self.picture(name)
                if name.endswith(".rels"):
                    links = self.optional_xml(name)
                    links[:] = [each for each in links if each.get("TargetMode") != "External"]
                    data = etree.tostring(links)
                copy.writestr(entry.filename, data)
                if target.tell() > 2 * self.settings.max_document_mb * MEGABYTE:
                    raise Skipped(Reason.TOO_LARGE)

    def count(self, name: str) -> None:
        """zipfile never gives more than an entry's stated size, so that can be trusted."""
        self._unpacked += self.size(name)
        if self._unpacked > (limit := self.settings.max_unpacked_mb) * MEGABYTE:
            cure = "split it, or raise reading.max_unpacked_mb"
            raise Skipped(Reason.TOO_LARGE, f"it unpacks to over {limit} MB; {cure}")

    def read(self, name: str) -> bytes:
        self.count(name)
        entry = self._entries[name.lower()]
        with self._file.open(entry) as part:
            return part.read(entry.file_size)

    def xml(self, name: str) -> Element:
        data = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", self.read(name))
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(data.lstrip(), parser)
        etree.strip_elements(root, etree.Entity, with_tail=False)
        return root

    def optional_xml(self, name: str | None) -> Element:
        """A part that the text can do without. One that is missing or broken is empty."""
        try:
            return self.xml(name or "")
        except DAMAGE:
            return etree.Element("missing")

    def related(self, part: str) -> dict[str, str]:
        """The names of the parts that an Open XML part refers to, by id and by kind."""
        folder, name = posixpath.split(part)
        found = {}
        for link in self.optional_xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            if (target := resolved(link.get("Target", ""), part)) in self:
                found[link.get("Id", "")] = found[link.get("Type", "").rpartition("/")[2]] = target
        return found


@contextmanager
def opened(data: bytes, kind: str, settings: ReadingSettings) -> Iterator[Archive]:
    """Damage that comes to light while the archive is open is raised as Skipped."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as file:
            yield Archive(file, settings)
    except DAMAGE as error:
        detail = f"it is damaged or no {kind} file; open it, and save it again"
        raise Skipped(Reason.UNREADABLE, detail) from error


def checksums(data: bytes) -> dict[str, int]:
    """Each part's, by its name in lower case. There are none if the bytes are no archive."""
    with suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: entry.CRC for name, entry in _entries(file).items()}
    return {}


def _entries(file: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    return {each.filename.replace("\\", "/").lower(): each for each in file.infolist()}


def resolved(link: str, part: str) -> str:
    """The name of the part that a link in this one leads to."""
    path = posixpath.join("/", posixpath.dirname(part), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")
