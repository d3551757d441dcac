"""Which format a document has. Its bytes count for more than its name or a server's word."""

import re
from enum import StrEnum
from pathlib import PurePosixPath

from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.outcome import Reason
from readladder.crawler.urls import is_url

HEAD = 2048  # bytes that are enough to tell


class Format(StrEnum):
    HTML = "HTML"
    TEXT = "text"
    MARKDOWN = "Markdown"
    PDF = "PDF"
    WORD = "Word"


_SUFFIXES = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), Format.HTML),
    **dict.fromkeys((".md", ".markdown", ".mdown"), Format.MARKDOWN),
    **dict.fromkeys((".txt", ".text", ".rst", ""), Format.TEXT),
}
_TYPES = {
    "text/html": Format.HTML,
    "application/xhtml+xml": Format.HTML,
    "text/markdown": Format.MARKDOWN,
    "text/x-markdown": Format.MARKDOWN,
}
_CURES = {
    ".json": 'save it as JSON Lines: one whole JSON object a line, each with a "text"',
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "save it as .docx or PDF"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub", ".tex", ".mht", ".mhtml"), "save it as PDF"),
    **dict.fromkeys((".zip", ".tar", ".gz", ".tgz", ".7z"), "unpack it first"),
    **dict.fromkeys((".csv", ".tsv"), "give a concept list with --concepts, and pages as .jsonl"),
}
_READABLE = "HTML, text, Markdown, PDF, Word (.docx), JSON Lines and WARC files can be read"
_PAGE = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_FRAGMENT = re.compile(r"<(?:p|div|h[1-6]|article|main|section|title|meta)[\s>]", re.IGNORECASE)


def format_of(head: bytes, location: str, content_type: str | None = None) -> Format:
    """Raises Skipped for a format that can't be read."""
    suffix = suffix_of(location)
    media = (content_type or "").partition(";")[0].strip().lower()
    if head.lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head):
        return Format.PDF
    if head.startswith(b"PK\3\4") and (suffix == ".docx" or "wordprocessingml" in media):
        return Format.WORD
    text = opening(head)
    named = _TYPES.get(media) or _SUFFIXES.get(suffix)
    if media == "text/plain" and named is not Format.MARKDOWN:
        named = Format.TEXT
    elif media and media not in _TYPES and media not in ("text/plain", "application/octet-stream"):
        named = None
    markup = (text.startswith("<") and _PAGE.search(text)) or _FRAGMENT.match(text)
    if markup and named is not Format.MARKDOWN and suffix != ".svg":
        return Format.HTML
    if suffix in (".pdf", ".docx") and named is None:
        detail = f"it is damaged, locked or no {suffix} file; open it, and save it again"
        raise Skipped(Reason.UNREADABLE, detail)
    if named is None:
        raise Skipped(Reason.UNSUPPORTED, _CURES.get(suffix) or media[:80] or _READABLE)
    if text.count("\0") > (2 if named is Format.HTML else 0):
        raise Skipped(Reason.UNSUPPORTED, "it is not text; if it should be, save it as UTF-8")
    return named


def check_size(size: int, format_: Format, settings: ReadingSettings) -> None:
    name = "max_document_mb" if format_ in (Format.PDF, Format.WORD) else "max_page_mb"
    if size > (limit := getattr(settings, name)) * MEGABYTE:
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
