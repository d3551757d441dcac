"""From a PDF to a draft."""

from contextlib import closing

import pypdfium2

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, DraftBlock, Skipped
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.pdf.blocks import blocks_from
from readladder.crawler.formats.pdf.objects import opened_pdf, printed_page
from readladder.crawler.formats.pdf.rendering import PDFIUM
from readladder.crawler.formats.pdf.sheets import sheet_of
from readladder.crawler.formats.titles import stated_title
from readladder.crawler.outcome import Reason
from readladder.text.tex.formulas import plain


def read_pdf(document: Document, settings: ReadingSettings) -> Draft:
    try:
        with PDFIUM, opened_pdf(document.data) as pdf:
            if len(pdf) > settings.max_pdf_pages:
                raise Skipped(
                    Reason.TOO_LARGE,
                    f"it has over {settings.max_pdf_pages:,} pages; "
                    "split it, or raise reading.max_pdf_pages",
                )
            sheets = []
            for number in range(len(pdf)):
                with closing(printed_page(pdf, number)) as page:
                    sheets.append(sheet_of(page))
            title = stated_title(pdf.get_metadata_value("Title"))
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        locked = "password" in str(error)
        detail = "it needs a password; save a copy without" if locked else "the PDF is damaged"
        raise Skipped(Reason.UNREADABLE, detail) from error
    blocks = blocks_from(sheets)
    garbled = any(sheet.is_garbled for sheet in sheets)
    return Draft(blocks, _title(title, [e for e in blocks if not e.picture]), garbled=garbled)


def _title(stated: str, blocks: list[DraftBlock]) -> str:
    """The stated title, unless the text has none of its words and a title of its own."""
    headings = [block for block in blocks if block.rank]
    highest = min((block.rank for block in headings[:9]), default=0)
    largest = [block for block in headings if block.rank == highest]
    if not largest or largest[0] not in blocks[:5]:
        return stated
    text = " ".join(block.text for block in blocks[:200]).casefold()
    words = [word for word in stated.casefold().split() if len(word) > 3] or [stated.casefold()]
    foreign = len(largest) == 1 and not any(word in text for word in words)
    return plain(largest[0].text) if foreign or not stated else stated
