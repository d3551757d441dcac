"""The pictures that a page has written into its text, at `data:` URLs."""

from collections.abc import Sequence

from w3lib.url import parse_data_uri

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft
from readladder.crawler.formats.detection import HEAD, format_of
from readladder.crawler.formats.documents import Document, Found, data_link
from readladder.crawler.pictures.decoding import decoded
from readladder.crawler.pictures.image import DAMAGED


def inline_pictures(document: Document, links: Sequence[str], settings: ReadingSettings) -> Found:
    """A stored page has only their digests, so its original is read again."""
    format_ = format_of(document.data[:HEAD], document.location, document.content_type)
    read = format_.read(document, settings)
    blocks = (
        e for draft in ([read] if isinstance(read, Draft) else read.values()) for e in draft.blocks
    )
    written = {data_link(e.picture.link): e.picture.link for e in blocks if e.picture}
    found: Found = {}
    for link in links:
        try:
            found[link] = decoded(parse_data_uri(written[link]).data, settings)
        except (KeyError, ValueError):
            found[link] = DAMAGED
    return found
