"""Reader stamps: short strings that change whenever the same bytes may give other pages."""

import zlib

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats import table
from readladder.crawler.formats.detection import HEAD, format_of
from readladder.crawler.original import ROW_TEXT, Original
from readladder.crawler.pictures import ocr

_UNREAD = ", pictures unread"


def stamp_of(original: Original, settings: ReadingSettings) -> str:
    """The stamp of the reader that reads this original today."""
    if original.content_type == ROW_TEXT:
        return _stamp(table.JSON_LINES, settings)
    head = zlib.decompressobj().decompress(original.packed, HEAD)
    try:
        format_ = format_of(head, original.location, original.content_type)
    except Skipped:
        return ""
    return _stamp(format_, settings) + _UNREAD * original.has_unread


def current_stamps(settings: ReadingSettings) -> list[str]:
    """A reading that left pictures of text unread is out of date wherever OCR is installed."""
    stamps = [_stamp(each, settings) for each in table.FORMATS]
    return stamps if ocr.is_installed() else [*stamps, *(each + _UNREAD for each in stamps)]


def awaits_ocr(stamp: str) -> bool:
    return stamp.endswith(_UNREAD) and ocr.is_installed()


def _stamp(format_: table.Format, settings: ReadingSettings) -> str:
    readers = filter(None, [format_, format_.through])
    stamp = ", ".join(f"{each.name} {each.version}" for each in readers)
    return f"{stamp}, parts of {settings.part_words}" if format_ is table.PDF else stamp
