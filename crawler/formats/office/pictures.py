"""The pictures among the parts of an office file or an e-book, and those that must be drawn."""

import io
from collections.abc import Callable, Sequence

from readladder.core.settings import MEGABYTE, ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats import libreoffice
from readladder.crawler.formats.archive import Archive, opened
from readladder.crawler.formats.documents import Document, Found
from readladder.crawler.pictures.decoding import decoded, too_large
from readladder.crawler.pictures.image import DAMAGED, Absent
from readladder.crawler.pictures.links import crop_of, fields_of

_UNDRAWN = Absent(
    "it is a drawing; install LibreOffice and rebuild, or add the file as a PDF", True
)

Staging = Callable[[Archive, list[str]], tuple[dict[str, bytes], list[str]]]
"""Gives the parts to replace so that drawings can be printed, and each one's link in that PDF."""


def member_pictures(document: Document, links: Sequence[str], settings: ReadingSettings) -> Found:
    found: Found = {}
    with opened(document.data, "ZIP", settings) as archive:
        for link in links:
            name = fields_of(link).get("file", "")
            if name not in archive:
                found[link] = Absent("the file doesn't hold it as a picture; add it as a PDF")
            elif archive.size(name) > settings.max_picture_mb * MEGABYTE:
                found[link] = too_large(settings)
            else:
                data = archive.picture(name)
                found[link] = decoded(data, settings, crop_of(link))
    return found


def with_drawings(
    document: Document, links: Sequence[str], settings: ReadingSettings, kind: str, stage: Staging
) -> Found:
    """`member_pictures`, and the drawings as LibreOffice prints this `kind` of file."""
    drawings = [link for link in links if "file" not in fields_of(link)]
    found = member_pictures(document, [x for x in links if x not in drawings], settings)
    if not (drawings and libreoffice.program()):
        return found | dict.fromkeys(drawings, _UNDRAWN)
    from readladder.crawler.formats.pdf.rendering import pdf_pictures

    try:
        with opened(document.data, "ZIP", settings) as archive:
            parts, printed = stage(archive, drawings)
            archive.copy(file := io.BytesIO(), parts)
        pdf = Document("", libreoffice.converted(file.getvalue(), kind, "pdf"))
        drawn = pdf_pictures(pdf, printed, settings)
    except Skipped:
        return found | dict.fromkeys(drawings, DAMAGED)
    return found | {link: drawn[at] for link, at in zip(drawings, printed, strict=True)}
