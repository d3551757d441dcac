"""The lines that a scanned worksheet leaves to write on. OCR sees only the words around them."""

from collections.abc import Iterator
from statistics import median

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from readladder.crawler.draft import BLANK
from readladder.crawler.pictures.image import Recognised

_INK = 0.85  # of the brightness around it
_LEAN = 0.06  # the most that a rule rises along its length
_MOST_RULES = 500

_Point = tuple[float, float]


def with_blanks(lines: list[Recognised], pixels: Image.Image) -> list[Recognised]:
    """Each rule at the foot of a line becomes a blank, and joins the words on its two sides."""
    if not lines:
        return lines
    height = median(line.corners[3][1] - line.corners[0][1] for line in lines)
    for start, end in sorted(_rules(pixels, max(height, 4)))[:_MOST_RULES]:
        before = next((e for e in lines if _meets(e.corners[1], e.corners[2], start, 1)), None)
        after = next((e for e in lines if _meets(e.corners[0], e.corners[3], end, -1)), None)
        if beside := [each for each in (before, after) if each]:
            left, right = ([[x, y - 0.8 * height], [x, y + 0.2 * height]] for x, y in (start, end))
            left = [before.corners[0], before.corners[3]] if before else left
            right = [after.corners[1], after.corners[2]] if after else right
            head, tail = (each.text.strip("_ ") if each else "" for each in (before, after))
            text = " ".join(filter(None, [head, BLANK, tail]))
            confidence = min(each.confidence for each in beside)
            joined = Recognised(text, [left[0], *right, left[1]], confidence)
            lines = [joined if e is beside[0] else e for e in lines if e not in beside[1:]]
    return lines


def _rules(pixels: Image.Image, height: float) -> Iterator[tuple[_Point, _Point]]:
    """The ends of each level stroke that touches nothing, as a table's borders do."""
    grey = pixels.convert("L")
    ink = np.asarray(grey) < _INK * np.asarray(grey.filter(ImageFilter.BoxBlur(height)))
    strokes, _ = ndimage.label(ink, np.ones((3, 3)))
    for number, (down, across) in enumerate(ndimage.find_objects(strokes), 1):
        length, rise = across.stop - across.start, down.stop - down.start
        if length > 1.2 * height and rise < _LEAN * length + height / 5:
            first, last = (
                down.start + float(np.argmax(strokes[down, x] == number))
                for x in (across.start, across.stop - 1)
            )
            yield (across.start, first), (across.stop, last)


def _meets(top: list[float], bottom: list[float], end: _Point, side: int) -> bool:
    """Whether a rule ends by the foot of this edge of a line: to its right on `side` 1."""
    height = bottom[1] - top[1]
    gap, drop = side * (end[0] - bottom[0]), end[1] - bottom[1]
    return -0.8 * height < gap < height and -0.45 * height < drop < 0.2 * height
