"""Which stored pages a build holds: all but the blocked, the hidden and the duplicates.

This is decided anew for each build, so it never depends on the order in which pages came, and a
duplicate comes back if the page that stood for it goes.
"""

from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, map_arrays, save_arrays
from readladder.core.hosts import host_of, within
from readladder.core.tasks import Progress, batched, streamed
from readladder.indexer.catalog.duplicates import copies_of, originals, sketch, stacked
from readladder.indexer.store.database import Store
from readladder.indexer.store.records import Record

_BATCH = 200  # pages a task


@dataclass(frozen=True)
class Selection:
    ids: list[str]  # in the order of their keys
    duplicates: dict[str, str]  # the id of each duplicate, and of the page that stands for it


def select_pages(
    store: Store, folder: Path, previous: Path | None, executor: Executor, progress: Progress
) -> Selection:
    blocked = store.blocked_hosts()
    heads = [h for h in store.page_heads() if not (blocked and within(host_of(h.url), blocked))]
    sketches = _sketches(store, heads, previous, executor, progress)
    digests = np.array([int(head.digest, 16) for head in heads], np.uint64)
    save_arrays(folder, {"digests": digests, "sketches": sketches})
    if not heads:
        return Selection([], {})

    stand_ins = [heads[n].id for n in originals(sketches, _preference(heads, store))]
    pairs = [(head.id, stand_in) for head, stand_in in zip(heads, stand_ins, strict=True)]
    # Hiding a page hides its copies too, or one of them would take its place.
    hidden = set(store.hidden())
    for gone in store.detached.with_sketch():
        if gone.sketch and gone.marks.hidden:
            hidden.update(heads[n].id for n in copies_of(bytes.fromhex(gone.sketch), sketches))
    hidden |= {stand_in for page, stand_in in pairs if page in hidden}
    shown = [(page, stand_in) for page, stand_in in pairs if stand_in not in hidden]
    return Selection(
        ids=[page for page, stand_in in shown if page == stand_in],
        duplicates={page: stand_in for page, stand_in in shown if page != stand_in},
    )


def _preference(heads: list[Record], store: Store) -> Array:
    """Among copies, keep the one that is pinned, then the best ranked, then the fullest."""
    pinned = store.pins("page")
    merits = [(h.id not in pinned, h.rank is None, h.rank, -h.words, h.id) for h in heads]
    return np.argsort(sorted(range(len(heads)), key=merits.__getitem__))


def _sketches(
    store: Store, heads: list[Record], previous: Path | None, executor: Executor, progress: Progress
) -> Array:
    known: dict[int, bytes] = {}
    if previous:
        arrays = map_arrays(previous)
        known = dict(zip(arrays["digests"].tolist(), map(bytes, arrays["sketches"]), strict=True))
    new = [head.id for head in heads if int(head.digest, 16) not in known]
    done = 0
    for batch, future in streamed(executor, _sketch_all, batched(store.page_records(new), _BATCH)):
        known.update(zip((int(each.digest, 16) for each in batch), future.result(), strict=True))
        done += len(batch)
        progress("Comparing pages", done, len(new))
    return stacked(known[int(head.digest, 16)] for head in heads)


def _sketch_all(records: list[Record]) -> list[bytes]:
    return [sketch(record.page()) for record in records]
