"""The uploaded files that readers may download. None may, until the operator says so.

Leave is given for a file's bytes, so a later file under the same name doesn't inherit it.
"""

import numpy as np

from readladder.app.domain.home import Home
from readladder.app.storage.writer import Writer
from readladder.crawler.original import Original
from readladder.indexer.identity.signatures import from_hex
from readladder.indexer.identity.sketches import near_copies
from readladder.indexer.store.database import Store
from readladder.indexer.store.originals import Provenance
from readladder.indexer.store.source_names import UPLOADED, source_of


def uploaded_originals(home: Home, domain: str) -> set[tuple[str, str]]:
    """Each uploaded document's origin and digest."""
    with home.store(domain) as store:
        ids = [page.id for page in store.page_origins() if page.origin.startswith(UPLOADED)]
        return {(x.location, x.original) for page_id in ids if (x := _provenance(store, page_id))}


def sharing(home: Home, domain: str) -> dict[str, bool]:
    """For each uploaded source that has originals, whether readers may download any of them."""
    shared, sources = home.operator_state(home.domain(domain)).shares, dict[str, bool]()
    for origin, digest in uploaded_originals(home, domain):
        name = source_of(origin, {})
        sources[name] = sources.get(name, False) or digest in shared
    return sources


def end_lapsed_shares(writer: Writer) -> None:
    """A file that was retired or replaced needs new leave if it is uploaded again."""
    with writer.operator() as operator:
        shares = operator.shares()
    if lapsed := shares and shares - writer.store.originals.in_use():
        with writer.operator(write=True) as operator:
            operator.share(lapsed, False)


def is_shared(home: Home, domain: str, page_id: str) -> bool:
    """Only while readers can read every page and picture of the file, whatever its name.

    Nor is a book shared while one of its parts nearly agrees with a hidden text.
    """
    folder = home.domain(domain)
    if not page_id.startswith(UPLOADED) or home.settings.web.read_only:
        return False
    state = home.operator_state(folder)
    if not (state.shares and folder.store.exists()):
        return False
    with home.store(domain) as store:
        if not (found := _provenance(store, page_id)) or found.original not in state.shares:
            return False
        pages = [*store.page_records(store.originals.read_from(found.original))]
        pictures = (x.digest for each in pages for x in store.pictures.of_page(each.id).values())
        if state.hidden_pictures and not state.hidden_pictures.isdisjoint(pictures):
            return False
    selection = home.build(domain).selection
    rows = [row for each in pages if (row := selection.row(each.key)) is not None]
    signatures = selection.arrays["signatures"][rows]
    built = signatures["digest"].tolist() == [int(each.digest, 16) for each in pages]
    hidden = from_hex(each.signature for each in state.exclusions.hides)["sketch"]
    parts = signatures["sketch"][signatures["cut"] > 0]
    like_hidden = any(near_copies(part, hidden).any() for part in parts)
    return built and bool(np.all(selection.arrays["stand_ins"][rows] >= 0)) and not like_hidden


def shared_original(home: Home, domain: str, page_id: str) -> Original | None:
    if not is_shared(home, domain, page_id):
        return None
    with home.store(domain) as store:
        found = _provenance(store, page_id)
        return found and store.originals.get(found)


def _provenance(store: Store, page_id: str) -> Provenance | None:
    """Only of a page that is read from a whole file, and not from a row or an archive."""
    found = store.originals.provenance(page_id)
    whole = found and found.location == store.origin_of(page_id) and not found.content_type
    return found if whole else None
