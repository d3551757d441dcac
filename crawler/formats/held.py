"""The pictures that a document's own bytes hold. They are found after its text is read."""

from collections.abc import Sequence

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Skipped
from readladder.crawler.formats.detection import HEAD, format_of
from readladder.crawler.formats.documents import Document, Found, failure_of
from readladder.crawler.formats.inline import inline_pictures
from readladder.crawler.pictures.image import DAMAGED, Absent
from readladder.crawler.pictures.links import fields_of


def held_pictures(document: Document, links: Sequence[str], settings: ReadingSettings) -> Found:
    """What there is at each of the links. It runs in a worker."""
    inline = [link for link in links if "data" in fields_of(link)]
    others = [link for link in links if "data" not in fields_of(link)]
    try:
        format_ = format_of(document.data[:HEAD], document.location, document.content_type)
        found = inline_pictures(document, inline, settings) if inline else {}
        if others and format_.pictures:
            found |= format_.find_pictures(document, others, settings)
    except Skipped as skip:
        return dict.fromkeys(links, Absent(skip.detail or skip.reason))
    except Exception as error:  # The text is stored, and a picture must not fail its command.
        return dict.fromkeys(links, Absent(failure_of(error)))
    return {link: found.get(link, DAMAGED) for link in links}
