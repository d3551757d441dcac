"""A sheet's reading order: down the page, column by column, and tables row by row.

The sheet is cut into bands at the gaps between lines, and bands that share a gutter make a region.
The order of drawing helps to tell columns from a table, but never decides which column is first.
"""

from collections.abc import Iterator
from itertools import chain, pairwise

from readladder.crawler.formats.pdf.lines import GUTTER, Line, lines_of
from readladder.crawler.formats.pdf.tables import Table, drawn_rows, has_rule, table_of, wraps
from readladder.crawler.formats.pdf.words import Box

Band = list[Line]
Span = tuple[float, float]  # from left to right

_DEEPEST = 8  # columns within columns


def in_reading_order(
    stretches: list[Line], rules: list[Box], depth: int = 0
) -> Iterator[list[Line] | Table]:
    """Tables, and the runs of lines that stand in one column."""
    bands, plain = bands_of(stretches), list[Band]()
    place = 0
    while place < len(bands):
        end, gutters = _region_at(bands, place) if depth < _DEEPEST else (place, [])
        if not gutters:
            plain.append(bands[place])
            place += 1
            continue
        region, place = bands[place:end], end
        first = min(line.order for line in chain(*region))
        while plain and _belongs_above(plain[-1], region[0], gutters, first):
            region.insert(0, plain.pop())
        if plain:
            yield lines_of(chain(*plain))
            plain = []
        yield from _read_region(region, gutters, rules, depth + 1)
    if plain:
        yield lines_of(chain(*plain))


def bands_of(stretches: list[Line]) -> list[Band]:
    """The stretches from the top, grouped where their heights overlap."""
    bands: list[Band] = []
    bottom = 0.0
    for line in sorted(stretches, key=lambda each: -each.top):
        if bands and line.top > bottom:
            bands[-1].append(line)
            bottom = min(bottom, line.bottom)
        else:
            bands.append([line])
            bottom = line.bottom
    return bands


def white_between(above: Band, below: Band) -> float:
    """The gap, in ems of the smaller type."""
    gap = min(line.bottom for line in above) - max(line.top for line in below)
    return gap / min(max(line.size for line in band) for band in (above, below))


def _region_at(bands: list[Band], start: int) -> tuple[int, list[Span]]:
    """Where the bands that share a gutter with this one end, and the gutters."""
    band = bands[start]
    # Columns whose lines are not level with each other have one stretch in a band.
    seed = (
        band + bands[start + 1] if len(band) == 1 and _staggered(bands[start : start + 3]) else band
    )
    gutters, end = _left_free([_span_of(seed)], seed), start + 1
    drawn = max(line.order for line in band)
    while gutters and end < len(bands):
        free = _left_free(gutters, bands[end])
        later = min(line.order for line in bands[end]) > drawn
        across = len(bands[end]) == 1 and len(free) < len(gutters)
        if not free or (
            later and (across or _opens_section(bands[end - 1], bands[end], gutters[0]))
        ):
            break
        drawn = max(drawn, *(line.order for line in bands[end]))
        gutters, end = free, end + 1
    lines = list(chain(*bands[start:end]))
    sides = [sum(line.right <= left for line in lines) for left, _ in gutters]
    # One wide gap is a tab or a stretched space, unless a paragraph stands beside it.
    if not any(min(n, len(lines) - n) > 1 for n in sides):
        return end, [gutter for gutter in gutters if _drawn_apart(lines, gutter)]
    return end, gutters


def _span_of(lines: list[Line]) -> Span:
    return min(line.left for line in lines), max(line.right for line in lines)


def _staggered(bands: list[Band]) -> bool:
    if len(bands) < 3 or any(len(band) > 1 for band in bands):
        return False
    (a,), (b,), (c,) = bands
    return a.left < c.right and c.left < a.right and white_between([a], [b]) < 0.3


def _drawn_apart(lines: list[Line], gutter: Span) -> bool:
    """Whether each side is drawn whole, and one has several lines."""
    sides = [line.right <= gutter[0] for line in sorted(lines, key=lambda line: line.order)]
    return len(sides) > 2 and sum(a != b for a, b in pairwise(sides)) == 1


def _left_free(gaps: list[Span], band: Band) -> list[Span]:
    """What the band leaves of the gaps, where that is wide enough for a gutter."""
    for line in band:
        gaps = [
            part
            for left, right in gaps
            for part in ((left, min(right, line.left)), (max(left, line.right), right))
            if part[1] > part[0]
        ]
    return [gap for gap in gaps if gap[1] - gap[0] > GUTTER * min(line.size for line in band)]


def _opens_section(above: Band, band: Band, gutter: Span) -> bool:
    white = white_between(above, band)
    larger = min(line.size for line in band) > 1.12 * max(line.size for line in above)
    alone = len(band) == 1 or all(line.right < gutter[1] for line in band)
    return white > 3 or (alone and (larger or (white > 1.2 and len(above) > 1)))


def _belongs_above(band: Band, top: Band, gutters: list[Span], first: int) -> bool:
    """Whether the band is the top of a column that starts higher than the first one."""
    if not _left_free(gutters, band):
        return False
    close = band[0].left > gutters[0][0] and white_between(band, top) < 0.8
    return close or first < band[0].order


def _read_region(
    bands: list[Band], gutters: list[Span], rules: list[Box], depth: int
) -> Iterator[list[Line] | Table]:
    lines = list(chain(*bands))
    # A column that starts lower than the table beside it has a gutter that the top row lacks.
    first, whole = _span_of(bands[0]), _span_of(lines)
    outer = _left_free([(whole[0], first[0]), (first[1], whole[1])], lines)
    for gutter in outer + gutters:
        left = [line for line in lines if line.right <= gutter[0]]
        right = [line for line in lines if line.right > gutter[0]]
        if left and right and _are_columns(left, right, bands, gutter, rules):
            yield from in_reading_order(left, rules, depth)
            yield from in_reading_order(right, rules, depth)
            return
    table, rest = table_of(bands, rules)
    if table:
        yield table
        yield from in_reading_order(list(chain(*rest)), rules, depth)
    elif len(rows := drawn_rows(bands)) > 1:
        # Text that hangs beside a heading in the margin stays together below it.
        parts = [rows[0]]
        for row in rows[1:]:
            if len(row) == 1 and row[0].left > gutters[0][0]:
                parts[-1] = parts[-1] + row
            else:
                parts.append(row)
        for part in parts:
            yield from in_reading_order(part, rules, depth)
    else:
        yield from in_reading_order([e for e in lines if e.right <= gutters[0][0]], rules, depth)
        yield from in_reading_order([e for e in lines if e.right > gutters[0][0]], rules, depth)


def _are_columns(
    left: list[Line], right: list[Line], bands: list[Band], gutter: Span, rules: list[Box]
) -> bool:
    if sum(has_rule(a, b, sum(gutter) / 2, rules) for a, b in pairwise(bands)) > 1:
        return False
    if _drawn_apart(left + right, gutter):  # So is a table at times, but its cells are short.
        level = len(left) == len(bands) > 2 and len(right) % len(left) == 0
        return not (level and sum(line.text.count(" ") for line in left) < 1.5 * len(left))
    drawn = sorted(left + right, key=lambda line: line.order)
    returns = sum(a.right > gutter[0] >= b.right for a, b in pairwise(drawn))
    # Row by row, the drawing returns to the left after every line, and in a table after each row.
    if returns < 0.7 * min(len(left), len(right), len(bands)) - 1 or len(drawn_rows(bands)) == 1:
        return returns < 3 and min(len(left), len(right)) > 12  # frames, in any order
    nearest = min(line.right for line in right)
    return _runs_on(left) and _runs_on([line for line in right if line.left < nearest])


def _runs_on(column: list[Line]) -> bool:
    """Whether sentences run from line to line, as they don't from row to row of a table."""
    lines = lines_of(column)
    edge = max(line.right for line in lines)
    pairs = [(a, b) for a, b in pairwise(lines) if a.text.count(" ") > 1]
    running = sum(wraps(a, b, edge) and b.text[0].islower() for a, b in pairs)
    sentences = any(mark in line.text for line in lines for mark in ".?!,")
    return sentences and running >= max(1, 0.3 * (len(lines) - 1))
