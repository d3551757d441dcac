"""The formats that LibreOffice converts: each is then read as a Word or a PowerPoint file."""

from collections.abc import Sequence
from dataclasses import replace

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft
from readladder.crawler.formats.detection import HEAD, format_of
from readladder.crawler.formats.documents import Document, Found
from readladder.crawler.formats.libreoffice import converted
from readladder.crawler.formats.table import Format


def read_converted(document: Document, settings: ReadingSettings) -> Draft:
    modern, format_ = _converted(document)
    draft: Draft = format_.read(modern, settings)
    return draft


def converted_pictures(
    document: Document, links: Sequence[str], settings: ReadingSettings
) -> Found:
    modern, format_ = _converted(document)
    found: Found = format_.find_pictures(modern, links, settings)
    return found


def _converted(document: Document) -> tuple[Document, Format]:
    own = format_of(document.data[:HEAD], document.location, document.content_type)
    assert own.through
    data = converted(document.data, own.suffixes[0][1:], own.through.suffixes[0][1:])
    return replace(document, data=data), own.through
