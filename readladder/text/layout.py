"""A page's running text, whatever its layout: paragraphs, lists, verse, table cells or slides."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from readladder.core.page import Block, Kind
from readladder.text.sentences import has_full_stop
from readladder.text.words import prose_words

_CLAUSE = 4  # words; a cell or a heading with fewer is a label
_LONGEST_LINE = 80  # characters, of verse
_STANZA = 3  # lines; so many headings in a row are verse or a list that lacks its punctuation
_RUN_ON = 120  # characters, past which a block with no punctuation is several lines run together

_BULLET = re.compile(r"(?:^| )[•◦▪‣●○■□✓✔➢►] ")
_COUNTER = r"(?:[a-z]|[ivx]{2,4}|\d{1,2})"
# An item's typed letter or number, where a block or a sentence starts: "(b) ", "iv. ".
_MARKER = re.compile(rf"^\(?{_COUNTER}[.)] |(?<=[.!?])(?: ?\(| ){_COUNTER}\) (?![a-zà-ÿ])")
_PUNCTUATION = re.compile(r"[.,;!?]|\\\(")
_IN_SENTENCE = re.compile(r"[.!?] |[.!?,]$|\\\(")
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
    texts = (parts if is_bare_list(parts) else [" ".join(parts)] for parts in stretches)
    return [line for text in chain.from_iterable(texts) for line in _lines(text)]


def is_bare_list(lines: Sequence[str]) -> bool:
    """Whether short lines hold no sign of a sentence that runs on, whatever their letter case."""
    return (
        len(lines) >= _STANZA
        and not has_full_stop(lines[-1], colon=True)
        and all(len(line) <= _LONGEST_LINE and not _IN_SENTENCE.search(line) for line in lines)
    )


def _prose_blocks(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks that hold sentences. Headings and cells that do are given as paragraphs."""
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
                wanted = kind not in (Kind.CODE, Kind.CAPTION)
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
    return in_verse or block.kind is Kind.FORMULA or above[-1] == "," or block.text[0].islower()


def _lines(text: str) -> Iterator[str]:
    """The items of a list that was run together, or else the whole block, without markers."""
    parts = [text] if text.isascii() else _BULLET.split(text)
    for item in filter(None, (item for part in parts for item in _MARKER.split(part))):
        if len(item) > _RUN_ON and not _PUNCTUATION.search(item):
            yield from _LINE_START.split(item)
        else:
            yield item
