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
    signature: bytes | tuple[bytes, ...] = b""  # what every such file starts with
    mark: bytes = b""  # what tells it, near its start, from others with that signature
    limit: str | None = "max_document_mb"  # the setting that bounds its size
    web: bool = False  # whether it may have a site's furniture and readers' comments
    through: "Format | None" = None  # the format whose reader finishes this one's work
    pictures: str = ""  # the function that finds those that its files hold
    scanned: bool = False  # whether those may be pictures of text

    @property
    def is_container(self) -> bool:
        return self.limit is None

    @property
    def read(self) -> Callable[..., Any]:
        """The reader. Its library is imported only when a document needs it."""
        return cast(Callable[..., Any], resolve_name(f"readladder.crawler.{self.reader}"))

    @property
    def find_pictures(self) -> Callable[..., Any]:
        """A document's takes it, links and the settings, and gives what it found by link.

        A container's takes its path, addresses and the most bytes, and yields each with its bytes.
        """
        return cast(Callable[..., Any], resolve_name(f"readladder.crawler.{self.pictures}"))


ZIP, PDF_SIGNATURE, _COMPOUND = b"PK\3\4", b"%PDF-", b"\xd0\xcf\x11\xe0"
_OFFICE = "application/vnd.openxmlformats-officedocument"

HTML = Format(
    "HTML",
    "formats.text:read_web_page",
    4,
    (".html", ".htm", ".xhtml", ".shtml"),
    ("text/html", "application/xhtml+xml"),
    limit="max_page_mb",
    web=True,
)
TEXT = Format(
    "text",
    "formats.text:read_text",
    3,
    (".txt", ".text", ""),
    ("text/plain",),
    limit="max_page_mb",
)
MARKDOWN = Format(
    "Markdown",
    "formats.markdown.reader:read_markdown",
    4,
    (".md", ".markdown", ".mdown", ".mdx", ".qmd", ".rmd"),
    ("text/markdown", "text/x-markdown"),
    limit="max_page_mb",
    through=HTML,
)
RESTRUCTURED = Format(
    "reStructuredText",
    "formats.restructured:read_restructured",
    2,
    (".rst",),
    ("text/x-rst", "text/prs.fallenstein.rst"),
    limit="max_page_mb",
    through=HTML,
)
NOTEBOOK = Format(
    "Jupyter notebook",
    "formats.notebook:read_notebook",
    2,
    (".ipynb",),
    ("application/x-ipynb+json",),
    through=MARKDOWN,
)
PDF = Format(
    "PDF",
    "formats.pdf.reader:read_pdf",
    5,
    (".pdf",),
    ("application/pdf",),
    PDF_SIGNATURE,
    pictures="formats.pdf.rendering:pdf_pictures",
    scanned=True,
)
PICTURE = Format(
    "picture",
    "formats.picture:read_picture",
    2,
    (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp", ".gif"),
    signature=(b"\x89PNG", b"\xff\xd8", b"II*\0", b"MM\0*", b"RIFF", b"BM", b"GIF8"),
    limit="max_picture_mb",
    pictures="formats.picture:own_pictures",
    scanned=True,
)
WORD = Format(
    "Word",
    "formats.word.reader:read_word",
    4,
    (".docx", ".docm", ".dotx"),
    (f"{_OFFICE}.wordprocessingml.document",),
    ZIP,
    b"word/",
    through=HTML,
    pictures="formats.word.drawings:word_pictures",
    scanned=True,
)
POWERPOINT = Format(
    "PowerPoint",
    "formats.powerpoint.reader:read_powerpoint",
    4,
    (".pptx", ".pptm", ".ppsx"),
    (f"{_OFFICE}.presentationml.presentation", f"{_OFFICE}.presentationml.slideshow"),
    ZIP,
    b"ppt/",
    through=HTML,
    pictures="formats.powerpoint.reader:slide_pictures",
    scanned=True,
)
OPEN_DOCUMENT = Format(
    "OpenDocument text",
    "formats.open_document:read_open_document",
    3,
    (".odt", ".ott"),
    ("application/vnd.oasis.opendocument.text",),
    ZIP,
    b"mimetypeapplication/vnd.oasis.opendocument.text",
    through=HTML,
    pictures="formats.office.pictures:member_pictures",
    scanned=True,
)
EPUB = Format(
    "EPUB",
    "formats.epub:read_epub",
    4,
    (".epub",),
    ("application/epub+zip",),
    ZIP,
    b"mimetypeapplication/epub+zip",
    through=HTML,
    pictures="formats.office.pictures:member_pictures",
)
CONVERTED = tuple(
    Format(
        name, "formats.legacy:read_converted", 1, suffixes, (f"application/{media}",), signature,
        mark, through=modern, pictures="formats.legacy:converted_pictures", scanned=True,
    )
    for name, suffixes, media, signature, mark, modern in (
        ("Word 97", (".doc", ".dot"), "msword", _COMPOUND, b"", WORD),
        ("RTF", (".rtf",), "rtf", b"{\\rtf", b"{\\rtf", WORD),
        ("PowerPoint 97", (".ppt", ".pps"), "vnd.ms-powerpoint", _COMPOUND, b"", POWERPOINT),
        (
            "OpenDocument slides", (".odp", ".otp"), "vnd.oasis.opendocument.presentation", ZIP,
            b"mimetypeapplication/vnd.oasis.opendocument.presentation", POWERPOINT,
        ),
    )
)  # fmt: skip
JSON_LINES = Format(
    "JSON Lines", "formats.jsonl:pages_in", 1, (".jsonl", ".ndjson"), limit=None, through=TEXT
)
WARC = Format(
    "WARC",
    "formats.warc:documents_in",
    1,
    (".warc", ".warc.gz", ".arc", ".arc.gz"),
    limit=None,
    pictures="formats.warc:pictures_in",
)
ZIM = Format(
    "ZIM",
    "formats.zim:documents_in",
    1,
    (".zim", ".zimaa"),
    limit=None,
    pictures="formats.zim:pictures_in",
)
FOLDER = Format(
    "ZIP",
    "formats.zipped:documents_in",
    1,
    (".zip",),
    limit=None,
    pictures="formats.zipped:pictures_in",
)

FORMATS = (
    HTML,
    TEXT,
    MARKDOWN,
    RESTRUCTURED,
    NOTEBOOK,
    PDF,
    PICTURE,
    WORD,
    POWERPOINT,
    OPEN_DOCUMENT,
    EPUB,
    *CONVERTED,
    JSON_LINES,
    WARC,
    ZIM,
    FOLDER,
)
