"""Recognising a text that has been seen before, whatever its id, title and layout."""

from hashlib import blake2b
from string import ascii_lowercase

from readladder.core.page import Page

_NOT_LETTERS = bytes(set(range(256)) - set(ascii_lowercase.encode()))


def fingerprint(page: Page) -> str:
    """A short hash of a page's letters, from which nothing of its text can be recovered."""
    letters = page.text.lower().encode(errors="replace").translate(None, _NOT_LETTERS)
    return blake2b(letters, digest_size=5).hexdigest()
