"""The terms of a glossary that is a web page, or a document converted to HTML."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from readladder.core.page import Kind
from readladder.crawler.draft import DraftBlock
from readladder.crawler.html.blocks import blocks_in
from readladder.crawler.html.clutter import remove_clutter
from readladder.crawler.html.inline import write_inline
from readladder.crawler.html.maths import write_formulas
from readladder.crawler.html.styles import styles_of
from readladder.crawler.html.tree import Element, enclose, parse, text_beside, text_of
from readladder.crawler.html.visibility import keep_visible
from readladder.text.languages import cue
from readladder.text.sentences import has_full_stop
from readladder.text.tex import plain

Rows = list[list[str]]

_OPEN, _CLOSE = "\ufdd2", "\ufdd3"  # around a term that its markup sets off
_SET_OFF = re.compile(f"{_OPEN}([^{_CLOSE}]*)")
_DEFINED = re.compile(r"(.{1,80}?)(?::| [-–—=]) \S|(.{1,80}?)—\w")
_TITLE = re.compile(cue("list_title"))
_LONGEST_TERM = 8  # words


def glossary_of(html: str, web: bool) -> list[Rows]:
    """The glossary's tables, or one table with a column of terms. It is empty for other text.

    Of the ways to set a term off, the one that the document uses most counts.
    """
    root = parse(html)
    named = _TITLE.search(" ".join(map(text_of, root.xpath("//title | (//h1)[1]"))).lower())
    blocks = _blocks(root, web)
    lines = [block for block in blocks if block.kind is not Kind.HEADING and not block.cell]
    tables = list(_tables(blocks))
    marked = [_term(m[1]).removesuffix(".") for each in blocks if (m := _SET_OFF.match(each.text))]
    defined = [_term(m[1] or m[2]) for each in lines if (m := _DEFINED.match(_bare(each.text)))]
    listed = [text for each in lines if _is_term(text := _term(each.text))]
    ways = [
        list(filter(_is_term, marked)),
        list(filter(_is_term, defined)),
        _headings(blocks) if named else [],
        listed if len(listed) >= 0.7 * len(lines) else [],
    ]
    if sum(map(len, tables)) >= max(2, *map(len, ways)):
        return tables
    # Where terms are set off, lines that merely look like terms are their short definitions.
    terms = next((way for way in ways if 2 * len(way) >= max(map(len, ways))), [])
    enough = len(terms) >= 2 and (named or 4 * len(terms) >= len(lines))
    return [[[term] for term in terms]] if enough else []


def _blocks(root: Element, web: bool) -> list[DraftBlock]:
    write_formulas(root)
    styles = styles_of(root)
    keep_visible(root, styles)
    if web:
        remove_clutter(root)
    write_inline(root, styles)
    main = next(iter(root.xpath("//main | //*[@role='main']")), root)
    terms = list(main.iter("dt")) or [
        each for each in main.iter("b", "strong", "dfn") if not text_beside(each).strip(" •-–")
    ]
    for term in terms:
        enclose(term, _OPEN, _CLOSE)
    blocks = blocks_in(main, {})
    return [e._replace(text=plain(e.text)) for e in blocks if e.kind is not Kind.CAPTION]


def _tables(blocks: list[DraftBlock]) -> Iterator[Rows]:
    cells = ((each.cell, _bare(each.text)) for each in blocks if each.cell)
    for _, table in groupby(cells, key=lambda pair: pair[0].table):
        rows: dict[int, list[str]] = {}
        for cell, text in table:
            row = rows.setdefault(cell.row, [])
            row += [""] * (cell.column + 1 - len(row))
            row[cell.column] = f"{row[cell.column]}; {text}".removeprefix("; ")
        # A letter alone in its row opens a part of the alphabet.
        yield [row for row in rows.values() if len("".join(row)) > 1]


def _headings(blocks: list[DraftBlock]) -> list[str]:
    """The headings, of the commonest rank, that have text right below them."""
    ranks: dict[int, list[str]] = {}
    for block, below in pairwise(blocks):
        if block.rank and not below.rank and _is_term(term := _term(block.text)):
            ranks.setdefault(block.rank, []).append(term)
    return max(ranks.values(), key=len, default=[])


def _bare(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "").strip()


def _term(text: str) -> str:
    return _bare(text).rstrip(" :–—-=¶")


def _is_term(text: str) -> bool:
    return len(text) > 1 and text.count(" ") < _LONGEST_TERM and not has_full_stop(text)
