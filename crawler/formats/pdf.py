"""From a PDF to a draft."""

import ctypes
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import Draft, Skipped, words_in
from readladder.crawler.formats.documents import Document
from readladder.crawler.formats.pdf_lines import Line, blocks_from
from readladder.crawler.formats.titles import stated_title
from readladder.crawler.outcome import Reason
from readladder.text.characters import tidy

_PDFIUM = threading.Lock()  # It is not safe in two threads at once, even on two documents.
_LINE = re.compile(r"\S[^\r\n]*")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SCAN = "it is a scan, with pictures of text; run it through OCR first"
_STAMP_WORDS = 5  # a sheet: a scanner's stamp or a page number is no text


def read_pdf(file: Document, settings: ReadingSettings) -> Draft:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(file.data)) as document:
            if len(document) > settings.max_pdf_pages:
                raise Skipped(
                    Reason.TOO_LARGE,
                    f"it has over {settings.max_pdf_pages:,} pages; "
                    "split it, or raise reading.max_pdf_pages",
                )
            sheets = [list(_lines(document, number)) for number in range(len(document))]
            title = stated_title(document.get_metadata_value("Title"))
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        locked = "password" in str(error)
        detail = "it needs a password; save a copy without" if locked else "the PDF is damaged"
        raise Skipped(Reason.UNREADABLE, detail) from error
    blocks = blocks_from(sheets)
    if words_in(blocks) < _STAMP_WORDS * len(sheets) and all(len(each) < 3 for each in sheets):
        raise Skipped(Reason.NO_TEXT, _SCAN)
    return Draft(blocks, title)


def _lines(document: Any, number: int) -> Iterator[Line]:
    with closing(document[number]) as sheet, closing(sheet.get_textpage()) as letters:
        text = letters.get_text_range()
        # PDFium counts in UTF-16, where a mathematical italic takes two places.
        end = units = 0
        for match in _LINE.finditer(text):
            first = units + _units(text[end : match.start()])
            end, units = match.end(), first + _units(match[0])
            if words := tidy(match[0].translate(_LIGATURES)):
                last = first + _units(match[0].rstrip()) - 1
                places = [first, (first + last) // 2, last]
                places = [raw.FPDFText_GetCharIndexFromTextIndex(letters, n) for n in places]
                size = sorted(_size(letters, place) for place in places)[1]
                (left, top), (right, bottom) = (_origin(letters, place) for place in places[::2])
                bottom = bottom if top - bottom > 0.8 * size else top
                yield Line(words, number + 1, size, left, right, top, bottom)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _size(letters: Any, place: int) -> float:
    """Many programs set every font at one size, and scale it."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(letters, place, matrix)
    scale = abs(complex(matrix.c, matrix.d))
    return float(round(raw.FPDFText_GetFontSize(letters, place) * scale, 1))


def _origin(letters: Any, place: int) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(letters, place, x, y)
    return x.value, y.value
