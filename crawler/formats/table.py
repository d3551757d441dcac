"""The formats that can be read. A new one is a file with its reader, and a row here."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, cast


@dataclass(frozen=True)
class Format:
    """A document's reader takes a Document and the settings, and returns a Draft or a Book.

    A container has no limit on its size. Its reader takes a path and the settings, and yields
    documents, pages and outcomes.
    """

    name: str
    reader: str  # "module:function", below readladder.crawler
    version: int  # Raise it when the reader's output changes, and stored pages are read again.
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...] = ()
    signature: bytes = b""  # what every such file starts with
    mark: bytes = b""  # what tells it, near its start, from others with that signature
    limit: str | None = "max_document_mb"  # the setting that bounds its size
    web: bool = False  # whether it may have a site's furniture and readers' comments
    through: "Format | None" = None  # the format whose reader finishes this one's work

    @property
    def is_container(self) -> bool:
        return self.limit is None

    @property
    def read(self) -> Callable[..., Any]:
        """The reader. Its library is imported only when a document needs it."""
        return cast(Callable[..., Any], resolve_name(f"readladder.crawler.{self.reader}"))


ZIP = b"PK\3\4"
_OFFICE = "application/vnd.openxmlformats-officedocument"

HTML = Format(
    "HTML",
    "formats.text:read_web_page",
    2,
    (".html", ".htm", ".xhtml", ".shtml"),
    ("text/html", "application/xhtml+xml"),
    limit="max_page_mb",
    web=True,
)
TEXT = Format(
    "text",
    "formats.text:read_text",
    2,
    (".txt", ".text", ".rst", ""),
    ("text/plain",),
    limit="max_page_mb",
)
MARKDOWN = Format(
    "Markdown",
    "formats.text:read_markdown_file",
    2,
    (".md", ".markdown", ".mdown"),
    ("text/markdown", "text/x-markdown"),
    limit="max_page_mb",
    through=HTML,
)
PDF = Format("PDF", "formats.pdf.reader:read_pdf", 3, (".pdf",), ("application/pdf",), b"%PDF-")
WORD = Format(
    "Word",
    "formats.word.reader:read_word",
    2,
    (".docx", ".docm", ".dotx"),
    (f"{_OFFICE}.wordprocessingml.document",),
    ZIP,
    b"word/",
    through=HTML,
)
POWERPOINT = Format(
    "PowerPoint",
    "formats.powerpoint.reader:read_powerpoint",
    2,
    (".pptx", ".pptm", ".ppsx"),
    (f"{_OFFICE}.presentationml.presentation", f"{_OFFICE}.presentationml.slideshow"),
    ZIP,
    b"ppt/",
    through=HTML,
)
OPEN_DOCUMENT = Format(
    "OpenDocument text",
    "formats.open_document:read_open_document",
    1,
    (".odt", ".ott"),
    ("application/vnd.oasis.opendocument.text",),
    ZIP,
    b"mimetypeapplication/vnd.oasis.opendocument.text",
    through=HTML,
)
EPUB = Format(
    "EPUB",
    "formats.epub:read_epub",
    2,
    (".epub",),
    ("application/epub+zip",),
    ZIP,
    b"mimetypeapplication/epub+zip",
    through=HTML,
)
JSON_LINES = Format(
    "JSON Lines", "formats.jsonl:pages_in", 1, (".jsonl", ".ndjson"), limit=None, through=TEXT
)
WARC = Format(
    "WARC", "formats.warc:documents_in", 1, (".warc", ".warc.gz", ".arc", ".arc.gz"), limit=None
)

FORMATS = (
    HTML,
    TEXT,
    MARKDOWN,
    PDF,
    WORD,
    POWERPOINT,
    OPEN_DOCUMENT,
    EPUB,
    JSON_LINES,
    WARC,
    Format("ZIM", "formats.zim:documents_in", 1, (".zim",), limit=None),
)
