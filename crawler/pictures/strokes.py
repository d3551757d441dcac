"""What a scan's ink shows and OCR misses: lines to write on, borders and raised digits."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from scipy import ndimage

from readladder.core.page import GAP
from readladder.crawler.draft import BLANK
from readladder.crawler.pictures.image import SURE, Recognised

# Shares of the brightness around. A thin rule is faint, and letters part only at their dark cores.
_FAINT, _DARK = 0.85, 0.7
_LEAN = 0.06  # the most that a rule rises along its length
_MOST_RULES = 500
# A number with nothing raised beside it in the text, such as "²", "th", "%" or a quotation mark
_BARE_NUMBER = re.compile(r"""(?<![\d'"‘“])\d++(?:[.,]\d++)*+(?![^\W\d]|[%°*'"’”′⁻])""")

_Point = tuple[float, float]
_Strokes = NDArray[np.int64]  # the left, top, right and bottom of each


def as_inked(
    lines: list[Recognised], words: Sequence[list[Recognised]], pixels: Image.Image
) -> list[Recognised]:
    """The lines with their blanks, and without flattened powers. `words` has each line's own."""
    if not lines:
        return lines
    height = max(median(line.corners[3][1] - line.corners[0][1] for line in lines), 4)
    grey = pixels.convert("L")
    brightness = np.asarray(grey) / (np.asarray(grey.filter(ImageFilter.BoxBlur(height))) + 0.1)
    letters = _strokes(brightness < _DARK)
    borders = _uprights(brightness < _FAINT, height)
    cells = (cell for each in zip(lines, words, strict=True) for cell in _cells(*each, borders))
    lines = [_without_powers(*each, letters) for each in cells]
    for start, end in sorted(_rules(brightness < _FAINT, height))[:_MOST_RULES]:
        lines = _with_blank(lines, start, end, height)
    return lines


def _strokes(ink: NDArray[np.bool]) -> _Strokes:
    places = ndimage.find_objects(ndimage.label(ink, np.ones((3, 3)))[0])
    return np.array([[x.start, y.start, x.stop, y.stop] for y, x in places]).reshape(-1, 4)


def _uprights(ink: NDArray[np.bool], height: float) -> NDArray[np.bool]:
    """The ink of the strokes that are taller than any letter, though they lean."""
    wide, tall = ndimage.maximum_filter1d(ink, 3, axis=1), int(1.2 * height)
    return np.asarray(ndimage.maximum_filter1d(ndimage.minimum_filter1d(wide, tall, 0), tall, 0))


def _cells(
    line: Recognised, words: list[Recognised], borders: NDArray[np.bool]
) -> Iterator[tuple[Recognised, list[Recognised]]]:
    """The line's parts between a table's borders or wide gaps, each with its words."""
    (left, top), (right, top_right), _, (_, bottom) = line.corners
    height, slope = bottom - top, (top_right - top) / (right - left or 1)
    row = borders[int(np.clip((top_right + bottom) / 2, 0, len(borders) - 1))]
    edges = [(word.corners[0][0], word.corners[1][0]) for word in words]

    def is_crossed(start: float, end: float) -> bool:
        return bool(row[max(int(start), 0) : max(int(end), 0)].any())

    cuts = [
        at
        for at, (a, b) in enumerate(pairwise(edges), 1)
        if b[0] - a[1] > 1.2 * height or is_crossed(sum(a) / 2, sum(b) / 2)
    ]
    # Two cells may have been read as one word.
    fused = [is_crossed(start + height / 2, end - height / 2) for start, end in edges]
    if not (cuts or any(fused)):
        yield line, words
        return
    for first, end in pairwise([0, *cuts, len(words)]):
        a, b = edges[first][0] - height / 6, edges[end - 1][1] + height / 6
        high, low = ([[x, y + slope * (x - left)] for x in (a, b)] for y in (top, bottom))
        text = " ".join(word.text for word in words[first:end])
        confidence = 0 if any(fused[first:end]) else line.confidence
        yield Recognised(text, [*high, *low[::-1]], confidence), words[first:end]


def _without_powers(line: Recognised, words: list[Recognised], strokes: _Strokes) -> Recognised:
    """The model reads 10² as 102, so a number in a word with a raised stroke becomes a gap."""
    if not (words and _BARE_NUMBER.search(line.text)):
        return line
    (left, top), (right, top_right), _, (_, bottom) = line.corners
    across, heights = (strokes[:, 0] + strokes[:, 2]) / 2, strokes[:, 3] - strokes[:, 1]
    feet = strokes[:, 3] - (across - left) * (top_right - top) / (right - left or 1)
    middles = feet - heights / 2
    own = (left < across) & (across < right) & (top < middles) & (middles < bottom)
    if not (own := own & (heights > (bottom - top) / 7)).any():
        return line
    tall = np.percentile(heights[own], 90)
    raised = own & (feet < np.median(feet[own]) - 0.3 * tall) & (heights > tall / 3)
    holders = {
        min(words, key=lambda word: _distance(word, x)).corners[0][0] for x in across[raised]
    }
    text, rest = "", line.text
    for word in words:
        before, found, rest = rest.partition(word.text)
        text += before + (_BARE_NUMBER.sub(GAP, found) if word.corners[0][0] in holders else found)
    return line._replace(text=text + rest)


def _distance(word: Recognised, x: float) -> float:
    return max(word.corners[0][0] - x, x - word.corners[1][0])


def _rules(ink: NDArray[np.bool], height: float) -> Iterator[tuple[_Point, _Point]]:
    """The ends of each level stroke. A table's borders are none, since they touch its sides."""
    strokes = _strokes(ink)
    for left, top, right, bottom in strokes[strokes[:, 2] - strokes[:, 0] > 1.2 * height].tolist():
        if bottom - top < _LEAN * (right - left) + height / 5:
            first, last = (top + int(np.argmax(ink[top:bottom, x])) for x in (left, right - 1))
            yield (left, first), (right, last)


def _with_blank(
    lines: list[Recognised], start: _Point, end: _Point, height: float
) -> list[Recognised]:
    """A rule at the foot of a line is a blank, and joins the words on its two sides."""
    before = next((e for e in lines if _meets(e.corners[1], e.corners[2], start, 1)), None)
    after = next((e for e in lines if _meets(e.corners[0], e.corners[3], end, -1)), None)
    if not (beside := [each for each in (before, after) if each]):
        return lines
    left, right = ([[x, y - 0.8 * height], [x, y + 0.2 * height]] for x, y in (start, end))
    left = [before.corners[0], before.corners[3]] if before else left
    right = [after.corners[1], after.corners[2]] if after else right
    head, tail = (
        "" if not each else each.text.strip("_ ") if each.confidence >= SURE else GAP
        for each in (before, after)
    )
    joined = Recognised(
        f"{head} {BLANK} {tail}".strip(),
        [left[0], *right, left[1]],
        max(each.confidence for each in beside),
    )
    return [joined if each is beside[0] else each for each in lines if each not in beside[1:]]


def _meets(top: list[float], bottom: list[float], end: _Point, side: int) -> bool:
    """Whether a rule ends by the foot of this edge of a line: to its right on `side` 1."""
    height = bottom[1] - top[1]
    gap, drop = side * (end[0] - bottom[0]), end[1] - bottom[1]
    return -0.8 * height < gap < height and -0.45 * height < drop < 0.2 * height
