"""A title for a page that states none, or none worth showing."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from textwrap import shorten
from urllib.parse import unquote

from readladder.core.page import Block, Kind
from readladder.crawler.draft import DraftBlock
from readladder.text.characters import tidy
from readladder.text.languages import cue
from readladder.text.tex.formulas import plain

LONGEST_TITLE = 300  # characters

_PLACEHOLDER = re.compile(
    rf"\(?{cue('untitled')}[-_ ]?\d*\)?|about:blank"
    r"|microsoft \w+ - .*|.*\.(docx?|pptx?|xlsx?|od[tp]|pub|txt|pdf|dvi|tex|indd|qxd|rtf|html?)",
    re.IGNORECASE,
)
_FIELD = re.compile(r": [\W_]+$")


def title_from(blocks: Sequence[Block]) -> str:
    """The page's first heading if it opens with one, or else its opening words."""
    opening = plain(blocks[0].text[:400]) if blocks else ""
    width = LONGEST_TITLE if blocks and blocks[0].kind is Kind.HEADING else 80
    return shorten(opening, width, placeholder="…") or "Untitled"


def may_be_title(opening: Block) -> bool:
    """A cell, a picture or code is none, and nor is a field such as "Name: ____"."""
    if opening.cell or opening.kind in (Kind.PICTURE, Kind.CODE, Kind.CAPTION):
        return False
    return opening.kind is Kind.HEADING or not _FIELD.search(opening.text[:400])


def title_of_file(location: str) -> str:
    """The file's name as words, or "" if it says nothing."""
    stem = PurePosixPath(unquote(re.split(r"[:\\]", location)[-1])).stem
    words = stated_title(re.sub(r"[-_]+", " ", stem))
    return words[:1].upper() + words[1:] if words.lower() != "index" and len(words) > 3 else ""


def stated_title(text: str) -> str:
    """The title, or "" if it is only what a program fills in."""
    title = tidy(plain(text[:LONGEST_TITLE]))
    return "" if _PLACEHOLDER.fullmatch(title) else title


def unless_headed(title: str, blocks: Sequence[DraftBlock]) -> str:
    """An office file keeps the title of whichever file it began as, so a heading comes first."""
    first = next((block.kind for block in blocks if not block.picture), None)
    return "" if first is Kind.HEADING else title
