"""A title for a page that states none, or none worth showing."""

import re
from collections.abc import Sequence
from textwrap import shorten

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


def title_from(blocks: Sequence[Block]) -> str:
    """The page's first heading if it opens with one, or else its opening words."""
    opening = plain(blocks[0].text[:400]) if blocks else ""
    width = LONGEST_TITLE if blocks and blocks[0].kind is Kind.HEADING else 80
    return shorten(opening, width, placeholder="…") or "Untitled"


def stated_title(text: str) -> str:
    """The title, or "" if it is only what a program fills in."""
    title = tidy(plain(text[:LONGEST_TITLE]))
    return "" if _PLACEHOLDER.fullmatch(title) else title


def unless_headed(title: str, blocks: Sequence[DraftBlock]) -> str:
    """An office file keeps the title of whichever file it began as, so a heading comes first."""
    return "" if blocks and blocks[0].kind is Kind.HEADING else title
