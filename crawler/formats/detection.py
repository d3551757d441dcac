"""Which format a document has. Its bytes count for more than its name or a server's word."""

import re
from pathlib import PurePosixPath

from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats.table import FORMATS, HTML, MARKDOWN, PDF, PDF_SIGNATURE, Format
from readladder.crawler.outcome import Reason
from readladder.crawler.urls import is_url

HEAD = 2048  # bytes that are enough to tell

_DOCUMENTS = [each for each in FORMATS if not each.is_container]
_SUFFIXES = {suffix: each for each in _DOCUMENTS for suffix in each.suffixes}
_TYPES = {media: each for each in _DOCUMENTS for media in each.media_types}
_CURES = {
    ".json": 'save it as JSON Lines: one whole JSON object a line, each with a "text"',
    ".pages": "save it as .docx or PDF",
    ".key": "save it as .pptx or PDF",
    ".svg": "no page shows this picture",
    **dict.fromkeys((".heic", ".heif"), "save it as JPEG"),
    **dict.fromkeys((".tex", ".mht", ".mhtml"), "save it as PDF"),
    **dict.fromkeys((".zip", ".tar", ".gz", ".tgz", ".7z"), "unpack it first"),
    **dict.fromkeys(
        (".csv", ".tsv", ".xlsx"), "if it lists concepts, give it as the domain's concept list"
    ),
}
_READABLE = ", ".join(each.name for each in FORMATS) + " files can be read"
_PAGE = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_FRAGMENT = re.compile(r"<(?:p|div|h[1-6]|article|main|section|title|meta)[\s>]", re.IGNORECASE)


def format_of(head: bytes, location: str, content_type: str | None = None) -> Format:
    """Raises Skipped for a format that can't be read."""
    suffix = suffix_of(location)
    media = (content_type or "").partition(";")[0].strip().lower()
    by_suffix, by_type = _SUFFIXES.get(suffix), _TYPES.get(media)
    if head.lstrip().startswith(PDF_SIGNATURE) or (by_suffix is PDF and PDF_SIGNATURE in head):
        return PDF
    marked = (e for e in _DOCUMENTS if e.mark and e.mark in head and suffix not in _CURES)
    for claimed in (*marked, by_type, by_suffix):
        if claimed and claimed.signature and head.startswith(claimed.signature):
            return claimed
    named = by_suffix if media in ("", "application/octet-stream") else by_type
    if media in ("text/plain", "application/json") and by_suffix and by_suffix.through:
        named = by_suffix  # Servers know few of the formats that are written as text.
    text = opening(head)
    markup = (text.startswith("<") and _PAGE.search(text)) or _FRAGMENT.match(text)
    if markup and named is not MARKDOWN and suffix != ".svg":
        return HTML
    if (meant := named or by_suffix) and meant.signature:
        detail = f"it is damaged, locked or no {meant.name} file; open it, and save it again"
        raise Skipped(Reason.UNREADABLE, detail)
    if named is None:
        raise Skipped(Reason.UNSUPPORTED, _CURES.get(suffix) or media[:80] or _READABLE)
    if text.count("\0") > (2 if named is HTML else 0):
        raise Skipped(Reason.UNSUPPORTED, "it is not text; if it should be, save it as UTF-8")
    return named


def container_of(name: str) -> Format | None:
    """The format of a file that holds many documents, told by the file's name."""
    return next((e for e in FORMATS if e.is_container and name.lower().endswith(e.suffixes)), None)


def check_size(size: int, format_: Format, settings: ReadingSettings) -> None:
    name = format_.limit
    if name and size > (limit := getattr(settings, name)) * MEGABYTE:
        raise Skipped(Reason.TOO_LARGE, f"it is over {limit} MB; split it, or raise reading.{name}")


def suffix_of(location: str) -> str:
    path = location.partition("?")[0].split("/", 3)[3:] if is_url(location) else [location]
    return PurePosixPath(*path).suffix.lower()


def opening(data: bytes) -> str:
    """Enough of the first characters to tell a format by. The cut may fall inside one."""
    head = data[:HEAD]
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return head.decode("utf-16", "replace").lstrip()
    return head.decode("utf-8-sig", "replace").lstrip()
