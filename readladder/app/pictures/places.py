"""Where a page's linked pictures lie: in its folder, its upload or its archive, or on the web."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from readladder.crawler.formats.archived import SCHEME
from readladder.crawler.formats.detection import container_of
from readladder.crawler.formats.files import file_within
from readladder.crawler.formats.table import FOLDER, WARC, ZIM, Format
from readladder.crawler.formats.zim import archive_name
from readladder.crawler.pictures.image import Absent
from readladder.crawler.pictures.links import local_name, web_address
from readladder.crawler.urls import is_url
from readladder.indexer.store.database import Store
from readladder.indexer.store.originals import Provenance
from readladder.indexer.store.source_names import UPLOADED

NOT_THERE = Absent("it didn't come with the page; add the folder that holds them both")
_ON_THE_WEB = Absent("it is on the web, and nothing is fetched for a file; save it beside the page")


class Place(NamedTuple):
    basis: str  # changes when the picture may have
    file: Path | None = None  # None on the web
    address: str = ""  # on the web, or within the file
    container: Format | None = None


@dataclass(frozen=True)
class Places:
    store: Store
    uploads: Mapping[str, Path]  # that came with this command, by origin

    def of(self, link: str, origin: str, read: Provenance) -> Place | Absent | None:
        """None if what the page came with is out of reach now, so that nothing is known."""
        if is_url(origin):
            address = web_address(link, read.location)
            return Place(read.original, None, address) if address else Absent("it has no address")
        if container := ZIM if origin.startswith(SCHEME) else container_of(origin):
            return self._in_container(link, origin, read.location, container)
        if is_url(link):
            return _ON_THE_WEB
        if origin.startswith(UPLOADED):
            if origin not in self.uploads:
                return None
            name = local_name(link, origin.removeprefix(UPLOADED))
            return _file(self._uploaded(name, link, origin) if name else None)
        if not ((named := self.store.named_for(origin)) and Path(origin).exists()):
            return None
        folder = Path(named).parent if named == origin else Path(named)
        name = local_name(link, Path(origin).relative_to(folder).as_posix())
        return _file(name and (file_within(folder, name) or _served(folder, name, link)))

    def _uploaded(self, name: str, link: str, origin: str) -> Path | None:
        """A link from a site's root starts at the uploaded folder. Loose files have no folders."""
        top, in_folder, _ = origin.partition("/")
        rooted = [f"{top}/{each}{name}" for each in _ROOTS] if link.startswith("/") else []
        loose = [] if in_folder else [UPLOADED + name.rpartition("/")[2]]
        return next(filter(None, map(self.uploads.get, [UPLOADED + name, *rooted, *loose])), None)

    def _in_container(
        self, link: str, origin: str, location: str, container: Format
    ) -> Place | Absent | None:
        if origin.startswith(SCHEME):
            file = Path(self.store.get("archives", {}).get(archive_name(origin), ""))
        else:
            file = self.uploads.get(origin, Path()) if origin.startswith(UPLOADED) else Path(origin)
        if not file.is_file():
            return None
        if container is WARC:
            address = web_address(link, location)
        elif container is FOLDER:
            address = local_name(link, location.removeprefix(f"{origin}/"))
        else:  # Older archives keep their pages below "A/", which addresses leave out.
            archive, _, path = location.partition("/")
            name = local_name(link, unquote(path)) or local_name(link, f"A/{unquote(path)}")
            address = name and f"{archive}/{quote(name)}"
        return Place(_version(file), file, address, container) if address else NOT_THERE


_ROOTS = ("", "static/", "public/", "docs/")  # the folders that site generators serve at "/"


def _served(folder: Path, name: str, link: str) -> Path | None:
    found = (file_within(folder, root + name) for root in _ROOTS if link.startswith("/"))
    return next(filter(None, found), None)


def _file(file: Path | str | None) -> Place | Absent:
    return Place(_version(file), file) if isinstance(file, Path) else NOT_THERE


def _version(file: Path) -> str:
    stat = file.stat()
    return f"{stat.st_size} {stat.st_mtime_ns}"
