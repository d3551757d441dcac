"""What can be added besides URLs, as a stream of documents, rows and lists of addresses."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from readladder.core.errors import BadInput
from readladder.core.page import Page
from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.files import (
    LocalFile,
    contents,
    local_files,
    without_companions,
    without_litter,
)
from readladder.crawler.formats.jsonl import pages_of, texts_by_id
from readladder.crawler.formats.linked import SAVED_WITH_A_PAGE, Beside
from readladder.crawler.formats.sitemaps import Sitemap
from readladder.crawler.formats.table import JSON_LINES
from readladder.crawler.outcome import Outcome, Reason
from readladder.indexer.store.source_names import UPLOADED
from readladder.text.characters import tidy

GIVEN = "documents"
"""The origin of the rows that a program gave."""

Content = Document | Page | Outcome | Sitemap


@dataclass(frozen=True)
class Upload:
    """A file with no lasting path. Its name may have folders, and never touches the disk."""

    name: str
    file: Path

    @property
    def path(self) -> str:
        parts = tidy(self.name).replace("\\", "/").split("/")
        return "/".join(part for part in parts if part.strip(".")) or "file"

    @property
    def origin(self) -> str:
        return UPLOADED + self.path


@dataclass(frozen=True)
class Input:
    origin: str
    items: Callable[[], Iterator[Content]]
    asked_for: str  # the file or folder that the operator gave
    depth: int = 0  # how far below that it lies
    named: Path | None = None  # the file or folder by which `refresh` finds it again
    file: LocalFile | None = None

    def member(self, location: str) -> "Input | None":
        """The file at this place in a ZIP, which counts as its folder. None for a web address."""
        inside = location.startswith(f"{self.origin}/")
        return replace(self, origin=location, depth=self.depth + 1) if inside else None


def from_paths(sources: Iterable[Path], settings: ReadingSettings) -> Iterator[Input]:
    for source in sources:
        in_folder = source.is_dir()
        files = local_files(source)
        for file in without_companions(files, settings) if in_folder else files:
            # A name that isn't UTF-8 can't be stored, and `contents` reports it.
            origin = str(file.location).encode(errors="replace").decode()
            items = partial(_unlisted, partial(contents, file, settings), origin, in_folder)
            named = source if origin == str(file.location) else None
            yield Input(origin, items, str(source), file.path.count("/") + in_folder, named, file)


def from_uploads(uploads: Sequence[Upload], settings: ReadingSettings) -> Iterator[Input]:
    """Several loose files count as a folder's, since people send a folder by choosing all of it."""
    files = {each.path: each.file for each in uploads}
    listed = without_litter(files) if len(files) > 1 else files
    found = (LocalFile(file, path) for path, file in files.items() if path in listed)
    for upload in (Upload(e.path, e.location) for e in without_companions(found, settings)):
        origin, depth = upload.origin, upload.path.count("/")
        items = partial(
            _unlisted, partial(_uploaded, upload, files.get, settings), origin, depth > 0
        )
        yield Input(origin, items, origin.partition("/")[0], depth or int(len(uploads) > 1))


def uploads_of(files: Iterable[tuple[str, Path]]) -> tuple[Upload, ...]:
    """Without a folder's litter, but for what was saved with a web page.

    Files that share a name are numbered, so that all are kept.
    """
    given = [Upload(*each) for each in files]
    wanted, uploads = without_litter([each.path for each in given]), dict[str, Upload]()
    for each in given:
        saved = SAVED_WITH_A_PAGE.fullmatch(PurePosixPath(each.path).parent.name)
        if each.path in wanted or saved:
            path = PurePosixPath(each.path)
            names = (str(path.with_stem(f"{path.stem} ({n})") if n > 1 else path) for n in count(1))
            name = next(name for name in names if name not in uploads)
            uploads[name] = Upload(name, each.file)
    return tuple(uploads.values())


def from_rows(rows: Iterable[Mapping[str, Any]]) -> Input:
    pages = pages_of(rows, GIVEN)  # which checks them
    return Input(GIVEN, lambda: pages, GIVEN)


def check_ids(sources: Sequence[Path], settings: ReadingSettings) -> None:
    """Raise BadInput if two files give one id to different texts."""
    found = (file.location for source in sources for file in local_files(source))
    named = (path for path in dict.fromkeys(found) if path.suffix.lower() in JSON_LINES.suffixes)
    files = [path for path in named if path.is_file() and os.access(path, os.R_OK)]
    owners: dict[str, tuple[Path, int]] = {}
    for path in files if files[1:] else ():
        texts = {page_id: hash(text) for page_id, text in texts_by_id(path, settings)}
        for page_id, text in texts.items():
            owner, its_text = owners.setdefault(page_id, (path, text))
            if text != its_text:
                raise BadInput(
                    f"{owner} and {path} give the id {page_id[:80]!r} to different texts: "
                    "make the ids distinct, or leave them out."
                )


def _unlisted(
    items: Callable[[], Iterable[Content]], origin: str, in_folder: bool
) -> Iterator[Content]:
    """Adding a folder must not start a crawl that no one asked for."""
    refusal = Outcome(
        origin, Reason.UNSUPPORTED, "It lists URLs: add it by its own name to fetch them."
    )
    return (refusal if in_folder and isinstance(item, Sitemap) else item for item in items())


def _uploaded(upload: Upload, beside: Beside, settings: ReadingSettings) -> Iterator[Content]:
    """Readers go by a file's suffix, so the file is read through a link that has the right one."""
    origin = upload.origin
    suffixes = [each for each in Path(upload.path).suffixes[-2:] if each[1:].isalnum()]
    with TemporaryDirectory() as folder:
        link = Path(folder, "upload" + "".join(suffixes)[-20:])
        with suppress(OSError):
            link.hardlink_to(upload.file)
        if not link.exists():
            shutil.copyfile(upload.file, link)

        def renamed(text: str) -> str:
            return text.replace(str(link), origin)

        for item in contents(LocalFile(link, upload.path, beside), settings):
            if isinstance(item, Document):  # With no path, nothing links readers to the original.
                yield replace(item, location=renamed(item.location), path=None)
            elif isinstance(item, Outcome):
                detail = item.detail.replace(str(link), upload.path)
                yield Outcome(renamed(item.location), item.reason, detail)
            else:
                yield replace(item, id=renamed(item.id)) if isinstance(item, Page) else item
