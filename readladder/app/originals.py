"""The uploaded files that readers may download. None may, until the operator says so.

Leave is given for a file's bytes, so a later file under the same name doesn't inherit it.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from readladder.app.domain.home import Home
from readladder.app.domain.source_names import source_of
from readladder.app.domain.withdrawals import unstored
from readladder.app.intake.inputs import UPLOADED
from readladder.core.files import write_atomically
from readladder.crawler.original import Original
from readladder.indexer.store.database import Store, open_store
from readladder.indexer.store.originals import Provenance


def share(home: Home, domain: str, names: Iterable[str], shared: bool = True) -> None:
    """Let readers download these uploaded files or folders as they now are, or stop that."""
    names = set(names)
    with open_store(home.stored_domain(domain).store) as store:
        digests = {
            digest
            for origin, digest in _uploads(store)
            if origin in names or source_of(origin, {}) in names
        }
    before = _shared(home, domain)
    after = before | digests if shared else before - digests
    write_atomically(_file(home, domain), json.dumps(sorted(after)))


def sharing(home: Home, domain: str) -> dict[str, bool]:
    """For each uploaded source that has originals, whether readers may download any of them."""
    shared, sources = _shared(home, domain), dict[str, bool]()
    with open_store(home.stored_domain(domain).store) as store:
        for origin, digest in _uploads(store):
            name = source_of(origin, {})
            sources[name] = sources.get(name, False) or digest in shared
    return sources


def is_shared(home: Home, domain: str, page_id: str) -> bool:
    """Not while any part of the file is hidden, since the file has that part too."""
    shared = _shared(home, domain) if page_id.startswith(UPLOADED) else None
    if not shared or home.settings.web.read_only or not home.place(domain).store.exists():
        return False
    hidden = set(unstored(home.place(domain), "page"))
    with open_store(home.place(domain).store) as store:
        if not (found := _provenance(store, page_id)) or found.original not in shared:
            return False
        return hidden.union(store.hidden()).isdisjoint(store.ids_from(found.location))


def shared_original(home: Home, domain: str, page_id: str) -> Original | None:
    if not is_shared(home, domain, page_id):
        return None
    with open_store(home.place(domain).store) as store:
        found = _provenance(store, page_id)
        return found and store.originals.get(found)


def _provenance(store: Store, page_id: str) -> Provenance | None:
    """Only of a page that is read from a whole file, and not from a row or an archive."""
    found = store.originals.provenance(page_id)
    whole = found and found.location == store.origin_of(page_id) and not found.content_type
    return found if whole else None


def _uploads(store: Store) -> set[tuple[str, str]]:
    """Each uploaded document's origin and digest."""
    ids = [page.id for page in store.page_origins() if page.origin.startswith(UPLOADED)]
    return {(x.location, x.original) for page_id in ids if (x := _provenance(store, page_id))}


def _shared(home: Home, domain: str) -> set[str]:
    try:
        return set(json.loads(_file(home, domain).read_bytes()))
    except (OSError, ValueError):
        return set()


def _file(home: Home, domain: str) -> Path:
    return home.place(domain).path / "shared-originals.json"
