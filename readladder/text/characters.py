"""Text that is safe to store and to show."""

import re
import unicodedata

# Control characters (but not white space), soft hyphens, zero-width marks, direction overrides,
# lone surrogates, which UTF-8 cannot hold, and the two non-characters that XML cannot.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"  # a terminal's colour codes
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ufeff\ud800-\udfff\ufffe\uffff]"
)

MARKS = (
    "\u0300\u0301\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u0900-\u0903"
    "\u093a-\u094f\u0951-\u0957\u0962\u0963\u0b82\u0bbe-\u0bcd\u0bd7\u200c\u200d"
)
"""For a character class: what is part of a word though it is no letter, as Hindi's vowels are."""


def tidy(text: str) -> str:
    """The text on one line, with single spaces, composed accents and nothing invisible."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def without_invisible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def tidy_lines(text: str) -> str:
    """Like `tidy`, for code: line breaks and indentation stay."""
    lines = without_invisible(text).splitlines()
    return "\n".join(line.rstrip() for line in lines).strip("\n")
