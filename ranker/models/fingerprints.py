"""Recognising a text that has been seen before, whatever its id, title and layout."""

import re
from hashlib import blake2b
from string import ascii_lowercase

from readladder.core.page import Page

_NOT_LETTERS = bytes(set(range(256)) - set(ascii_lowercase.encode()))
_OTHER_SCRIPTS = re.compile(r"(?=\w)[\u0370-\ud7ff]")


def fingerprint(page: Page) -> str:
    """A short hash of a page's letters, from which nothing of its text can be recovered."""
    text = page.text.lower()
    letters = text.encode(errors="replace").translate(None, _NOT_LETTERS)
    if 2 * len(letters) < len(text) and len(others := _OTHER_SCRIPTS.findall(text)) > len(letters):
        letters = "".join(others).encode()
    return blake2b(letters, digest_size=5).hexdigest()
