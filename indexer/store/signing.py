"""The signatures of single stored pages."""

import sqlite3
from collections.abc import Iterable

from readladder.core.arrays import Array
from readladder.indexer.identity.signatures import from_sketch, signatures_of
from readladder.indexer.store.identities import Identities
from readladder.indexer.store.records import Record, is_crawled

_QUERY = f"SELECT origin, {', '.join(Record._fields)} FROM pages WHERE id = ?"


def stored_signatures(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, Array]:
    """An array of one signature for each id. It is blank if the page is gone or damaged."""
    found: dict[str, Array] = {}
    for page_id in (ids := list(ids)):
        if page_id not in found:
            rows = [
                x for each in Identities(db).document(page_id) for x in db.execute(_QUERY, [each])
            ]
            pages = [*filter(None, (Record._make(row[1:]).sound_page() for row in rows))]
            signatures = signatures_of(pages, bool(rows) and is_crawled(rows[0][0]))
            found |= {page.id: signatures[[at]] for at, page in enumerate(pages)}
    return {page_id: found.get(page_id, from_sketch("", "")) for page_id in ids}
