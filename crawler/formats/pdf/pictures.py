"""A sheet's figures and excerpts as blocks, and where among its text each figure stands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from readladder.core.page import GAP, Kind, Picture, Role
from readladder.crawler.draft import DraftBlock
from readladder.crawler.formats.pdf.excerpts import plain_words
from readladder.crawler.formats.pdf.lines import Line, stretches_of
from readladder.crawler.formats.pdf.rendering import region_link
from readladder.crawler.formats.pdf.words import Box, Figure, Sheet

_EM = 18  # CSS pixels, in the reader
_POINT = 1.6  # CSS pixels, at which a sheet's usual type is about as large
CAPTION = re.compile(r"(?:Fig|FIG|Abb)\w*\.? ?\d[\w.–-]*(?:[:.]| [–—-]| [A-Z])")


class Caption(NamedTuple):
    lines: list[Line]


def is_caption(lines: list[Line], sheet: Sheet) -> bool:
    """Whether the paragraph opens with a figure's number, next to a figure."""
    if sheet.is_scan or not CAPTION.match(lines[0].text):
        return False
    near = Box.around(line.box for line in lines).grown(4 * lines[0].size)
    return any(near.shared(each.box).area for each in sheet.figures)


def figure_block(figure: Figure, sheet: Sheet, number: int) -> DraftBlock:
    if sheet.is_scan:
        link = region_link(number, figure.box, sheet.turn, mark="whole")
        picture = Picture(link, 0, Role.RECOGNISED if sheet.words else Role.SCAN)
        return DraftBlock(Kind.PICTURE, "", picture=picture)
    box = figure.box if figure.raster and not figure.labels else figure.box.grown(2)
    link = region_link(number, box, sheet.turn, mark="raster" * figure.raster)
    labels = stretches_of([word for word in figure.labels if not word.unsure])
    text = "; ".join(filter(None, (line.text for line in labels)))
    return DraftBlock(Kind.PICTURE, text, picture=Picture(link, round(box.width * _POINT)))


def table_block(lines: list[Line], sheet: Sheet, number: int) -> DraftBlock:
    """A table whose cells can't be told apart. A scan is shown already."""
    words = plain_words(word for line in lines for word in line.words)
    if sheet.is_scan:
        return DraftBlock(Kind.CAPTION, f"{GAP} {words}".strip())
    box = Box.around(line.box.grown(line.size / 2) for line in lines)
    picture = Picture(region_link(number, box, sheet.turn), round(box.width * _POINT), Role.EXCERPT)
    return DraftBlock(Kind.PICTURE, words, picture=picture)


def inset_blocks(lines: list[Line], sheets: list[Sheet], role: Role) -> Iterator[DraftBlock]:
    """A block for each excerpt in the lines, as large beside the reader's type as it is here."""
    for word in (word for line in lines for word in line.words):
        if excerpt := word.excerpt:
            link = region_link(word.sheet, excerpt.box, sheets[word.sheet - 1].turn, excerpt.ink)
            width = max(round(excerpt.box.width / excerpt.size * _EM), 1)
            yield DraftBlock(Kind.PICTURE, excerpt.words, picture=Picture(link, width, role))


def place_of(figure: Figure, boxes: list[Box]) -> int:
    """Before which of the sheet's parts, in reading order, the figure stands."""
    box, middle = figure.box, (figure.box.bottom + figure.box.top) / 2
    in_column = [n for n, e in enumerate(boxes) if e.left < box.right and box.left < e.right]
    places = in_column or range(len(boxes))
    below = next((n for n in places if boxes[n].top < middle or box.holds(boxes[n])), None)
    return max(places, default=-1) + 1 if below is None else below
