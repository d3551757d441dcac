"""Reader stamps: short strings that change whenever the same bytes may give other pages."""

import zlib

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats import table
from readladder.crawler.formats.detection import HEAD, format_of
from readladder.crawler.original import ROW_TEXT, Original


def stamp_of(original: Original, settings: ReadingSettings) -> str:
    """The stamp of the reader that reads this original today."""
    if original.content_type == ROW_TEXT:
        return _stamp(table.JSON_LINES, settings)
    head = zlib.decompressobj().decompress(original.packed, HEAD)
    try:
        return _stamp(format_of(head, original.location, original.content_type), settings)
    except Skipped:
        return ""


def current_stamps(settings: ReadingSettings) -> list[str]:
    return [_stamp(each, settings) for each in table.FORMATS]


def _stamp(format_: table.Format, settings: ReadingSettings) -> str:
    readers = filter(None, [format_, format_.through])
    stamp = ", ".join(f"{each.name} {each.version}" for each in readers)
    return f"{stamp}, parts of {settings.part_words}" if format_ is table.PDF else stamp
