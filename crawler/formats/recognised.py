"""Recognised lines as blocks, each run of them after its picture. They are laid out as a PDF's."""

import cmath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import median

from readladder.core.page import GAP, Kind, Role
from readladder.core.settings import ReadingSettings
from readladder.crawler.draft import DraftBlock
from readladder.crawler.formats.documents import Document, Reading, read_document
from readladder.crawler.formats.pdf.blocks import blocks_from
from readladder.crawler.formats.pdf.words import Box, Sheet, Word
from readladder.crawler.pictures.image import SURE, Recognised
from readladder.text.characters import tidy

_Texts = Mapping[str, Sequence[Recognised]]

_FEWEST, _LINE = 8, 4  # words in a picture of text, and in most of its lines; a diagram has labels
_CELLS_APART = 0.6  # ems
_TYPE = 11  # points, to which the usual type is scaled


def read_recognised(document: Document, texts: _Texts, settings: ReadingSettings) -> Reading:
    """`texts` has the lines of the pictures that were looked at, by link."""
    return read_document(document, settings, partial(_with_recognised, texts=texts))


def _with_recognised(blocks: list[DraftBlock], texts: _Texts) -> list[DraftBlock]:
    """A scan with no running text, such as a sketch, has its words as a caption, in no layout."""
    sheets, read = dict[int, Sheet](), defaultdict[int, list[DraftBlock]](list)
    for at, block in enumerate(blocks):
        lines = texts.get(block.picture.link, ()) if block.picture else ()
        sure = [text for each in lines if each.confidence >= SURE and (text := tidy(each.text))]
        # With more lines in doubt, it is handwritten, or in a script that the model lacks.
        if not (block.picture and sure) or 2 * len(sure) < len(lines):
            continue
        if _is_running(sure):
            sheets[at] = _sheet(lines)
        elif block.picture.role is Role.SCAN:
            read[at] = [block._replace(kind=Kind.CAPTION, text="; ".join(sure), picture=None)]
    places = list(sheets)
    tables = 1 + max((block.cell.table for block in blocks if block.cell), default=0)
    for block in blocks_from(list(sheets.values())):
        model = blocks[at := places[block.sheet - 1]]
        cell = model.cell or (block.cell and block.cell._replace(table=block.cell.table + tables))
        read[at].append(block._replace(sheet=model.sheet, anchor=model.anchor, cell=cell))
    whole = []
    for at, block in enumerate(blocks):
        if (picture := block.picture) and picture.link in texts:
            role = Role.RECOGNISED if at in sheets or read[at] else Role.FIGURE
            block = block._replace(picture=picture._replace(role=role))
        whole += [block, *read[at]]
    return whole


def _is_running(lines: list[str]) -> bool:
    counts = [len(re.findall(r"\w+|[+=×÷]", line)) for line in lines]
    return sum(count for count in counts if count >= _LINE) >= max(_FEWEST, sum(counts) / 2)


def _sheet(lines: Sequence[Recognised]) -> Sheet:
    """Set straight, and with the noise taken out of the lines' heights."""
    lines = [line for line in lines if tidy(line.text)]
    corners = [[complex(x, -y) for x, y in line.corners] for line in lines]
    lean = cmath.phase(sum(b - a + c - d for a, b, c, d in corners))
    usual = median(
        abs(a - d) for (a, _, _, d), e in zip(corners, lines, strict=True) for _ in e.text
    )
    straight = cmath.rect(_TYPE * 1.25 / (usual or 1), -lean)
    words: list[Word] = []
    for line, own in zip(lines, corners, strict=True):
        a, b, c, d = (corner * straight for corner in own)
        size = abs(a - d + b - c) / 2.5
        size = _TYPE if size < 1.3 * _TYPE or len(line.text) < 4 else round(size / 4) * 4
        text = tidy(line.text) if line.confidence >= SURE else GAP
        left, right = (a + d).real / 2 + size / 5, (b + c).real / 2 - size / 5
        baseline, width = (a + b + c + d).imag / 4 - 0.3 * size, (right - left) / len(text)
        # The model finds each cell of a table by itself, however near the next one is.
        apart = bool(words) and left - words[-1].right > _CELLS_APART * size
        words += (
            Word(
                each[0], left + each.start() * width, left + each.end() * width, baseline, size,
                spaced=True, order=len(words), fenced=apart and not each.start(),
            )
            for each in re.finditer(r"\S+", text)
        )  # fmt: skip
    box = Box.around(Box(e.left, e.baseline, e.right, e.baseline + e.size) for e in words)
    return Sheet(box.grown(5 * _TYPE), words, [], [], [], is_scan=True)
