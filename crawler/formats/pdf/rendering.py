"""Parts of a PDF's pages, as PDFium draws them."""

import cmath
import math
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import pypdfium2
from PIL import Image as Pillow
from PIL import ImageOps

from readladder.core.settings import ReadingSettings
from readladder.crawler.formats.documents import Document, Found
from readladder.crawler.formats.pdf.objects import opened_pdf, printed_page
from readladder.crawler.formats.pdf.words import Box
from readladder.crawler.pictures.decoding import LONGEST_SIDE, encoded
from readladder.crawler.pictures.image import DAMAGED, ORNAMENT, Absent, Image
from readladder.crawler.pictures.links import fields_of, held_link, numbers_in

PDFIUM = threading.Lock()  # It is not safe in two threads at once, even on two documents.

_SCALE = 3.5  # pixels to a point: 250 dpi


def region_link(
    number: int, box: Box, turn: complex, ink: Box | None = None, mark: str = ""
) -> str:
    """The link to a part of a sheet, which was set upright by `turn`. Only its `ink` is drawn.

    `mark` is "whole" for a scan, and "raster" for a picture that may be one of text.
    """
    back = turn.conjugate()
    fields: dict[str, object] = {"box": tuple(round(edge, 1) for edge in box.turned(back))}
    if ink:
        fields["ink"] = tuple(round(edge, 1) for edge in ink.grown(0.6).turned(back))
    if degrees := 90 * round(math.degrees(cmath.phase(back)) / 90):
        fields["turn"] = degrees
    return held_link(page=number, **fields, **{mark: 1} if mark else {})


def pdf_pictures(document: Document, links: Sequence[str], _: ReadingSettings) -> Found:
    """Each page is drawn once, for all the links to it."""
    by_page, found = defaultdict[int, list[str]](list), dict.fromkeys(links, DAMAGED)
    for link in links:
        by_page[int(fields_of(link)["page"]) - 1].append(link)
    drawn: Found = {}
    with PDFIUM, opened_pdf(document.data) as pdf:
        for number in filter(range(len(pdf)).__contains__, by_page):
            try:
                with closing(printed_page(pdf, number)) as page:
                    drawn |= _regions(page, by_page[number])
            except (pypdfium2.PdfiumError, ValueError):
                continue
    return found | drawn


def _regions(page: Any, links: list[str]) -> Found:
    whole = all("whole" in fields_of(link) for link in links)
    longest = LONGEST_SIDE if whole else 1.5 * LONGEST_SIDE
    bitmap = page.render(scale=min(_SCALE, longest / max(page.get_size())))
    pixels, position = bitmap.to_pil().convert("RGB"), bitmap.get_posconv(page)

    def placed(link: str, name: str) -> Box:
        edges = numbers_in(link, name)
        (x0, y0), (x1, y1) = position.to_bitmap(*edges[:2]), position.to_bitmap(*edges[2:])
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def region(link: str) -> Image | Absent:
        """Its boxes are in pixels, so their "bottom" is the upper edge."""
        fields, sheet = fields_of(link), Box(0, 0, *pixels.size)
        if "box" in fields:
            box = placed(link, "box")
        elif "shares" in fields:
            shares = zip(numbers_in(link, "shares"), 2 * pixels.size, strict=True)
            box = Box(*(round(share * side) for share, side in shares)).shared(sheet)
        else:
            box = Box(*ImageOps.invert(pixels).getbbox() or (0, 0, 0, 0)).grown(8)
        ink = (placed(link, "ink") if "ink" in fields else box).shared(box).shared(sheet)
        part = Pillow.new("RGB", (int(box.width), int(box.height)), "white")
        part.paste(pixels.crop(ink), (int(ink.left - box.left), int(ink.bottom - box.bottom)))
        if not ink.area or part.getcolors(1):  # It is blank, as on a layer that is switched off.
            return ORNAMENT
        # A scan is upright as its page is shown, and anything else as its text runs.
        turn = page.get_rotation() - int(fields.get("turn", 0))
        return encoded(part.rotate(0 if "whole" in fields else turn, expand=True))

    return {link: region(link) for link in links}
