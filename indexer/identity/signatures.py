"""Signatures: all that it takes to recognise a text, and nothing from which it can be read.

Two texts are *copies* if they say the same, character for character, whatever their format, their
layout and the parts that they were cut in. Crawled pages are also copies if they nearly agree,
since sites repeat each other with small changes. The operator's own files then are *versions*,
like a test and its answer key, and neither stands in for the other.

An answer may also lie in a text's *markup*: the column in which a tick stands, what is underlined,
bold or highlighted, or a picture that its file holds. Formats keep different parts of that, so it
tells two texts apart only if they have one format.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32

import numpy as np

from readladder.core.arrays import Array
from readladder.core.page import Emphasis, Page
from readladder.crawler.pictures.links import is_held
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
        ("format", "<u4"),  # a hash of its file's ending
        ("markup", "<u4"),
        ("crawled", "?"),
        ("sketch", "u1", SKETCH_BYTES),
    ]
)
HASHED = np.dtype(
    [
        ("digest", "<u8"),
        ("wording", "<u8", 2),
        ("lengths", "<u8", 2),
        ("markup", "<u4"),
        ("least", "<u4", HASHES),
        ("naming", "<u8", 1),
    ]
)
"""What is worked out from one page alone. `signed` makes signatures of it."""

_PRIME = 2**61 - 2373  # A wording is its bytes as one number, modulo this, so parts' can be joined.
_SHORT = 40  # bytes; a shorter text is known only together with its title
_LAYOUT = re.compile(r"-(?<=[^\W\d]{2}-)(?=\s*[^\W\d]{2})|[\u00ad•◦▪]")  # "x-y" is no "xy".
_ENDING = re.compile(r"\.([a-z]+)(?:#|$)", re.IGNORECASE)
_QUOTES = re.compile("[‘’]"), re.compile("[“”]")


def hashed(page: Page) -> bytes:
    """One `HASHED` row."""
    body = _said(" ".join(block.marker + block.text for block in page.blocks))
    titled = _said(page.title) + body
    texts = body if len(body) >= _SHORT else titled, titled
    wording = [int.from_bytes(text) % _PRIME for text in texts]
    row: Any = int(page.digest, 16), wording, [*map(len, texts)], _markup(page), *least_hashes(page)
    return np.array(row, HASHED).tobytes()


def signed(
    rows: Array, ids: Iterable[str], documents: Iterable[Sequence[int]] = (), crawled: Any = False
) -> Array:
    """The signatures of `HASHED` rows. Each of `documents` lists the rows of its parts in order."""
    found = np.zeros(len(rows), SIGNATURE)
    found["digest"], found["crawled"] = rows["digest"], crawled
    found["wording"] = found["whole"] = rows["wording"]
    found["format"], found["markup"] = [*map(_format, ids)], rows["markup"]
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
    whole["wording"] = wording
    for field in ("digest", "markup"):
        whole[field] = np.bitwise_xor.reduce(parts[field])
    return whole


def signatures_of(parts: Sequence[Page], crawled: bool = False) -> Array:
    """A signature for each page of one document."""
    return signed(_hashed_rows(parts), (each.id for each in parts), [range(len(parts))], crawled)


def whole_signature(parts: Sequence[Page]) -> Array:
    """One signature for all of a document."""
    return signed(joined(_hashed_rows(parts)), [parts[0].id])


def from_sketch(digest: str, sketch: str) -> Array:
    """The signature of a text of which format 2 kept no more than these, in hex."""
    found = np.zeros(1, SIGNATURE)
    found["digest"], found["crawled"] = int(digest or "0", 16), bool(sketch)
    if sketch:
        found["sketch"] = np.frombuffer(bytes.fromhex(sketch), np.uint8, SKETCH_BYTES)
    return found


def without_format(signature: Array) -> Array:
    """For a text whose reader kept little markup, so that no file's tells the two apart."""
    unknown = signature.copy()
    unknown["format"] = 0
    return unknown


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
    found = np.isin(texts["digest"], sought["digest"])
    for row in np.flatnonzero(_sharing(texts, sought, "wording") & ~found).tolist():
        worded = sought[_sharing(sought, texts[[row]], "wording")]
        found[row] = not marked_apart(texts[row], worded).all()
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


def marked_apart(one: Array, other: Array) -> Array:
    """Whether two texts differ by their markup. Either may be an array of signatures."""
    comparable = (one["format"] == other["format"]) & (one["digest"] != other["digest"])
    return np.asarray(comparable & (one["markup"] != other["markup"]))


def copy_keys(signatures: Array) -> Array:
    """Two keys for each text, such that those that share one may stand in for each other.

    They are its wordings. Where markup tells any texts of one wording apart, a text in another
    format may be a copy of either, so only those of one format and markup share a key.
    """
    keys = signatures["wording"]
    kinds = signatures["format"].astype(np.uint64) << 32 | signatures["markup"]
    pairs = keys.ravel(), kinds.repeat(2)
    key, kind = (each[np.lexsort(pairs[::-1])] for each in pairs)
    apart = (key[1:] == key[:-1]) & (kind[1:] >> 32 == kind[:-1] >> 32) & (kind[1:] != kind[:-1])
    contested = np.isin(keys, key[1:][apart]).any(axis=1)
    return np.asarray(keys ^ (kinds * contested)[:, None])


def _format(page_id: str) -> int:
    ending = _ENDING.search(page_id)
    return crc32(ending[1].lower().encode()) if ending else 0


def _markup(page: Page) -> int:
    columns = [block.cell.column for block in page.blocks if block.cell]
    marked: list[tuple[str, str]] = []
    for block in page.blocks:
        marked += (("underlined", block.text[start:end]) for start, end in block.underlined)
        stressed = (each for each in block.emphasis if each[2] is not Emphasis.GAP)
        marked += ((kind.value, block.text[start:end]) for start, end, kind in stressed)
        marked += (("struck", words) for _, words in block.struck)
    pictures = [each.link for each in page.pictures if is_held(each.link)]
    return crc32(ascii([columns, marked, pictures]).encode())


def _sharing(texts: Array, sought: Array, field: str) -> Array:
    keys = sought[field].ravel()
    return np.asarray(np.isin(texts[field], keys[keys > 0]).any(axis=1))


def _hashed_rows(pages: Sequence[Page]) -> Array:
    return np.frombuffer(b"".join(map(hashed, pages)), HASHED)


def _said(text: str) -> bytes:
    """The text without what a format or a line's width may change: spaces, hyphens and bullets."""
    text = _QUOTES[1].sub('"', _QUOTES[0].sub("'", _LAYOUT.sub("", text)))
    return "".join(text.split()).encode(errors="replace")
