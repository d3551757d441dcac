"""A page's running text, whatever its layout: paragraphs, lists, verse, table cells or slides."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from readladder.core.page import Block, Kind
from readladder.text.sentences import has_full_stop
from readladder.text.words import prose_words

_CLAUSE = 4  # words; a cell or a heading with fewer is a label
_LONGEST_LINE = 80  # characters, of verse
_STANZA = 3  # lines; so many headings in a row are verse or a list that lacks its punctuation
NARROWEST, _WIDEST = 35, 140  # the columns at which text gets wrapped
_MOSTLY = 0.75
_RUN_ON = 120  # characters, past which a block with no punctuation is several lines run together

_BULLET = re.compile(r"(?:^| )[•◦▪‣●○■□✓✔➢►] ")
_COUNTER = r"(?:[a-z]|[ivx]{2,4}|\d{1,2})"
# An item's typed letter or number, where a block or a sentence starts: "(b) ", "iv. ".
_MARKER = re.compile(rf"^\(?{_COUNTER}[.)] |(?<=[.!?])(?: ?\(| ){_COUNTER}\) (?![a-zà-ÿ])")
_PUNCTUATION = re.compile(r"[.,;!?]|\\\(")
_LINE_START = re.compile(r"(?<=[a-zà-ÿ]) (?=[A-ZÀ-Þ][a-zà-ÿ]* [a-zà-ÿ])")


def running_text(blocks: Sequence[Block]) -> list[str]:
    """Stretches of text that each end where a sentence does. Labels and code are left out."""
    stretches: list[list[str]] = []
    for is_line, group in groupby(_prose_blocks(blocks), key=_is_line):
        run = list(group)
        verse = is_line and _is_punctuated_verse(run)
        for at, block in enumerate(run):
            if stretches and _continues(stretches[-1][-1], block, verse and at > 0):
                stretches[-1].append(block.text)
            else:
                stretches.append([block.text])
    return [line for texts in joined(stretches) for text in texts for line in _lines(text)]


def joined(runs: Iterable[Sequence[str]]) -> Iterator[Sequence[str]]:
    """Each run of lines that seem to go on from each other: as one text, or as a list's items."""
    above = ""
    for lines in runs:
        yield lines if is_list(lines, above.endswith(":")) else [" ".join(lines)]
        above = lines[-1]


def is_list(lines: Sequence[str], introduced: bool = False) -> bool:
    """Whether each line stands alone, though some start with small letters.

    Lines run on where they fill one width, or where they open and close as a sentence does.
    `introduced` says that a colon stands above them, as it does above a list.
    """
    if len(lines) < 2:
        return False
    closes, few = has_full_stop(lines[-1], colon=True), len(lines) < _STANZA
    if (closes or few) and not (introduced or lines[0][0].islower()):
        return False
    width = max(map(len, lines))
    if not closes and (few or width < NARROWEST):  # These are often of one width by chance.
        return True
    return sum(fills(*pair, width) for pair in pairwise(lines)) < _MOSTLY * (len(lines) - 1)


def fills(above: str, line: str, width: int) -> bool:
    """Whether the line above had little or no room for another word."""
    next_word = line.partition(" ")[0]
    return width <= _WIDEST and len(above) + len(next_word) >= 0.85 * width


def _prose_blocks(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks that hold sentences. Headings and cells that do are given as paragraphs."""
    blocks = [block for block in blocks if not block.picture]
    columns = _prose_columns(blocks)
    for kind, group in groupby(blocks, key=lambda block: block.kind):
        run = [block for block in group if block.text]
        for block in run:
            if block.cell or kind is Kind.CELL:
                wanted = kind is not Kind.CODE and _column(block) in columns
                wanted = wanted and not (block.cell and block.cell.header)
                wanted = wanted or (kind is not Kind.CODE and _is_sentence(block.text))
            elif kind is Kind.HEADING:
                wanted = _is_sentence(block.text) and not block.text.endswith("?")
                wanted = wanted or (len(run) >= _STANZA and not block.depth)
            else:
                wanted = kind not in (Kind.CODE, Kind.CAPTION, Kind.PICTURE)
            if wanted:
                yield block


def _prose_columns(blocks: Sequence[Block]) -> set[tuple[int, int] | None]:
    """The columns of tables whose cells are clauses on average, not labels or figures."""
    words = defaultdict(list)
    for block in blocks:
        if not block.cell.header if block.cell else block.kind is Kind.CELL:
            words[_column(block)].append(_words(block.text))
    return {column for column, counts in words.items() if sum(counts) >= _CLAUSE * len(counts)}


def _column(block: Block) -> tuple[int, int] | None:
    return (block.cell.table, block.cell.column) if block.cell else None


def _words(text: str) -> int:
    """The text's words, counted no further than a line's worth."""
    return sum(len(word) > 1 for word in prose_words(text[:_LONGEST_LINE]))


def _is_sentence(text: str) -> bool:
    return has_full_stop(text) and _words(text) >= _CLAUSE


def _is_line(block: Block) -> bool:
    return len(block.text) <= _LONGEST_LINE and block.kind is not Kind.ITEM and not block.cell


def _is_punctuated_verse(lines: Sequence[Block]) -> bool:
    """Whether the lines show by their own punctuation where sentences end, and where they don't."""
    if len(lines) <= _STANZA:
        return False
    stops = sum(has_full_stop(line.text) or ". " in line.text for line in lines)
    return 6 * stops >= len(lines) and has_full_stop(lines[-1].text)


def _continues(above: str, block: Block, in_verse: bool) -> bool:
    if block.kind is Kind.ITEM or block.cell or has_full_stop(above):
        return False
    if _BULLET.match(block.text) or _MARKER.match(block.text):
        return False
    if block.kind is Kind.FORMULA:
        return True
    return above[-1] != ":" and (in_verse or above[-1] == "," or block.text[0].islower())


def _lines(text: str) -> Iterator[str]:
    """The items of a list that was run together, or else the whole block, without markers."""
    parts = [text] if text.isascii() else _BULLET.split(text)
    for item in filter(None, (item for part in parts for item in _MARKER.split(part))):
        if len(item) > _RUN_ON and not _PUNCTUATION.search(item):
            yield from _LINE_START.split(item)
        else:
            yield item
