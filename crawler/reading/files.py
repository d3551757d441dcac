"""Local files and folders, as documents, rows and lists of addresses."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from crawler.outcome import Outcome
from crawler.page import Page
from crawler.reading.documents import Document
from crawler.reading.jsonl import check_rows, pages_in
from crawler.reading.settings import ReadingSettings
from crawler.reading.sitemaps import Sitemap, parse_sitemap


@dataclass(frozen=True)
class LocalFile:
    location: Path
    path: str  # below the folder that was added


def local_files(source: Path) -> Iterator[LocalFile]:
    if not source.is_dir():
        yield LocalFile(source, source.name)
    for file in filter(Path.is_file, sorted(source.rglob("[!.]*"))):
        yield LocalFile(file, file.relative_to(source).as_posix())


def check_file(file: LocalFile, settings: ReadingSettings) -> None:
    if file.location.suffix == ".jsonl":
        check_rows(file.location, settings)


def contents(
    file: LocalFile, settings: ReadingSettings
) -> Iterator[Document | Page | Outcome | Sitemap]:
    if file.location.suffix == ".jsonl":
        yield from pages_in(file.location, settings)
        return
    location, data = str(file.location), file.location.read_bytes()
    yield parse_sitemap(data, location, settings) or Document(location, data, None, file.path)
