"""The entries of a page's own glossary, which define their terms without being sentences."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from readladder.core.page import Block, Kind
from readladder.text.definitions.exposition import is_glossary, is_task

_TERM = r"(?:[^\s:.?]+ ){0,4}?[^\s:.?]+"
_ALONE = re.compile(rf"({_TERM})(?: \([^()]*\))?:?")
_IN_LINE = re.compile(rf"({_TERM})(?: \([^()]*\))?(?::| [–—-]) (.+)")
_WORDS = range(3, 70)  # of a meaning


class Entry(NamedTuple):
    term: str
    block: int  # the one to quote


def entries(blocks: Sequence[Block], headings: str, language: str) -> Iterator[Entry]:
    """Those of a section that is headed as a glossary, or of a table that is.

    An entry is one line, a row of a table, or an item and the paragraph that goes on from it.
    """
    whole, tables = is_glossary(headings, language), set()
    for at, block in enumerate(blocks):
        cell, before = block.cell, blocks[max(at - 1, 0)]
        if (
            not (cell or block.depth)
            and is_task(block.text, language)
            and ":" not in block.text[:-1]
        ):
            return  # After "Match each word to its meaning", they don't belong together.
        if cell and (cell.row, cell.column) == (0, 1) and is_glossary(block.text, language):
            tables.add(cell.table)
        if not (whole or (cell and cell.table in tables)) or block.kind is Kind.HEADING:
            continue
        in_row = cell and before.cell and (before.cell.column, cell.column) == (0, 1)
        in_list = before.kind is Kind.ITEM and block.kind is Kind.PARAGRAPH and block.depth
        if (in_row or in_list) and (found := _ALONE.fullmatch(before.text)):
            term, meaning = found[1], block.text
        elif not cell and (found := _IN_LINE.fullmatch(block.text)):
            term, meaning = found.groups()
        else:
            continue
        if len(meaning.split()) in _WORDS and "___" not in meaning and not meaning.endswith("?"):
            yield Entry(term, at)
