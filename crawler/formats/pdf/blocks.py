"""A PDF's lines, in reading order, rejoined into headings, paragraphs, items and cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count, groupby, pairwise

from readladder.core.page import GAP, Emphasis, Kind, Role
from readladder.crawler.draft import END_UNDERLINE, STRUCK, STRUCK_TEXT, UNDERLINE, DraftBlock
from readladder.crawler.emphasis import Stretch, with_emphasis, with_stanzas
from readladder.crawler.formats.pdf.code import is_fixed, listing_of
from readladder.crawler.formats.pdf.figures import without_logos
from readladder.crawler.formats.pdf.hyphens import Spelling
from readladder.crawler.formats.pdf.layout import in_reading_order
from readladder.crawler.formats.pdf.lines import MARKER, Line, lines_of, stretches_of
from readladder.crawler.formats.pdf.margins import without_line_numbers, without_margins
from readladder.crawler.formats.pdf.pictures import (
    CAPTION,
    Caption,
    figure_block,
    inset_blocks,
    is_caption,
    place_of,
    table_block,
)
from readladder.crawler.formats.pdf.tables import Table, wraps
from readladder.crawler.formats.pdf.words import Box, Figure, Sheet
from readladder.crawler.html.terms import as_term, with_terms
from readladder.crawler.stacks import with_stacks
from readladder.text.sentences import has_full_stop

_LARGER = 1.12  # than the running text, for a heading
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}\s*(\d{1,4})$")
_RAISED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_EMPTY_LINE = 1.4  # times as far down as the paragraph above was from its own
_WIDE = 1.5  # ems between two words
_LOOK_BACK = 6  # footnotes, captions and tables that a paragraph may run on past

_Part = list[Line] | Table | Figure | Caption


def blocks_from(sheets: list[Sheet]) -> list[DraftBlock]:
    sheets = without_logos(sheets)
    for number, sheet in enumerate(sheets, 1):
        for word in sheet.words:
            word.sheet = number
    stretches = [list(stretches_of(without_line_numbers(sheet.words))) for sheet in sheets]
    stretches = [[line for line in lines if line.text] for lines in stretches]
    size = _usual_size(chain(*stretches))
    spelling = Spelling.of(line.text for line in chain(*stretches))
    stretches = without_margins(stretches, [sheet.box for sheet in sheets], size)
    parts = _parts(sheets, stretches)
    # One slide may have all its text in a larger type than the next.
    sizes = [max(size, _usual_size(lines) if len(lines) > 4 else 0) for lines in stretches]
    larger = {
        e.size
        for lines, n in zip(stretches, sizes, strict=True)
        for e in lines
        if e.size > _LARGER * n
    }
    ranks = sorted(larger, reverse=True)
    blocks: list[DraftBlock] = []
    tables, indents, above, drop = count(), list[float](), 0.0, 0.0
    for number, part in parts:
        sheet = sheets[number - 1]
        if isinstance(part, Figure):
            new = [figure_block(part, sheet, number)]
        elif isinstance(part, Table) and part.is_unsure:
            new = [table_block(part.lines, sheet, number)]
        elif isinstance(part, Table):
            table, new = next(tables), []
            for cell, lines in part.cells:
                place = cell._replace(table=table)
                block = DraftBlock(Kind.CELL, _text(lines, spelling), cell=place)
                new += _with_insets(block, lines, sheets)
        elif isinstance(part, Caption):
            block = DraftBlock(Kind.CAPTION, _text(part.lines, spelling))
            new = _with_insets(block, part.lines, sheets)
        elif listing := listing_of(part):
            new = [DraftBlock(Kind.CODE, STRUCK_TEXT.sub("", listing))]
        else:
            block = _block(part, _text(part, spelling), sizes[number - 1], ranks, indents)
            before, drop, above = drop, above - part[0].baseline, part[-1].baseline
            parted = not 0 < drop < _EMPTY_LINE * before and before > 0
            new = _with_insets(block._replace(parted=parted), part, sheets)
        blocks += (each._replace(sheet=number, anchor=f"page={number}") for each in new)
    return with_stanzas(list(with_stacks([e for e in blocks if e.text or e.picture])))


def _with_insets(block: DraftBlock, lines: list[Line], sheets: list[Sheet]) -> list[DraftBlock]:
    """The block and its excerpts. One that is all of its block stands alone."""
    alone = block.kind is Kind.PARAGRAPH and not block.text.replace(GAP, "").strip(" .,;")
    insets = list(inset_blocks(lines, sheets, Role.EXCERPT if alone else Role.INSET))
    if alone and insets:
        return insets
    depth = block.level * (block.kind is Kind.ITEM)
    block = _emphasised(_underlined(block, lines), lines)
    return [block, *(e._replace(level=depth, cell=block.cell) for e in insets)]


def _emphasised(block: DraftBlock, lines: list[Line]) -> DraftBlock:
    source, stretches = "", list[Stretch]()
    for line in lines:
        for before, word in zip([None, *line.words], line.words, strict=False):
            if before and word.left - before.right > _WIDE * line.size:
                stretches.append((len(source), len(source), Emphasis.GAP))
            if word.bold and not word.excerpt:
                stretches.append((len(source), len(source) + len(word.text), Emphasis.BOLD))
            source += word.text
    if not stretches:
        return block
    block = next(with_emphasis([block], source, stretches))
    bold = (block.text[start:end] for start, end, kind in block.emphasis if kind is Emphasis.BOLD)
    return with_terms(block, [*filter(None, map(as_term, bold))])


def _underlined(block: DraftBlock, lines: list[Line]) -> DraftBlock:
    words = [word for line in lines for word in line.words]
    if not any(word.underlined for word in words):
        return block.with_text(block.text) if STRUCK in block.text else block
    text, at = block.text, 0
    for word in words:
        bare = word.text.strip(".,;:!?")
        if bare and 0 <= (start := text.find(bare, at)) <= at + 20:
            marked = f"{UNDERLINE}{bare}{END_UNDERLINE}" if word.underlined else bare
            text, at = text[:start] + marked + text[start + len(bare) :], start + len(marked)
    return block.with_text(text)


def _usual_size(lines: Iterable[Line]) -> float:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += 1 if is_fixed(line) else len(line.text)  # Code has a size of its own.
    return max(sizes, key=sizes.__getitem__, default=0)


def _text(lines: list[Line], spelling: Spelling) -> str:
    return spelling.joined(line.text for line in lines)


def _parts(sheets: list[Sheet], stretches: list[list[Line]]) -> list[tuple[int, _Part]]:
    """Each table, figure and paragraph, with the number of the sheet where it starts."""
    parts: list[tuple[int, _Part]] = []
    full: set[int] = set()  # the paragraphs that end a column with a full line
    stamps = {""}  # turned text, which as a watermark is on every sheet
    for number, (sheet, lines) in enumerate(zip(sheets, stretches, strict=True), 1):
        start = len(parts)
        if sheet.is_scan:  # Only a sentence that plainly goes on takes words from the next picture.
            full.clear()
        for run in in_reading_order(lines, sheet.marks):
            if isinstance(run, Table):
                parts.append((number, run))
            elif run := _without_contents(run, len(sheets)):
                edge = _right_edge(run, sheet)
                last: list[Line] = []
                for paragraph in _paragraphs(run, edge):
                    if is_caption(paragraph, sheet):
                        parts.append((number, Caption(paragraph)))
                    elif not last and (begun := _begun(parts, paragraph[0], full)):
                        (last := begun).extend(paragraph)
                        full.discard(id(begun))
                    else:
                        parts.append((number, last := paragraph))
                if len(last) > 1 and last[-1].right > edge - 3 * last[-1].size:
                    full.add(id(last))
        _place_figures(parts, start, sheet, number)
        turned = [line for words in sheet.turned for line in lines_of(stretches_of(words))]
        fresh = (line for line in turned if line.text not in stamps)
        parts += ((number, [line._replace(size=0, bold=False)]) for line in fresh)
        stamps.update(line.text for line in turned)
    return parts


def _place_figures(parts: list[tuple[int, _Part]], start: int, sheet: Sheet, number: int) -> None:
    """Put the sheet's figures among its parts, which are those from `start`."""
    texts = [part for _, part in parts[start:] if not isinstance(part, Figure)]
    lines = (part if isinstance(part, list) else part.lines for part in texts)
    boxes = [Box.around(line.box for line in each) for each in lines] if sheet.figures else []
    placed = [(place_of(each, boxes), -round(each.box.top / 30), each) for each in sheet.figures]
    for place, _, figure in sorted(placed, key=lambda e: (*e[:2], e[2].box.left), reverse=True):
        parts.insert(start + place, (number, figure))


def _without_contents(lines: list[Line], sheets: int) -> list[Line]:
    """Dots lead to prices and to answers too, but those are no rising page numbers."""
    found = [_CONTENTS_LINE.search(line.text) for line in lines]
    numbers = [int(match[1]) for match in found if match]
    rising = len(numbers) > 1 and numbers == sorted(numbers)
    typeset = any(". . ." in match[0] for match in found if match)  # as in an index
    if sheets < 3 or not (rising or typeset) or max(numbers) > 2 * sheets:
        return lines
    return [line for line, match in zip(lines, found, strict=True) if not match]


def _begun(parts: list[tuple[int, _Part]], line: Line, full: set[int]) -> list[Line] | None:
    """The paragraph that this line, at the top of a column, carries on."""
    if MARKER.match(line.text) or is_fixed(line):
        return None
    nearest = True
    for _, part in parts[: -_LOOK_BACK - 1 : -1]:
        if not isinstance(part, list) or part[-1].size < 0.95 * line.size:
            continue
        above = part[-1]
        alike = above.size < 1.05 * line.size and above.bold == line.bold
        if alike and not has_full_stop(above.text, colon=True):
            # Past a side box, it goes on just below its last line.
            below = 0 < above.baseline - line.baseline < 2 * line.size and above.left < line.right
            if (line.text[0].islower() and (nearest or below)) or (nearest and id(part) in full):
                return part
        nearest = False
    return None


def _right_edge(lines: list[Line], sheet: Sheet) -> float:
    """Where the lines wrap. If none is seen to, as on a slide, it is the sheet's margin."""
    edge = max(line.right for line in lines)
    if any(wraps(a, b, edge) and _in_mid_sentence(a, b) for a, b in pairwise(lines)):
        return edge
    if len(lines) > 1 and has_full_stop(lines[-1].text):
        return edge
    return max(edge, sheet.box.right - (min(line.left for line in lines) - sheet.box.left))


def _in_mid_sentence(above: Line, line: Line) -> bool:
    runs_on = line.text[0].islower() and not MARKER.match(line.text)
    return runs_on and not has_full_stop(above.text, colon=True)


def _paragraphs(lines: list[Line], edge: float) -> Iterator[list[Line]]:
    """A listing is one, however its lines end."""
    prose: list[Line] = []
    for _, group in groupby(lines, is_fixed):
        run = list(group)
        in_sentence = len(run) == 1 and prose and wraps(prose[-1], run[0], edge)
        if listing_of(run) and not in_sentence:
            yield from (*_prose_paragraphs(prose, edge), run) if prose else [run]
            prose = []
        else:
            prose += run
    yield from _prose_paragraphs(prose, edge) if prose else ()


def _prose_paragraphs(lines: list[Line], edge: float) -> Iterator[list[Line]]:
    drops = sorted((a.baseline - b.baseline) / b.size for a, b in pairwise(lines))
    leading = max(drops[len(drops) // 4], 1.15) if len(drops) > 2 else 1.4
    # Lines that stand far apart, as around figures, are double-spaced only if a sentence shows it.
    running = [
        (a.baseline - b.baseline) / b.size for a, b in pairwise(lines) if _in_mid_sentence(a, b)
    ]
    leading = min(leading, max(min(running, default=0), 1.8))
    group = [lines[0]]
    for place, line in enumerate(lines[1:], 1):
        # Text that is set narrower than its column, as beside a picture, has an edge of its own.
        near = lines[max(place - 3, 0) : place + 2]
        narrow = sum(_in_mid_sentence(a, b) for a, b in pairwise(near)) > 1
        if _starts_anew(group, line, leading, max(e.right for e in near) if narrow else edge):
            yield group
            group = []
        group.append(line)
    yield group


def _starts_anew(group: list[Line], line: Line, leading: float, edge: float) -> bool:
    above = group[-1]
    stopped = has_full_stop(above.text, colon=True)
    wrapped = wraps(above, line, edge)
    if max(above.size, line.size) > _LARGER * min(above.size, line.size):
        return True
    listed = MARKER.match(group[0].text)
    if marker := MARKER.match(line.text):
        # A sentence may wrap just before "12." or a dash.
        ambiguous = marker[1] or line.text[0] in "-–*"
        hanging = listed and line.left > group[0].left + line.size / 2
        return not (ambiguous and wrapped and not stopped and (hanging or not listed))
    drop = (above.baseline - line.baseline) / line.size
    if _in_mid_sentence(above, line) or above.text.endswith("-"):
        may_end = not wrapped or bool(CAPTION.match(group[0].text))
        return may_end and drop > 1.25 * leading and not above.text.endswith(",")
    if drop > 1.2 * leading or (above.bold != line.bold and (stopped or len(group) == 1)):
        return True
    indent = (line.left - above.left) / line.size
    if listed:
        return not wrapped or (stopped and line.left < group[0].left + line.size / 2)
    return not wrapped or (stopped and (0.5 < indent < 5 or line.text[0] in _RAISED_FIGURES))


def _block(
    lines: list[Line], text: str, size: float, ranks: list[float], indents: list[float]
) -> DraftBlock:
    """`size` is that of running text, and `ranks` has those of headings.

    `indents` holds the left edges of the lists that are open, and is kept up to date.
    """
    first, marker = lines[0], MARKER.match(text)
    bulleted = marker and not marker[1]
    if len(text) < 200 and any(map(str.isalpha, text)) and not bulleted:
        bold = first.size >= size and len(lines) == 1 and first.bold
        large = first.size > _LARGER * size and not (text[-1] == "." and text.count(" ") > 5)
        if large or (bold and text[-1] not in ".:,;"):
            indents.clear()
            return DraftBlock(Kind.HEADING, text, min(sum(e > first.size for e in ranks) + 1, 6))
    if not marker or marker.end() == len(text):
        indents.clear()
        return DraftBlock(Kind.PARAGRAPH, "" if bulleted else text)
    if indents and first.left > indents[-1] + 6 * first.size:
        indents.clear()  # the next column
    indents[:] = [*(left for left in indents if left < first.left - first.size), first.left]
    return DraftBlock(Kind.ITEM, text[marker.end() :], len(indents), marker=marker[1] or "")
