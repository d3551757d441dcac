"""A ZIP of files, read as the folder that it unpacks to. A file's address is `FILE.zip/PATH`."""

import shutil
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from readladder.core.page import Page
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats.archive import DAMAGE
from readladder.crawler.formats.detection import container_of
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.files import LocalFile, contents, without_companions, without_litter
from readladder.crawler.formats.sitemaps import Sitemap
from readladder.crawler.formats.table import JSON_LINES
from readladder.crawler.outcome import Outcome, Reason
from readladder.text.characters import tidy

MOST_FILES = 50_000

_UTF8 = 0x800  # the flag of an entry whose name is marked as that


def documents_in(path: Path, settings: ReadingSettings) -> Iterator[Document | Page | Outcome]:
    """No name from the archive touches the disk: its files are unpacked under numbers."""
    with TemporaryDirectory() as folder:
        files, faults = _unpacked(path, Path(folder), settings)
        wanted = without_litter([*files, *faults])
        for name in sorted(wanted.intersection(faults)):
            yield Outcome(f"{path}/{name}", Reason.UNREADABLE, "it is damaged or needs a password")
        found = [LocalFile(files[name], name, files.get) for name in sorted(wanted - faults)]
        for file in without_companions(found, settings):
            yield from _renamed(file, f"{path}/{file.path}", settings)


def pictures_in(path: Path, names: Collection[str], most: int) -> Iterator[tuple[str, bytes]]:
    with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
        for name, entry in _entries(archive).items():
            if name in names:
                with suppress(*DAMAGE), archive.open(entry) as file:
                    yield name, file.read(most)


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    entries = {}
    for entry in archive.infolist():
        name = entry.filename
        with suppress(UnicodeError):  # macOS writes UTF-8, and doesn't say so.
            name = name if entry.flag_bits & _UTF8 else name.encode("cp437").decode()
        parts = [part for part in tidy(name).replace("\\", "/").split("/") if part.strip(".")]
        if parts and not entry.is_dir():
            entries["/".join(parts)] = entry
    return entries


def _unpacked(
    path: Path, folder: Path, settings: ReadingSettings
) -> tuple[dict[str, Path], set[str]]:
    """Each file's place on the disk, by its name, and the names of those that can't be read."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Skipped(Reason.UNREADABLE, "it is damaged or no ZIP file; pack it again") from None
    files, faults = {}, set()
    with archive:
        entries = _entries(archive)
        if len(entries) > MOST_FILES:
            raise Skipped(Reason.TOO_LARGE, f"it has over {MOST_FILES:,} files; unpack it first")
        if sum(each.file_size for each in entries.values()) > settings.max_zip_mb * MEGABYTE:
            cure = "unpack it first, or raise reading.max_zip_mb"
            raise Skipped(Reason.TOO_LARGE, f"it unpacks to over {settings.max_zip_mb} MB; {cure}")
        for number, (name, entry) in enumerate(entries.items()):
            suffix = Path(name).suffix[:20]
            target = folder / f"{number}{suffix * suffix[1:].isalnum()}"
            try:
                with archive.open(entry) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
                files[name] = target
            except DAMAGE:
                faults.add(name)
    return files, faults


def _renamed(
    file: LocalFile, address: str, settings: ReadingSettings
) -> Iterator[Document | Page | Outcome]:
    if container_of(file.path) not in (None, JSON_LINES):
        yield Outcome(
            address, Reason.UNSUPPORTED, "it is an archive in an archive; unpack it first"
        )
        return
    place = str(file.location)
    for item in contents(file, settings):
        if isinstance(item, Document):
            yield replace(item, location=address, path=None)
        elif isinstance(item, Outcome):
            location, detail = (e.replace(place, address) for e in (item.location, item.detail))
            yield Outcome(location, item.reason, detail)
        elif isinstance(item, Sitemap):
            yield Outcome(
                address, Reason.UNSUPPORTED, "it lists URLs; add it by itself to fetch them"
            )
        else:
            yield replace(item, id=item.id.replace(place, address))
