"""The terms of a glossary that is a web page, or a document converted to HTML."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from readladder.core.page import Kind
from readladder.crawler.concept_lists.entries import topic_entries
from readladder.crawler.draft import DraftBlock, words_in
from readladder.crawler.html.blocks import blocks_in
from readladder.crawler.html.clutter import remove_clutter
from readladder.crawler.html.inline import write_inline
from readladder.crawler.html.maths import write_formulas
from readladder.crawler.html.styles import styles_of
from readladder.crawler.html.tree import Element, enclose, parse, text_beside, text_of
from readladder.crawler.html.visibility import keep_visible
from readladder.text.languages import cue
from readladder.text.sentences import has_full_stop
from readladder.text.tables import LINE_BREAK
from readladder.text.tex.formulas import plain

Rows = list[list[str]]

_OPEN, _CLOSE = "\ufdd2", "\ufdd3"  # around a term that its markup sets off
_SET_OFF = re.compile(f"{_OPEN}([^{_CLOSE}]*)")
_DEFINED = re.compile(r"(.{1,80}?)(?::| [-–—=]) \S|(.{1,80}?)—\w")
_TITLE = re.compile(cue("list_title"))
_TAB = re.compile(r"(?<=[^\W\d]{2})\t+(?=\w)")
_INDEX_AFTER_BOLD = re.compile(r"</b>(<su[bp]>[^<]*</su[bp]>)")
_IN_HEADING = " or ".join(f"ancestor::h{rank}" for rank in range(1, 7))
_LONGEST_TERM = 12  # words
_LONGEST_ENTRY = 50  # words on average: an article has far more for each term that it sets off


def glossary_of(html: str, web: bool) -> list[Rows]:
    """The glossary's tables, or one table with a column of terms. It is empty for other text.

    Of the ways to set a term off, the one that the document uses most counts.
    """
    if not web:
        html = _TAB.sub(": ", _INDEX_AFTER_BOLD.sub(r"\1</b>", html).replace("</b><b>", ""))
    root = parse(html)
    named = _TITLE.search(" ".join(map(text_of, root.xpath("//title | (//h1)[1]"))).lower())
    blocks = [block for block in _blocks(root, web) if "___" not in block.text]  # "Name: ___"
    lines = [block for block in blocks if not block.rank and not block.cell]
    marked = [m[1].strip(" .") for each in blocks if (m := _SET_OFF.match(each.text))]
    defined = [m[1] or m[2] for each in lines if (m := _DEFINED.match(_bare(each.text)))]
    listed = _terms(each.text for each in lines if named or not each.is_link)
    terms = max(_terms(marked), _terms(defined), _headings(blocks), key=len)
    # Where terms are set off, lines that merely look like terms are their short definitions.
    if len(listed) > max(2 * len(terms), 2 * len(marked), 0.7 * len(lines)):
        terms = listed
    if by_topic := topic_entries([_bare(each.text) for each in lines]):
        terms = [each.names[0] for each in by_topic]
    tables = max(list(_tables(blocks)), [[[term] for term in terms]], key=_length)
    explained = named or words_in(blocks) < _LONGEST_ENTRY * _length(tables)
    return tables if explained and _length(tables) > 1 else []


def _length(tables: list[Rows]) -> int:
    return sum(map(len, tables))


def _blocks(root: Element, web: bool) -> list[DraftBlock]:
    write_formulas(root)
    styles = styles_of(root)
    keep_visible(root, styles)
    if web:
        remove_clutter(root)
    write_inline(root, styles)
    main = next(iter(root.xpath("//main | //*[@role='main']")), root)
    for line_break in main.iter("br"):
        line_break.tag = "hr"
    leading = (
        [
            e
            for e in main.xpath(f".//*[{tags}][not({_IN_HEADING})]")
            if not text_beside(e).strip().strip("•-–")
        ]
        for tags in ("self::dt", "self::b or self::strong or self::dfn", "self::i or self::em")
    )
    for term in next((terms for terms in leading if len(terms) > 1), []):
        enclose(term, _OPEN, _CLOSE)
    blocks = blocks_in(main, {})
    return [
        e._replace(text=plain(e.text)) for e in blocks if e.kind not in (Kind.CAPTION, Kind.PICTURE)
    ]


def _tables(blocks: list[DraftBlock]) -> Iterator[Rows]:
    cells = ((each.cell, _bare(each.text)) for each in blocks if each.cell)
    for _, table in groupby(cells, key=lambda pair: pair[0].table):
        rows: dict[int, list[str]] = {}
        for cell, text in table:
            row = rows.setdefault(cell.row, [])
            row += [""] * (cell.column + 1 - len(row))
            row[cell.column] = LINE_BREAK.join(filter(None, [row[cell.column], text]))
        # A letter alone in its row opens a part of the alphabet.
        yield [row for row in rows.values() if len("".join(row)) > 1]


def _headings(blocks: list[DraftBlock]) -> list[str]:
    """The headings, of the commonest rank, that have text right below them."""
    ranks: dict[int, list[str]] = {}
    for block, below in pairwise(blocks):
        if block.rank and not below.rank:
            ranks.setdefault(block.rank, []).append(block.text)
    return max(map(_terms, ranks.values()), key=len, default=[])


def _bare(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "").strip()


def _terms(texts: Iterable[str]) -> list[str]:
    """Those of the texts that are short enough for terms, without the marks that end them."""
    terms = (_bare(text).rstrip(" :–—-=¶") for text in texts)
    return [
        e for e in terms if len(e) > 1 and e.count(" ") < _LONGEST_TERM and not has_full_stop(e)
    ]
