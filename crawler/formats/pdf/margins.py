"""Running heads, feet, page numbers and line numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise

from readladder.crawler.formats.pdf.layout import Band, bands_of, white_between
from readladder.crawler.formats.pdf.lines import Line
from readladder.crawler.formats.pdf.words import Box, Word
from readladder.text.languages import cue

_MARGIN = 0.2  # of a sheet's height, in which a head or a foot begins
_NUMBER = re.compile(r"(?<![\d.,])\d{1,4}(?![.,]?\d)")
_FOLIO = re.compile(
    rf"[-–—(\[| ]*({cue('page_number')} )?(\d{{1,4}}|[ivx]{{1,5}})"
    rf"( ?({cue('page_count')}|/|\() ?\d+)?[-–—)\]| ]*",
    re.IGNORECASE,
)

Key = tuple[str, int, int]  # a text, its page number less its sheet's, and its height


def without_margins(sheets: list[list[Line]], boxes: list[Box], size: float) -> list[list[Line]]:
    """Each sheet's stretches, without those that recur at its top or its foot.

    `size` is that of the running text. What stands out from it, as a letterhead does, stays once.
    """
    seen: dict[Key, set[int]] = defaultdict(set)
    for number, lines in enumerate(sheets):
        for key in chain.from_iterable(_keys(line, number, size) for line in lines):
            seen[key].add(number)

    def recurs(line: Line, number: int) -> bool:
        for text, offset, height in _keys(line, number, size):
            on = set[int]().union(*(seen.get((text, offset, height + n), ()) for n in (-1, 0, 1)))
            # In a longer file two sheets may end alike by chance, unless a page number is in it.
            if len(on) >= (2 if len(sheets) < 6 or "\0" in text else 3):
                return not (_stands_out(line, size) and number == min(on))
        return False

    def stripped(number: int, usual: set[int]) -> list[Line]:
        bands = bands_of(sheets[number])
        for side in (boxes[number].top, boxes[number].bottom):
            marks = (
                [
                    recurs(e, number) or (_height(e) in usual and not _stands_out(e, size))
                    for e in band
                ]
                for band in bands
            )
            bands = bands[_margin_depth(bands, marks, boxes[number], side, size, number) :][::-1]
        return list(chain(*bands))

    # A head that names a short section doesn't recur, but stands where the others do.
    heads: dict[int, list[str]] = defaultdict(list)
    for number, lines in enumerate(sheets):
        dropped = set(map(_height, lines)) - set(map(_height, stripped(number, set())))
        for height in dropped:
            heads[height].append(" ".join(e.text for e in lines if _height(e) == height))
    often = max(3, len(sheets) / 3)
    usual = {
        height for height, texts in heads.items() if len(texts) >= often and len(set(texts)) > 1
    }
    return [stripped(number, usual) for number in range(len(sheets))]


def without_line_numbers(words: list[Word]) -> list[Word]:
    """Without the numbers that count a text's lines, in a margin where nothing else stands."""
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 5]
    text = [word for word in words if not word.text.isdecimal()]
    if len(numbers) < 2 or not text:
        return words
    top, bottom = max(e.baseline for e in numbers), min(e.baseline for e in numbers)
    beside = [word for word in text if bottom - 1 < word.baseline < top + 1] or text
    left, right = min(word.left for word in beside), max(word.right for word in beside)
    for side in ([e for e in numbers if e.right < left], [e for e in numbers if e.left > right]):
        side.sort(key=lambda word: -word.baseline)
        if len(side) > 1 and _counts_lines(side, beside):
            return [word for word in words if word not in set(side)]
    return words


def _counts_lines(numbers: list[Word], text: list[Word]) -> bool:
    """Questions and a table's rows are numbered one by one too, but no sentence runs through."""
    usual = max(text, key=lambda word: len(word.text)).size
    firsts = {
        round(e.baseline): e for e in sorted(text, key=lambda e: -e.left) if e.size > 0.85 * usual
    }
    steps = [int(b.text) - int(a.text) for a, b in pairwise(numbers)]
    lines = [
        sum(b.baseline - 2 < at < a.baseline - 2 for at in firsts) for a, b in pairwise(numbers)
    ]
    if sum(step == count for step, count in zip(steps, lines, strict=True)) < 0.7 * len(steps):
        return False
    running = sum(word.text[0].islower() for word in firsts.values()) > len(firsts) / 3
    return min(steps) > 2 or (len(steps) > 3 and running and len(text) > 6 * len(firsts))


def _height(line: Line) -> int:
    return round(line.baseline / 2)


def _keys(line: Line, sheet: int, size: float) -> Iterator[Key]:
    """The line as it is, and with each number that may be the page's left open."""
    text, height = line.text, _height(line)
    if any(word.excerpt for word in line.words):  # Two may differ in what is not text.
        return
    yield text, 0, height
    if not (_stands_out(line, size) or any(word.ink for word in line.words)):  # 4/9 is no page.
        for number in _NUMBER.finditer(text):
            yield (
                f"{text[: number.start()]}\0{text[number.end() :]}",
                int(number[0]) - sheet,
                height,
            )


def _stands_out(line: Line, size: float) -> bool:
    larger = line.size > 1.12 * size or (line.bold and line.size >= size)
    return larger and not _FOLIO.fullmatch(line.text)


def _margin_depth(
    bands: list[Band],
    recurring: Iterator[list[bool]],
    box: Box,
    side: float,
    size: float,
    sheet: int,
) -> int:
    """How many bands, from that `side`, are a head or a foot: they recur, and a gap ends them."""
    depth = 0
    for place, (band, marks) in enumerate(zip(bands[:-1], recurring, strict=False)):
        edge = abs(band[0].baseline - side) / (box.top - box.bottom or 1)
        folios = [_is_folio(line, sheet, recurs) for line, recurs in zip(band, marks, strict=True)]
        # A chapter's name beside the page number may be on one sheet alone.
        numbered = len(band) < 4 and any(
            folio and (recurs or (edge < _MARGIN / 2 and not line.text.isdigit()))
            for line, folio, recurs in zip(band, folios, marks, strict=True)
        )
        small = all(line.size < 0.95 * size for line in band)
        # A browser prints the date and the title at the very top, even of a single sheet.
        outermost = not place and (folios == [True] or (small and side == box.top and edge < 0.04))
        if not (all(marks) or numbered or outermost or _interrupts(bands, place, sheet)):
            break
        if edge > _MARGIN * (2 if place else 1):
            return depth * (depth < 3)  # The sheets are alike in their text too, as forms are.
        white = white_between(*sorted(bands[place : place + 2], key=lambda each: -each[0].top))
        if white > (0.4 if small else 0.7 if all(marks) else 1.2):
            depth = place + 1
    return depth


def _is_folio(line: Line, sheet: int, recurs: bool) -> bool:
    """Whether it may be a page's number. 4/9 is a fraction, unless it counts the sheets."""
    own, slash, _ = line.text.partition("/")
    is_fraction = slash and own.isdecimal() and not (recurs or int(own) == sheet + 1)
    return bool(_FOLIO.fullmatch(line.text)) and not (is_fraction or line.words[0].ink)


def _interrupts(bands: list[Band], place: int, sheet: int) -> bool:
    """Whether the sheet's number ends its top line, below which a sentence goes on.

    In a file of two sheets, a head that the first one lacks can't recur.
    """
    last = max(bands[place], key=lambda line: line.left)
    below = min(bands[place + 1], key=lambda line: line.left)
    on_top = not place and below.baseline < last.baseline
    return on_top and last.text == str(sheet + 1) and below.text[0].islower()
