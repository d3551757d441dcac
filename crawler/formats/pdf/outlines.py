"""Tells a line drawing from a table's borders or a box for text, by what its strokes enclose."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from readladder.crawler.formats.pdf.excerpts import is_plain
from readladder.crawler.formats.pdf.lines import Line
from readladder.crawler.formats.pdf.objects import Drawn
from readladder.crawler.formats.pdf.words import Box

_PIXEL = 2  # points
_CELL = 4  # pixels: what is narrower holds no text
_FULL = 0.9  # of its bounds, which a rule spans and a box with round corners fills
_FEWEST_CELLS, _LOWEST = 4, 30  # of a table; and points, below which rules only adorn a heading
_MOST_PIXELS, _MOST_SHAPES = 1000, 200


def is_line_drawing(group: list[Drawn], inside: list[Line]) -> bool:
    """Whether some stroke borders no cell, as a wire or an axis, or the outline is no box.

    `inside` has the text within their bounds.
    """
    from scipy import ndimage

    group = [each for each in group if not each.is_blank]
    if len(group) > _MOST_SHAPES or all(each.box.height < _CELL for each in group):
        return False
    ink = _ink(group)
    if min(ink.shape) <= _CELL:
        return False
    enclosed = ndimage.binary_fill_holes(ink)
    cells = ndimage.binary_opening(enclosed, np.ones((_CELL, _CELL)))
    loose = ink & ~ndimage.binary_dilation(cells, iterations=2)
    is_sparse = len(inside) < _FEWEST_CELLS and ink.shape[0] * _PIXEL > _LOWEST
    if inside and not is_sparse:  # A table may be open at its sides.
        loose[ink.mean(axis=1) > _FULL] = loose[:, ink.mean(axis=0) > _FULL] = False
    if loose.sum() > _CELL:
        return True
    worded = any(is_plain(word) for line in inside for word in line.words)
    if inside and is_sparse and not worded and ndimage.label(enclosed & ~ink)[1] > 1:
        return True  # boxes with a number or two in them, as in a bar model
    # A table may lack a corner, but it is made of many shapes, and none of them slants.
    outlines = {tuple(round(edge / _CELL) for edge in each.box) for each in group}
    is_one_outline = len(outlines) == 1 or any(each.is_oblique for each in group)
    return bool(is_one_outline and cells.any() and enclosed.mean() < _FULL)


def _ink(group: list[Drawn]) -> np.ndarray:
    box = Box.around(each.box for each in group)
    pixel = max(_PIXEL, box.width / _MOST_PIXELS, box.height / _MOST_PIXELS)
    picture = Image.new("1", (int(box.width / pixel) + 1, int(box.height / pixel) + 1))
    pen = ImageDraw.Draw(picture)
    for shape in group:
        for points in _strokes(shape):
            placed = ((points - (box.left, box.bottom)) / pixel).astype(int)
            pen.line(placed.ravel().tolist(), 1)
    return np.asarray(picture.crop(picture.getbbox()))


def _strokes(shape: Drawn) -> Iterator[np.ndarray]:
    """A path's points are in its own measures, so they are fitted to its bounds on the sheet."""
    left, bottom, right, top = shape.box
    if shape.is_thin:
        x, y, level = (left + right) / 2, (bottom + top) / 2, right - left > top - bottom
        yield np.array([(left, y), (right, y)] if level else [(x, bottom), (x, top)])
        return
    parts = [np.array(each) for each in shape.strokes() or [[(0, 0), (1, 0), (1, 1), (0, 1)]]]
    low, extent = np.vstack(parts).min(axis=0), np.ptp(np.vstack(parts), axis=0)
    for points in parts:
        closed = np.vstack([points, points[:1]]) if shape.fill else points
        yield (closed - low) / (extent + 1e-9) * (right - left, top - bottom) + (left, bottom)
