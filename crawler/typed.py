"""Structure that an author typed, and no markup states: bullets, numbers and indented prose."""

import re

from readladder.core.page import Block, Kind

NO_SIGN = r"(?![-–+] \d[\d\W]*+\w{0,2}$)"  # of a number, or of a line of a sum
BULLET = re.compile(
    NO_SIGN + r"(?:[-*+•◦▪‣●○■·\uf0b7\uf0a7]|\(?(?:\d{1,3}|[a-z])\)|\d{1,3}\.|[a-h]\.(?= [A-Z])) "
)
_CODE_SIGNS = re.compile(r"[{}=|\\]|\w\(|\w_\w|^\s*(?:[#$>]|//|/\*)|[\w,] {3,}\S", re.MULTILINE)
_SENTENCE_END = re.compile(r"[^\W\d]{2}[*_]*[.!?][*_\"”’)]*(?:\s|$)")
_PROSE_TOKEN = re.compile(r"[-–—•*]|[*_(\"“‘']*\w+(?:[-'’.,/]\w+)*[%*_)\"”’'.,;:!?]*")


def as_item(line: str) -> Block | None:
    """The item that a line with a typed bullet or number stands for."""
    if not (bullet := BULLET.match(line)):
        return None
    marker = bullet[0].strip()
    return Block(Kind.ITEM, line[bullet.end() :], 1, marker=marker if len(marker) > 1 else "")


def reads_as_prose(text: str) -> bool:
    """Whether indented or preformatted text is sentences, and no program, output or table."""
    tokens = text.split()
    if len(tokens) < 5 or _CODE_SIGNS.search(text) or not _SENTENCE_END.search(text):
        return False
    return sum(bool(_PROSE_TOKEN.fullmatch(token)) for token in tokens) >= 0.9 * len(tokens)
