"""Local files and folders, as documents, rows and lists of addresses."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from readladder.core.errors import BadInput, OverLimit
from readladder.core.page import Page
from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats.detection import HEAD, check_size, container_of, format_of, opening
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.jsonl import check_rows
from readladder.crawler.formats.linked import SAVED_WITH_A_PAGE, Beside, saved_page
from readladder.crawler.formats.sitemaps import Sitemap, parse_sitemap
from readladder.crawler.formats.table import (
    HTML,
    JSON_LINES,
    MARKDOWN,
    NOTEBOOK,
    PICTURE,
    RESTRUCTURED,
)
from readladder.crawler.outcome import Outcome, Reason
from readladder.text.decoding import decode

_LISTS = ("", ".txt", ".text", ".xml", ".gz", ".rss", ".atom", ".csv", ".tsv", ".urls", ".list")
_COMPANIONS = (*PICTURE.suffixes, ".svg", ".avif", ".ico", ".css", ".js")
_COMPANION = re.compile("|".join(map(re.escape, _COMPANIONS)))
_LINKING = (".css", *(x for e in (HTML, MARKDOWN, RESTRUCTURED, NOTEBOOK) for x in e.suffixes))
_LATER_PART = re.compile(r"(.*\.zim)(?!aa)[a-z]{2}")  # of a split archive
# Hidden files, Word's locks, editors' backups, and what Windows and macOS leave behind.
_LITTER = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)


@dataclass(frozen=True)
class LocalFile:
    location: Path
    path: str  # below the folder that was added
    beside: Beside | None = None  # finds a page's own style sheets


def local_files(source: Path) -> Iterator[LocalFile]:
    """The file, or those below the folder, in a fixed order.

    A link that leads out of the folder is left out: its text would be shown to every reader.
    A folder that can't be listed is given as a file, which `contents` then reports.
    """
    if not source.is_dir():
        yield LocalFile(source, source.name, partial(file_within, source.parent))
        return
    inside, pending = source.resolve(), [source]
    while pending:
        path = pending.pop()
        if path.is_symlink() and path != source:
            target = Path(os.path.realpath(path))
            if not (target.is_relative_to(inside) and target.is_file()):
                continue
        try:
            names = {entry.name for entry in path.iterdir()}
        except OSError:
            yield LocalFile(path, path.relative_to(source).as_posix(), partial(file_within, source))
        else:
            pending += (path / n for n in sorted(names, reverse=True) if not _is_litter(n, names))


def file_within(folder: Path, name: str) -> Path | None:
    """The file at this path below the folder, unless a link takes it out of there."""
    with suppress(OSError, ValueError):
        file = Path(os.path.realpath(folder / name))
        if file.is_relative_to(folder.resolve()) and file.is_file():
            return file
    return None


def without_companions(files: Iterable[LocalFile], settings: ReadingSettings) -> list[LocalFile]:
    """Without the pictures, style sheets and scripts that another of the files names.

    Any mention counts, so a picture in a draft or in hidden text never becomes a page of its own.
    """
    named = [(file, PurePosixPath(file.path.lower()).name) for file in files]
    unused = {name for _, name in named if name.endswith(_COMPANIONS)}
    lengths = set(map(len, unused))
    for file, name in named:
        if unused and name.endswith(_LINKING) and file.location.is_file():
            with suppress(OSError), file.location.open("rb") as opened:
                text = unquote(decode(opened.read(settings.max_document_mb * MEGABYTE))).lower()
                for end in (each.end() for each in _COMPANION.finditer(text)):
                    starts = (end - n for n in lengths if not text[end - n - 1 : end - n].isalnum())
                    unused -= {text[start:end] for start in starts}
    return [file for file, name in named if name in unused or not name.endswith(_COMPANIONS)]


def without_litter(paths: Iterable[str]) -> set[str]:
    """Those of an uploaded folder's paths that `local_files` would give."""
    below: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    steps = {path: tuple(path.split("/")) for path in paths}
    for parts in steps.values():
        for depth, name in enumerate(parts):
            below[parts[:depth]].add(name)
    return {
        path
        for path, parts in steps.items()
        if not any(_is_litter(name, below[parts[:depth]]) for depth, name in enumerate(parts))
    }


def checked_source(source: Path, settings: ReadingSettings) -> Path:
    """The absolute path of a folder, or of a file that can be read."""
    path = source.expanduser().resolve()
    if not path.exists():
        raise BadInput(f"There is no file or folder {source}: check the path.")
    if not path.is_dir():
        for file in local_files(path):
            check_file(file, settings)
    return path


def check_file(file: LocalFile, settings: ReadingSettings) -> None:
    """Raise BadInput for a fault that should stop an `add` of this file before it starts."""
    path = file.location
    if path.is_file() and _holds_rows(path):
        check_rows(path, settings)
        return
    for item in contents(file, settings):
        if isinstance(item, Outcome) and item.location == str(path):
            error = OverLimit if item.reason is Reason.TOO_LARGE else BadInput
            named = item.detail.startswith(str(path))
            raise error(item.detail if named else f"{path}: {item.reason}: {item.detail}")
        return


def contents(
    file: LocalFile, settings: ReadingSettings
) -> Iterator[Document | Page | Outcome | Sitemap]:
    """What the file holds. A fault is an Outcome, so that it costs a folder this file alone."""
    path, location = file.location, str(file.location)
    try:
        if location != (legible := location.encode(errors="replace").decode()):
            yield Outcome(legible, Reason.UNREADABLE, "its name is not valid UTF-8; rename it")
        elif path.exists() and not (path.is_file() or path.is_dir()):
            yield Outcome(location, Reason.UNSUPPORTED, "it is a pipe or a device; name a file")
        elif container := JSON_LINES if _holds_rows(path) else container_of(path.name):
            yield from container.read(path, settings)
        else:
            yield _whole(file, settings)
    except Skipped as skip:
        yield Outcome(location, skip.reason, skip.detail)
    except BadInput as error:
        reason = Reason.TOO_LARGE if isinstance(error, OverLimit) else Reason.UNREADABLE
        yield Outcome(location, reason, str(error))
    except OSError as error:
        yield Outcome(location, Reason.UNREADABLE, f"{error.strerror}; check the file")


def _whole(file: LocalFile, settings: ReadingSettings) -> Document | Sitemap:
    path, location = file.location, str(file.location)
    size = path.stat().st_size
    if path.suffix.lower() in _LISTS:
        if size > settings.max_unpacked_mb * MEGABYTE and path.suffix.lower() == ".xml":
            cure = "split it, or raise reading.max_unpacked_mb"
            raise Skipped(Reason.TOO_LARGE, f"it is over {settings.max_unpacked_mb} MB; {cure}")
        if size <= settings.max_unpacked_mb * MEGABYTE and (
            sitemap := parse_sitemap(path.read_bytes(), location, settings)
        ):
            return sitemap
    check_size(size, format_ := format_of(_head(path), location), settings)
    data = path.read_bytes()
    if format_ is HTML and file.beside:
        data = saved_page(data, file.path, file.beside, settings.max_page_mb * MEGABYTE)
    return Document(location, data, None, file.path)


def _holds_rows(path: Path) -> bool:
    """JSON Lines, also where Notepad has added ".txt" to the name."""
    suffix = path.suffix.lower()
    if suffix in JSON_LINES.suffixes:
        return True
    readable = suffix in ("", ".txt", ".json") and os.access(path, os.R_OK) and path.is_file()
    return readable and opening(_head(path)).startswith('{"')


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD)


def _is_litter(name: str, siblings: set[str]) -> bool:
    if saved := SAVED_WITH_A_PAGE.fullmatch(name):
        return f"{saved[1]}.html" in siblings or f"{saved[1]}.htm" in siblings
    if part := _LATER_PART.fullmatch(name):
        return f"{part[1]}aa" in siblings
    return bool(_LITTER.fullmatch(name))
