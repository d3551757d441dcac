"""The entries of a page's own glossary, which define their terms without being sentences."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from readladder.core.page import Block, Kind
from readladder.text.definitions.exposition import is_glossary, is_task
from readladder.text.languages import LANGUAGES

_TERM = r"(?:[^\s:.?]+ ){0,4}?[^\s:.?]+"
_ALONE = re.compile(rf"({_TERM})(?: \([^()]*\))?:?")
_IN_LINE = re.compile(rf"({_TERM})(?: \([^()]*\))?(?::| [–—-]) (.+)")
_WORDS = range(3, 70)  # of a meaning
_A_LIST = 2  # lines


class Entry(NamedTuple):
    term: str
    block: int  # the one to quote


def entries(blocks: Sequence[Block], headings: str, language: str) -> Iterator[Entry]:
    """Those of a section that is headed as a glossary, of a table that is, or of a list of terms
    in bold.

    An entry is one line, a row of a table, or an item and the paragraph that goes on from it.
    """
    in_bold = [at for at, block in enumerate(blocks) if _says_what_it_marks(block, language)]
    whole, tables = is_glossary(headings, language), set()
    form = None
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
        is_listed = at in in_bold and len(in_bold) >= _A_LIST
        if (
            not (whole or is_listed or (cell and cell.table in tables))
            or block.kind is Kind.HEADING
        ):
            continue
        in_row = cell and before.cell and (before.cell.column, cell.column) == (0, 1)
        in_list = before.kind is Kind.ITEM and block.kind is Kind.PARAGRAPH and block.depth
        if (in_row or in_list) and (found := _ALONE.fullmatch(before.text)):
            term, meaning = found[1], block.text
        elif not cell and (found := _IN_LINE.fullmatch(block.text)):
            term, meaning = found.groups()
            own = block.kind, term in block.terms
            if form not in (None, own) and own == (Kind.PARAGRAPH, True):
                continue  # "**Homework:** …" after a glossary that is set otherwise
        else:
            continue
        if len(meaning.split()) in _WORDS and "___" not in meaning and not meaning.endswith("?"):
            form = form or (block.kind, term in block.terms)
            yield Entry(term, at)


def _says_what_it_marks(block: Block, language: str) -> bool:
    """As "**Minim** – a note that…" does, and "**Note:** bring a pencil" doesn't."""
    found = block.terms and _IN_LINE.fullmatch(block.text)
    article = LANGUAGES[language].cues.defining.article
    return bool(found and found[1] in block.terms and re.match(f"(?:{article}) ", found[2]))
