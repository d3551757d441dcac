"""References, "see also" lists and readers' comments.

They name concepts that a page does not explain, which was the main source of error for
Zhao & Kan (4.1.3). A heading alone does not mark them: "Sources" may be those of vitamin A.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from readladder.core.page import Kind
from readladder.crawler.draft import DraftBlock
from readladder.text.languages import cue
from readladder.text.sentences import has_full_stop

_POINTERS = re.compile(cue("see_also"))
_CITATIONS = re.compile(cue("references"))
_PERHAPS_CITATIONS = re.compile(r"notes|sources?|literature|links|resources")
_COMMENTS = re.compile(cue("comments"))
_NUMBERING = re.compile(r"^[\dIVX]+(\.\d+)*\.? (?=[A-ZÅÄÖ][a-zåäö]*\b)(?!Comment|Re(sp|pl)|Thou)")
_CITES = re.compile(r"\b(1[5-9]|20)\d\d\b|\b(doi|ISBN|PMID|et al|pp)\b|https?://|www\.")
# An entry with no link and no year has fewer words than this.
_CITATION_WORDS, _POINTER_WORDS = 25, 3
_LINK_LIST = 4  # links in a row


def without_back_matter(blocks: list[DraftBlock], web: bool = True) -> list[DraftBlock]:
    kept: list[DraftBlock] = []
    place = 0
    while place < len(blocks):
        length = _back_matter_at(blocks, place) if kept else 0
        if not length:
            kept.append(blocks[place])
        place += length or 1
    return _without_link_lists(kept)


def _back_matter_at(blocks: list[DraftBlock], start: int) -> int:
    """How many blocks from this one on are back matter."""
    label = blocks[start]
    if len(label.text) > 90 or label.kind not in (Kind.HEADING, Kind.PARAGRAPH):
        return 0
    name = _NUMBERING.sub("", label.text).lower().rstrip(":. ")
    if _COMMENTS.fullmatch(name) and label.rank:
        return len(list(_section(blocks, start))) + 1
    if name in ("comments", "kommentarer") and label.rank:
        # In a programming manual this is a subject, and has code or other subjects after it.
        section = list(_section(blocks, start))
        last = start + len(section) + 1 == len(blocks)
        return len(section) + 1 if last and all(p.kind is not Kind.CODE for p in section) else 0
    doubtful = _PERHAPS_CITATIONS.fullmatch(name)
    cites = doubtful or _CITATIONS.fullmatch(name)
    if not (cites or _POINTERS.fullmatch(name)):
        return 0
    entries = citing = 0
    for block in _section(blocks, start):
        cited = block.linked > 0.3 or bool(cites and _CITES.search(block.text))
        prose = _is_prose(block, _CITATION_WORDS if cites else _POINTER_WORDS)
        if not cited and (prose or (doubtful and entries - citing > 2)):
            break
        entries, citing = entries + 1, citing + cited
    return 0 if not entries or (doubtful and 2 * citing <= entries) else entries + 1


def _section(blocks: list[DraftBlock], start: int) -> Iterator[DraftBlock]:
    level = blocks[start].rank or 6
    for place in range(start + 1, len(blocks)):
        if 0 < blocks[place].rank <= level:
            return
        yield blocks[place]


def _is_prose(block: DraftBlock, words: int) -> bool:
    long = block.text.count(" ") + 1 >= words and has_full_stop(block.text, colon=True)
    return block.kind is Kind.CODE or (block.kind is Kind.PARAGRAPH and long)


def _without_link_lists(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """A few links in a list or a table belong to the text. A longer row of them is a menu."""
    kept: list[DraftBlock] = []
    emptied = False
    for all_links, group in groupby(blocks, key=lambda block: block.is_link):
        run = list(group)
        if all_links:
            run = [
                each for each in run if len(run) < _LINK_LIST and each.kind is not Kind.PARAGRAPH
            ]
        elif emptied and 0 < run[0].rank <= kept[-1].rank:
            kept.pop()
        kept += run
        emptied = not run and len(kept) > 1 and kept[-1].kind is Kind.HEADING
    return kept[:-1] if emptied else kept
