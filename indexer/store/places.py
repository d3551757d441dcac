"""The order that a source itself gives its pages: as parts, as rows, or in a table of contents."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from readladder.indexer.store.database import Store

_CONTENTS = re.compile(r"(?i)/(?:(summary|contents|toc)|index|readme)\.(?:md|html?|rst)$|/$")
_LINK = re.compile(r"""(?:\]\(|href=["']?|^ {2,4}(?=\S+$))([^\s"'()<>#?]+)""", re.MULTILINE)
_FEWEST = 3  # pages that a table of contents lists
_TABLES = 30  # that are read, those nearest the top


class Place(NamedTuple):
    course: str  # the document, the file of rows or the table of contents
    number: int
    meant: bool  # Rows, and the links of a front page, may be in any order.


def stated_places(store: Store) -> dict[str, Place]:
    """By id. Of several tables of contents that list a page, the longest counts."""
    query = "SELECT id, origin, source, part FROM pages JOIN identities USING (id) ORDER BY id"
    rows = store.db.execute(query).fetchall()
    places = {
        page_id: Place(f"{origin} {source}", abs(part), part > 0)
        for page_id, origin, source, part in rows
        if part
    }
    whole = {_bare(page_id): page_id for page_id, _, _, part in rows if not part}
    fronts = {x: found for x in whole.values() if (found := _CONTENTS.search(_path(x)))}
    tables = {
        page_id: [*dict.fromkeys(filter(None, map(whole.get, _linked(store, page_id))))]
        for page_id in sorted(fronts, key=len)[:_TABLES]
    }
    for table, listed in sorted(tables.items(), key=lambda each: len(each[1])):
        if len(listed) >= _FEWEST:
            meant = bool(fronts[table][1])
            places |= {page_id: Place(table, at, meant) for at, page_id in enumerate(listed)}
    return places


def _linked(store: Store, page_id: str) -> Iterator[str]:
    """A list of links is left out of a page's text, so they are looked for in its original."""
    provenance = store.originals.provenance(page_id)
    if original := provenance and store.originals.get(provenance):
        folder = posixpath.dirname(_path(page_id))
        with suppress(zlib.error):  # A damaged original harms nothing else.
            for link in _LINK.findall(original.data.decode(errors="replace")):
                yield _bare(posixpath.join(folder, _path(link)))


def _path(location: str) -> str:
    return re.sub(r"^\w+://[^/]*", "", unquote(location).replace("\\", "/"))


def _bare(location: str) -> str:
    """Without its ending, since a link may name the page that a file becomes."""
    return posixpath.splitext(posixpath.normpath(_path(location)))[0]
