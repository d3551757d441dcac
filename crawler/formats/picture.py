"""A picture as a document: a photo of a worksheet, or a scanner's TIFF of several pages."""

from collections.abc import Sequence

from readladder.core.page import Kind, Picture
from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, DraftBlock, Skipped
from readladder.crawler.formats.documents import Document, Found
from readladder.crawler.outcome import Reason
from readladder.crawler.pictures.decoding import check_picture, decoded
from readladder.crawler.pictures.image import DAMAGED, Absent
from readladder.crawler.pictures.links import fields_of, held_link


def read_picture(document: Document, settings: ReadingSettings) -> Draft:
    if isinstance(pages := check_picture(document.data, settings), Absent):
        raise Skipped(Reason.UNREADABLE if pages is DAMAGED else Reason.TOO_LARGE, pages.cause)
    links = (held_link(raster=n) for n in range(min(pages, settings.max_pdf_pages)))
    return Draft([DraftBlock(Kind.PICTURE, "", picture=Picture(link)) for link in links])


def own_pictures(document: Document, links: Sequence[str], settings: ReadingSettings) -> Found:
    return {
        link: decoded(document.data, settings, frame=int(fields_of(link)["raster"]))
        for link in links
    }
