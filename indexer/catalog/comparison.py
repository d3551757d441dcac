"""Every stored page's signature and standing: what a selection is made from."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cache

import numpy as np

from readladder.core.arrays import Array, Arrays, pack_strings
from readladder.core.hosts import host_of
from readladder.core.tasks import Progress
from readladder.indexer.cache import Cache, PageWork, signed_digest
from readladder.indexer.catalog.pages import coded, url_origin
from readladder.indexer.identity.signatures import HASHED, copy_keys, hashed, joined, signed
from readladder.indexer.identity.sketches import alike_pairs, sketches_from
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import Record, is_crawled

_VERSIONS = 0.6  # the resemblance from which two texts are reported as versions of one


def _hash_all(records: list[Record]) -> list[bytes]:
    return [hashed(record.page()) for record in records]


HASHING = PageWork("hashes", "4", "Comparing pages", _hash_all)


def hashed_pages(
    store: Store, digests: dict[str, str], results: Cache, executor: Executor, progress: Progress
) -> Array:
    """A `HASHED` row for each of these pages, which are given by id with their digests."""
    ids, keys = list(digests), [*map(signed_digest, digests.values())]
    rows = results.results(
        HASHING, keys, lambda at: store.page_records(ids[n] for n in at), executor, progress
    )
    return np.frombuffer(b"".join(rows), HASHED)


def compare_pages(store: Store, results: Cache, executor: Executor, progress: Progress) -> Arrays:
    """Arrays with a row for each page, in the order of the keys. `Selection` says what they are."""
    pages, host = store.standings(), cache(host_of)
    rows = hashed_pages(store, {x.id: x.digest for x in pages}, results, executor, progress)
    results.shelf(HASHING.stage, HASHING.version).keep_only(rows["digest"].view(np.int64).tolist())
    documents = defaultdict(list)
    for row in sorted((n for n, x in enumerate(pages) if x.part > 0), key=lambda n: pages[n].part):
        documents[pages[row].id.rpartition("#")[0]].append(row)
    firsts = np.arange(len(pages))
    for parts in documents.values():
        firsts[parts] = parts[0]
    crawled = np.array([is_crawled(each.origin) for each in pages], bool)
    merits = [(each.rank is None, each.rank, -each.words, each.id) for each in pages]
    signatures = signed(rows, (each.id for each in pages), documents.values(), crawled)
    return {
        "keys": np.array([int(each.key, 16) for each in pages], np.uint64),
        "identities": np.array([int(each.identity, 16) for each in pages], np.uint64),
        "signatures": signatures,
        "firsts": firsts,
        "merits": np.argsort(sorted(range(len(pages)), key=merits.__getitem__)),
        "alike": _alike(rows, [*documents.values()], signatures),
        **pack_strings("ids", (each.id for each in pages)),
        **coded("host", [host(url_origin(each.url)) for each in pages]),
    }


def _alike(rows: Array, documents: Sequence[list[int]], signatures: Array) -> Array:
    """Pairs of texts that nearly agree, one at least being the operator's own.

    A text is a page's row or, for a whole document, the complement of its first part's row.
    """
    if (crawled := signatures["crawled"]).all():
        return np.empty((0, 2), np.intp)
    texts = np.concatenate([rows, *(joined(rows[parts]) for parts in documents)])
    firsts = np.array([parts[0] for parts in documents], np.intp)
    names, crawled = np.r_[np.arange(len(rows)), ~firsts], np.r_[crawled, crawled[firsts]]
    # Copies of one text count as one, or each would be nearest to another of them.
    keys = np.r_[copy_keys(signatures)[:, 0], texts["wording"][len(rows) :, 0]]
    _, distinct = np.unique(keys, return_index=True)
    sketches = sketches_from(texts["least"][distinct], texts["naming"][distinct])
    pairs = distinct[alike_pairs(sketches, _VERSIONS)]
    return np.asarray(names[pairs[~crawled[pairs].all(axis=1)]])
