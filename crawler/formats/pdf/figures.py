"""A sheet's figures: its pictures, and the drawings that are more than boxes and rules for text."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
from pypdfium2 import raw

from readladder.crawler.formats.pdf.lines import Line, stretches_of
from readladder.crawler.formats.pdf.objects import Drawn
from readladder.crawler.formats.pdf.outlines import is_line_drawing
from readladder.crawler.formats.pdf.words import Box, Figure, Sheet, Word

SMALLEST = 30  # points, along a figure's longer side

_GRID = 250  # cells along a sheet's longer side; shapes in neighbouring cells belong together
_GROUND = 0.8  # of a sheet, which a background covers
_SENTENCE = 8  # words on a line; a label has fewer
_PALE = 225  # of 255
_SHAPES = 6  # small ones that make a drawing
_MEASURE = re.compile(r"\(?\d|\w\b")  # "8 cm", "x + 1" or a corner's "A"


def figures_of(drawn: list[Drawn], words: list[Word], sheet: Box) -> Iterator[Figure]:
    shapes = [each for each in drawn if not each.is_text and (each.box.width or each.box.height)]
    if not shapes:
        return
    lines = list(stretches_of(words))
    prose = [line.box for line in lines if len(line.words) >= _SENTENCE]
    parts = []
    for shape in (each for each in shapes if not _is_tick_box(each.box, lines)):
        backs = shape.box.area > _GROUND * sheet.area
        if not (backs or (not shape.is_thin and any(shape.box.centres(e) for e in prose))):
            parts.append(shape)
        elif shape.is_picture:
            yield _figure([shape], lines, labelled=False)
    drawings, frames = list[list[Drawn]](), list[Box]()
    for group in _groups(parts, sheet):
        if _is_figure(group, lines):
            drawings.append(group)
        else:  # A table or a frame may hold figures.
            frames.append(Box.around(each.box for each in group))
            inner = _groups([e for e in group if not e.is_thin and _is_bare(e, lines)], sheet)
            drawings += (e for e in inner if _has_shape(e) and _is_figure(e, lines))
    for group in _neighbours_joined(drawings):
        box = Box.around(each.box for each in group)
        others = [each for each in frames if each.height > SMALLEST / 3 and not each.holds(box)]
        free = [line for line in lines if not any(each.centres(line.box) for each in others)]
        yield (figure := _figure(group, free, labelled=not all(e.is_picture for e in group)))
        taken = set(figure.labels)
        lines = [line for line in lines if line.words[0] not in taken]


def without_logos(sheets: list[Sheet]) -> list[Sheet]:
    """Without what recurs in one place, and with the labels of the others out of the text."""
    uses = Counter(figure.likeness for sheet in sheets for figure in sheet.figures)
    often = 2 if len(sheets) < 4 else 3
    kept = []
    for sheet in sheets:
        figures = [each for each in sheet.figures if uses[each.likeness] < often or sheet.is_scan]
        labels = {word for each in figures for word in each.labels}
        words = [word for word in sheet.words if word not in labels]
        turned = [[word for word in own if word not in labels] for own in sheet.turned]
        kept.append(sheet._replace(words=words, figures=figures, turned=turned))
    return kept


def _is_bare(shape: Drawn, lines: list[Line]) -> bool:
    return shape.is_picture or not any(shape.box.centres(line.box) for line in lines[:300])


def _has_shape(group: list[Drawn]) -> bool:
    return any(e.is_picture or (e.is_oblique and not e.is_thin) for e in group[:200])


def _neighbours_joined(groups: list[list[Drawn]]) -> list[list[Drawn]]:
    """Drawings with only their labels between them are one. Pictures stay apart."""
    joined: list[tuple[Box, list[Drawn]]] = []
    for group in groups:
        box = Box.around(each.box for each in group)
        for other in list(joined):
            is_drawn = not any(each.is_picture for each in (group[0], other[1][0]))
            if is_drawn and box.grown(SMALLEST * 0.8).shared(other[0]).area:
                joined.remove(other)
                box, group = box.joined(other[0]), other[1] + group
        joined.append((box, group))
    return [group for _, group in joined]


def _is_tick_box(box: Box, lines: list[Line]) -> bool:
    """Whether it is a small square or circle just before a line, as a choice or a bullet is."""
    if not (3 < box.width < 18 and abs(box.width - box.height) < 2):
        return False
    level = (line for line in lines if box.bottom - 2 < line.baseline < box.top)
    return any(0 < line.left - box.right < 2 * line.size for line in level)


def _groups(shapes: list[Drawn], sheet: Box) -> list[list[Drawn]]:
    """The shapes that touch or nearly touch each other."""
    if len(shapes) < 2:
        return [[each] for each in shapes]
    from scipy.ndimage import label

    cell = max(sheet.width, sheet.height, 1) / _GRID
    corners = np.reshape([each.box for each in shapes], (-1, 4)) - 2 * [sheet.left, sheet.bottom]
    cells = np.clip(corners / cell, 0, _GRID).astype(int)
    grid = np.zeros((_GRID + 2, _GRID + 2), bool)
    for left, bottom, right, top in cells:
        grid[left : right + 2, bottom : top + 2] = True
    numbers, count = label(grid)
    groups: list[list[Drawn]] = [[] for _ in range(count)]
    for shape, (left, bottom, _, _) in zip(shapes, cells, strict=True):
        groups[numbers[left, bottom] - 1].append(shape)
    return groups


def _is_figure(group: list[Drawn], lines: list[Line]) -> bool:
    box = Box.around(each.box for each in group)
    if max(box.width, box.height) < SMALLEST or min(box.width, box.height) < 4:
        return False
    if all(each.is_picture for each in group):
        return min(box.width, box.height) > SMALLEST or box.width > 4 * SMALLEST
    inside = [line for line in lines if box.centres(line.box)]
    if sum(len(line.words) >= _SENTENCE for line in inside) > 1:
        return False
    if sum(line.box.area for line in inside) > 0.15 * box.area:
        return False
    # A shape with text in it may be a box or a cell. It takes an empty one to make a drawing.
    bare = [each for each in group[:200] if _is_bare(each, inside)]
    if _has_shape(bare):
        pictured = sum(each.box.area for each in group if each.is_picture)
        tabled = pictured and inside and not any(each.is_oblique for each in bare)
        return not tabled and (box.height > SMALLEST or len(group) >= _SHAPES or bool(pictured))
    if min(box.width, box.height) > SMALLEST / 3 and is_line_drawing(group, inside):
        return True
    bars = [e for e in bare if not e.is_thin and (fill := e.fill) and min(fill[:3]) < _PALE]
    if not inside:  # Lines to write on, or a box around those, have no more than two uprights.
        uprights = sum(max(e.points // 4, 1) for e in bare if e.box.height > 3)
        measures = sum(bool(_MEASURE.match(e.text)) and _is_label(e, box, lines) for e in lines)
        if uprights and box.height > SMALLEST and measures > 1:
            return True  # a rectangle with its measures
        return uprights > 2 and not all(e.fill and min(e.fill[:3]) > _PALE for e in bare)
    has_sizes = len({round(each.box.area) for each in bars}) > 1  # unlike a table's shaded cells
    return has_sizes and len(bars) > len(group) - len(bare)


def _figure(group: list[Drawn], lines: list[Line], labelled: bool) -> Figure:
    box = Box.around(each.box for each in group)
    labels = [line for line in lines if labelled and _is_label(line, box, lines)]
    lengths = (raw.FPDFImageObj_GetImageDataRaw(e.handle, None, 0) for e in group if e.is_picture)
    likeness = (*map(round, box), len(group), sum(lengths))
    written_on = sum(len(line.words) for line in lines if box.centres(line.box))
    raster = any(each.is_picture for each in group) and written_on < 2 * _SENTENCE
    box = Box.around([box, *(line.box.grown(line.size / 4) for line in labels)])
    return Figure(box, [word for line in labels for word in line.words], likeness, raster)


def _is_label(line: Line, box: Box, lines: list[Line]) -> bool:
    """Beside a drawing, a label is short, and is no line of a paragraph or a caption."""
    if box.centres(line.box):
        return len(line.words) < _SENTENCE
    near = box.grown(1.2 * line.size)
    if len(line.words) > 2 or line.text[-1:] in ".:?" or not near.shared(line.box).area:
        return False
    long = (each.box for each in lines if len(each.words) > 4)
    return not line.bold and not any(line.box.grown(line.size * 0.7).shared(e).area for e in long)
