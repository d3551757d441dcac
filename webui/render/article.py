"""A page's blocks as HTML: headings, lists, tables, pictures, code and displayed formulas."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from readladder.core.messages import message
from readladder.core.page import GAP, Block, Kind, Role
from readladder.indexer.catalog.sections import Section
from readladder.webui.render.lines import Words, line_of
from readladder.webui.render.pictures import Album
from readladder.webui.render.tables import table

_NO_PICTURES = Album()
_NUMBER = re.compile(r"(\d{1,9})\.")
_PARAGRAPHS = {
    Kind.CAPTION: Markup('<p class="caption">{}</p>\n'),
    Kind.FORMULA: Markup('<p class="display">{}</p>\n'),
}


class Stretch(NamedTuple):
    """A section, or as much of a very long table as is shown at once."""

    section: int
    opens: bool  # whether the section starts here
    blocks: Sequence[Block]


def parts_of(blocks: Sequence[Block], sections: list[Section], size: int) -> list[list[Stretch]]:
    """Runs of sections of about `size` characters, so that a book doesn't arrive at once."""
    parts: list[list[Stretch]] = [[]]
    filled = 0
    for number, (start, end, *_) in enumerate(sections):
        for at, run in enumerate(_cut_between_rows(blocks[start:end], size)):
            if filled >= size:
                parts.append([])
                filled = 0
            parts[-1].append(Stretch(number, not at, run))
            filled += sum(len(block.text) for block in run)
    return parts


def _cut_between_rows(blocks: Sequence[Block], size: int) -> Iterator[Sequence[Block]]:
    start = filled = 0
    for at, block in enumerate(blocks):
        above = blocks[at - 1].cell
        if filled >= size and block.cell and above and block.cell.row != above.row:
            yield blocks[start:at]
            start, filled = at, 0
        filled += len(block.text)
    yield blocks[start:]


def repeats_title(block: Block, *titles: str | None) -> bool:
    """Whether it says only what is shown above it. A heading may put a number before the title."""
    given = tuple(filter(None, titles))
    if block.picture or block.underlined or block.struck or GAP in block.text:
        return False
    return block.text in given or (block.kind is Kind.HEADING and block.text.endswith(given))


def rendered(
    part: list[Stretch], words: Words, album: Album, title_rank: int = 1
) -> list[tuple[Stretch, Markup]]:
    """Headings go on from the title's and skip no rank, whatever the original did."""
    ranks: list[int] = []

    def ranked(block: Block) -> Block:
        if block.kind is not Kind.HEADING or block.cell:
            return block
        ranks[:] = [*(rank for rank in ranks if rank < block.depth), block.depth]
        return block._replace(depth=min(len(ranks) + title_rank, 6))

    return [(each, article(list(map(ranked, each.blocks)), words, album)) for each in part]


def article(blocks: Sequence[Block], words: Words, album: Album = _NO_PICTURES) -> Markup:
    blocks, insets = _with_insets_apart(
        [each for each in blocks if not album.is_left_out(each) or _is_inset(each)]
    )

    def line(block: Block, words: Words = words) -> Markup:
        if block.picture:
            return album.figure(block)
        return line_of(block, words, [album.inset(each) for each in insets.get(id(block), ())])

    def cell(inside: list[Block]) -> Markup:
        if len(inside) == 1 and not (inside[0].depth or inside[0].kind is Kind.CODE):
            return line(inside[0])
        return _listed(inside, line)

    pieces = []
    # A page that was stored before cells had places has only their texts.
    for (number, loose), group in groupby(
        blocks,
        lambda each: (each.cell and each.cell.table, each.kind is Kind.CELL and not each.cell),
    ):
        if number is not None:
            pieces.append(table(list(group), cell, album.locale.said(message("Table"))))
        elif loose:
            cells = (Markup("<li>{}</li>").format(cell([each])) for each in group)
            pieces.append(Markup('<ul class="cells">{}</ul>').format(Markup().join(cells)))
        else:
            pieces.append(_listed(list(group), line))
    return Markup().join(pieces)


def _is_inset(block: Block) -> bool:
    return bool(block.picture and block.picture.role is Role.INSET)


def _with_insets_apart(blocks: list[Block]) -> tuple[list[Block], dict[int, list[Block]]]:
    """The blocks but for the insets that fill a gap, and those by the `id` of the gap's block."""
    kept, insets = list[Block](), dict[int, list[Block]]()
    for block in blocks:
        own = insets.setdefault(id(kept[-1]), []) if kept and _is_inset(block) else None
        if own is not None and not kept[-1].picture and len(own) < kept[-1].text.count(GAP):
            own.append(block)
        else:
            kept.append(block)
    return kept, insets


def _listed(blocks: list[Block], line: Callable[..., Markup]) -> Markup:
    """The blocks, each within the lists that its depth asks for."""
    pieces: list[str] = []
    lists: list[tuple[int, str]] = []  # the depth and tag of each that is open, with an open item

    def close(depth: int, tag: str | None = None) -> None:
        while lists and (lists[-1][0] > depth or (tag and lists[-1] == (depth, tag))):
            pieces.append(f"</li></{lists.pop()[1]}>\n")

    for block in blocks:
        listed = (
            block.marker or block.kind is Kind.ITEM or (block.kind is Kind.CELL and block.depth)
        )
        if block.kind is Kind.HEADING or not listed:
            close(0 if block.kind is Kind.HEADING else block.depth)
            pieces.append(_element(block, line))
            continue
        depth, tag = block.depth or 1, "ol" if block.marker else "ul"
        close(depth, "ul" if block.marker else "ol")
        if lists[-1:] == [(depth, tag)]:
            pieces.append("</li>\n")
        else:
            lists.append((depth, tag))
            pieces.append(f"<{tag}>")
        bare = block.kind in (Kind.ITEM, Kind.CELL)
        pieces.append(_item_start(block.marker))
        pieces.append(line(block) if bare else _element(block, line))
    close(0)
    return Markup("".join(pieces))


def _item_start(marker: str) -> Markup:
    if number := _NUMBER.fullmatch(marker):
        return Markup('<li value="{}">').format(number[1])
    if marker:
        return Markup('<li class="marked"><span class="marker">{}</span> ').format(marker)
    return Markup("<li>")


def _element(block: Block, line: Callable[..., Markup]) -> Markup:
    if block.picture:
        return line(block)
    if block.kind is Kind.CODE:
        return Markup("<pre>{}</pre>").format(block.text)
    if block.kind is Kind.HEADING and not block.cell:
        text = escape(f"{block.marker} ".lstrip()) + line(block, escape)
        return Markup("<h{0}>{1}</h{0}>\n").format(min(max(block.depth, 2), 6), text)
    if block.parted:
        return Markup('<p class="parted">{}</p>\n').format(line(block))
    return _PARAGRAPHS.get(block.kind, Markup("<p>{}</p>\n")).format(line(block))
