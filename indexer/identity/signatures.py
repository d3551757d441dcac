"""Signatures: all that it takes to recognise a text, and nothing from which it can be read.

Two texts are *copies* if they say the same, character for character, whatever their format, their
layout and the parts that they were cut in. Crawled pages are also copies if they nearly agree,
since sites repeat each other with small changes. The operator's own files then are *versions*,
like a test and its answer key, and neither stands in for the other.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from readladder.core.arrays import Array
from readladder.core.page import Page
from readladder.indexer.identity.sketches import (
    HASHES,
    SKETCH_BYTES,
    least_hashes,
    near_copies,
    sketches_from,
)

SIGNATURE = np.dtype(
    [
        ("digest", "<u8"),  # the page's
        # Hashes of what it says, without its title and with it: one format's title is another's
        # first line. 0 is unknown.
        ("wording", "<u8", 2),
        ("whole", "<u8", 2),  # the same for all the parts of its document together
        ("cut", "<u8"),  # equal for two documents with one `whole` if their parts are equal too
        ("crawled", "?"),
        ("sketch", "u1", SKETCH_BYTES),
    ]
)
HASHED = np.dtype(
    [
        ("digest", "<u8"),
        ("wording", "<u8", 2),
        ("lengths", "<u8", 2),
        ("least", "<u4", HASHES),
        ("naming", "<u8", 1),
    ]
)
"""What is worked out from one page alone. `signed` makes signatures of it."""

_PRIME = 2**61 - 2373  # A wording is its bytes as one number, modulo this, so parts' can be joined.
_SHORT = 40  # bytes; a shorter text is known only together with its title
_LAYOUT = re.compile(r"-(?<=[^\W\d]-)(?=\s*[^\W\d])|[\u00ad•◦▪]")
_QUOTES = re.compile("[‘’]"), re.compile("[“”]")


def hashed(page: Page) -> bytes:
    """One `HASHED` row."""
    body = _said(" ".join(block.marker + block.text for block in page.blocks))
    titled = _said(page.title) + body
    texts = body if len(body) >= _SHORT else titled, titled
    wording = [int.from_bytes(text) % _PRIME for text in texts]
    row: Any = int(page.digest, 16), wording, [*map(len, texts)], *least_hashes(page)
    return np.array(row, HASHED).tobytes()


def signed(rows: Array, documents: Iterable[Sequence[int]] = (), crawled: Any = False) -> Array:
    """The signatures of `HASHED` rows. Each of `documents` lists the rows of its parts in order."""
    found = np.zeros(len(rows), SIGNATURE)
    found["digest"], found["crawled"] = rows["digest"], crawled
    found["wording"] = found["whole"] = rows["wording"]
    found["sketch"] = sketches_from(rows["least"], rows["naming"])
    for parts in map(list, documents):
        if parts[1:]:
            found["whole"][parts] = joined(rows[parts])["wording"]
            found["cut"][parts] = sum(rows["wording"][parts, 0].tolist()) % _PRIME
    return found


def joined(parts: Array) -> Array:
    """The `HASHED` row of a document, from those of its parts in order."""
    whole = np.array(parts[:1])
    whole["least"], wording = parts["least"].min(axis=0), [0, 0]
    for hashes, lengths in zip(parts["wording"].tolist(), parts["lengths"].tolist(), strict=True):
        for n in (0, 1):
            wording[n] = (wording[n] * pow(256, lengths[n], _PRIME) + hashes[n]) % _PRIME
    whole["wording"], whole["digest"] = wording, np.bitwise_xor.reduce(parts["digest"])
    return whole


def signatures_of(parts: Sequence[Page], crawled: bool = False) -> Array:
    """A signature for each page of one document."""
    return signed(_hashed_rows(parts), [range(len(parts))], crawled)


def whole_signature(parts: Sequence[Page]) -> Array:
    """One signature for all of a document."""
    return signed(joined(_hashed_rows(parts)))


def from_sketch(digest: str, sketch: str) -> Array:
    """The signature of a text of which format 2 kept no more than these, in hex."""
    found = np.zeros(1, SIGNATURE)
    found["digest"], found["crawled"] = int(digest or "0", 16), bool(sketch)
    if sketch:
        found["sketch"] = np.frombuffer(bytes.fromhex(sketch), np.uint8, SKETCH_BYTES)
    return found


def to_hex(signature: Array) -> str:
    return signature.tobytes().hex()


def from_hex(signatures: Iterable[str]) -> Array:
    """Raises ValueError for one that is damaged."""
    rows = [*map(bytes.fromhex, signatures)]
    if any(len(row) != SIGNATURE.itemsize for row in rows):
        raise ValueError("a signature is cut short")
    return np.frombuffer(b"".join(rows), SIGNATURE)


def copies_among(texts: Array, sought: Array) -> Array:
    """For each of `texts`, whether it is a copy of one that is sought, or may hold such a copy.

    It may hold one if it is of a document that says the same as that one's, in other parts.
    """
    found = np.isin(texts["digest"], sought["digest"]) | _sharing(texts, sought, "wording")
    crawled = np.flatnonzero(texts["crawled"])
    sketches = texts["sketch"][crawled] if sought["crawled"].any() else ()
    for sketch in sought["sketch"][sought["crawled"]]:
        found[crawled] |= near_copies(sketch, np.asarray(sketches))
    seeds, cuts = np.concatenate([sought, texts[found]]), defaultdict(set)
    for whole, cut in zip(seeds["whole"].tolist(), seeds["cut"].tolist(), strict=True):
        for key in filter(None, whole):
            cuts[key].add(cut)
    for row in np.flatnonzero(_sharing(texts, seeds, "whole") & ~found).tolist():
        own = {texts["cut"].item(row)}
        found[row] = any(cuts[key] - own for key in texts["whole"][row].tolist())
    return np.asarray(found)


def _sharing(texts: Array, sought: Array, field: str) -> Array:
    keys = sought[field].ravel()
    return np.asarray(np.isin(texts[field], keys[keys > 0]).any(axis=1))


def _hashed_rows(pages: Sequence[Page]) -> Array:
    return np.frombuffer(b"".join(map(hashed, pages)), HASHED)


def _said(text: str) -> bytes:
    """The text without what a format or a line's width may change: spaces, hyphens and bullets."""
    text = _QUOTES[1].sub('"', _QUOTES[0].sub("'", _LAYOUT.sub("", text)))
    return "".join(text.split()).encode(errors="replace")
