"""References, "see also" lists and readers' comments.

They name concepts that a page does not explain, which was the main source of error for
Zhao & Kan (4.1.3). A heading only says where to look: "Sources" may be those of vitamin A.
"""

import re
from functools import cache
from itertools import groupby
from typing import NamedTuple

from readladder.core.page import Kind
from readladder.crawler.draft import DraftBlock
from readladder.text.identification import language_in
from readladder.text.languages import cue
from readladder.text.sentences import has_full_stop

_NUMBERING = re.compile(r"^[\dIVX]+(\.\d+)*\.? ")
_YEAR = r"(?:1[5-9]|20)\d\d"
_CITATION = re.compile(
    # A year in brackets after names. After running words, it is a sentence that cites.
    rf"^(?:(?!(?: [a-z]+){{3}} ).)*?\([^()]{{0,20}}\b\d{{4}}[^()]{{0,8}}\)[.,:]"
    rf"|\b(?:doi|DOI|ISBN|PMID|arXiv)\b|\bpp\. ?\d"
    rf"|\b{_YEAR}[^.;]{{0,8}}; ?\d+[(:]|^\W*\d*\W*[A-Z][\w'-]+,? [A-Z]\.? ?[A-Z]?[.,].*\b{_YEAR}\b"
)
_PERHAPS_CITATION = re.compile(rf"\b{_YEAR}\b|\bet al\b|https?://|www\.")
_NAME_WORDS = 8
_LINK_LIST = 4  # links in a row


class _Cues(NamedTuple):
    pointers: re.Pattern[str]
    back_matter: re.Pattern[str]
    see_also: re.Pattern[str]
    comments: re.Pattern[str]
    commenter: re.Pattern[str]


@cache
def _cues(language: str | None) -> _Cues:
    pointers = f"{cue('see_also', language)}|{cue('further_reading', language)}"
    name = f"(?:{cue('references', language)}|{pointers})"
    plain = (cue(each, language) for each in _Cues._fields[2:])
    return _Cues(*map(re.compile, (pointers, rf"{name}(?: ?[/&,] ?{name})?", *plain)))


def without_back_matter(
    blocks: list[DraftBlock], web: bool = False, chapter: bool = False
) -> list[DraftBlock]:
    """Only a page from the `web` has readers' comments, and only a `chapter` may go whole."""
    dropped: set[int] = set()
    cues = _cues(language_in(block.text for block in blocks if block.kind is not Kind.CODE))
    for start, label in enumerate(blocks):
        if (start or chapter) and start not in dropped and (name := _name(label, cues)):
            if web and label.rank and cues.comments.fullmatch(name):
                dropped.update(_comments(blocks, start, cues))
            elif cues.back_matter.fullmatch(name):
                dropped.update(_entries(blocks, start, name, cues))
    dropped.update(_link_lists(blocks, dropped, web, cues))
    return _without_emptied_headings(blocks, dropped)


def _name(label: DraftBlock, cues: _Cues) -> str:
    if len(label.text) > 90 or label.kind not in (Kind.HEADING, Kind.PARAGRAPH):
        return ""
    name = label.text.lower().rstrip(":. ")
    return (
        name
        if cues.comments.fullmatch(name)
        else _NUMBERING.sub("", label.text).lower().rstrip(":. ")
    )


def _section(blocks: list[DraftBlock], start: int) -> range:
    """The places below a heading, or in the list below a line that serves as one."""
    rank, end = blocks[start].rank, start + 1
    while end < len(blocks) and not 0 < blocks[end].rank <= (rank or 9):
        if not rank and blocks[end].kind is Kind.PARAGRAPH and not _cites(blocks[end]):
            break
        if blocks[end][:3] == blocks[start][:3]:
            break
        end += 1
    return range(start + 1, end)


def _comments(blocks: list[DraftBlock], start: int, cues: _Cues) -> range:
    """The section, if people speak in it. In a manual or a report, "Comments" is a subject."""
    section = _section(blocks, start)
    inside = blocks[section.start : section.stop]
    spoken = any(cues.commenter.search(block.text.lower()) for block in inside)
    code = any(block.kind is Kind.CODE for block in inside)
    return range(start, section.stop) if not inside or (spoken and not code) else range(0)


def _entries(blocks: list[DraftBlock], start: int, name: str, cues: _Cues) -> list[int]:
    """The entries of a section that is mostly links or citations. Its sentences stay."""
    whole = _section(blocks, start)
    section = [at for at in whole if not blocks[at].rank]
    cited = {at for at in section if _cites(blocks[at])}
    if cues.see_also.fullmatch(name):
        cited.update(at for at in section if _is_name(blocks[at]))
    for _, group in groupby(section, lambda at: (cell := blocks[at].cell) and cell.table + 1):
        table = [at for at in group if blocks[at].cell]
        if 2 * sum(blocks[at].linked > 0 for at in table) > len(table):
            cited.update(table)
    if 2 * len(cited) < len(section) or not (section or blocks[start].rank):
        return []
    if len(cited) >= _LINK_LIST:  # Among so many, a link with a remark is one more.
        cited.update(at for at in section if blocks[at].linked and blocks[at].kind is Kind.ITEM)
    entries = [at for at in section if at in cited or not _is_text(blocks[at])]
    return [start, *whole] if len(entries) == len(section) else entries


def _cites(block: DraftBlock) -> bool:
    if block.kind is Kind.CODE or block.cell or block.picture:
        return False
    if block.linked > 0.6 or _CITATION.search(block.text[:1000]):
        return True
    return bool(block.linked or _PERHAPS_CITATION.search(block.text)) and not _is_text(block)


def _is_text(block: DraftBlock) -> bool:
    """Whether it says something. A citation ends in a stop too, but is full of capitals."""
    if block.kind in (Kind.CODE, Kind.FORMULA, Kind.PICTURE) or block.cell:
        return True
    words = [word for word in block.text.split() if word[0].isalpha()]
    running = sum(word[0].islower() for word in words) >= 0.6 * len(words)
    return running and (has_full_stop(block.text) or (not block.linked and len(words) > 2))


def _is_name(block: DraftBlock) -> bool:
    short = block.text.count(" ") < _NAME_WORDS and not has_full_stop(block.text)
    return short and block.kind is Kind.ITEM


def _link_lists(blocks: list[DraftBlock], dropped: set[int], web: bool, cues: _Cues) -> list[int]:
    """A few links in a list belong to the text, as do a table's. A longer row of them is a menu."""
    with_text = {block.cell.table for block in blocks if block.cell and not block.is_link}

    def is_link(at: int) -> bool:
        block = blocks[at]
        return block.is_link and not (block.cell and block.cell.table in with_text)

    found: list[int] = []
    for links, group in groupby((at for at in range(len(blocks)) if at not in dropped), is_link):
        if links:
            run = list(group)
            menu = len(run) >= _LINK_LIST and not _ends_a_sentence(blocks, run, cues)
            found += (at for at in run if menu or (web and _is_pointer(blocks[at])))
    return found


def _ends_a_sentence(blocks: list[DraftBlock], run: list[int], cues: _Cues) -> bool:
    """Whether the links are short items that a sentence leads into: "Call if you have:"."""
    lead = blocks[max(run[0] - 1, 0)]
    leads = (
        lead.text.endswith(":") and _is_text(lead) and not cues.pointers.search(lead.text.lower())
    )
    return leads and len(run) < 4 * _LINK_LIST and all(_is_name(blocks[at]) for at in run)


def _is_pointer(link: DraftBlock) -> bool:
    """A link on a line of its own, such as "Next page", but not a sentence that is linked."""
    return link.kind is Kind.PARAGRAPH and not link.text.endswith(".")


def _without_emptied_headings(blocks: list[DraftBlock], dropped: set[int]) -> list[DraftBlock]:
    kept: list[DraftBlock] = []
    lost = False  # whether anything was dropped between here and the next block that is kept
    for at in reversed(range(len(blocks))):
        block = blocks[at]
        bare = at and block.rank and (not kept or 0 < kept[-1].rank <= block.rank)
        if at in dropped or (bare and lost):
            lost = True
        else:
            kept.append(block)
            lost = False
    return kept[::-1]
