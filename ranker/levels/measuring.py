"""The language levels of a build's pages. Only those that the last build lacks are measured."""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, map_arrays, pack_json, save_arrays, unpack_json
from readladder.core.tasks import Progress, batched, streamed
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.store.records import Record
from readladder.ranker.levels.methods import measure
from readladder.ranker.models.interface import LanguageModel

_BATCH = 128  # pages a task


def measure_pages(
    folder: Path,
    previous: Path | None,
    catalog: Catalog,
    model: LanguageModel,
    method: str,
    executor: Executor,
    progress: Progress,
) -> Array:
    """Each page's language level, also kept in `folder`. `previous` is that of the last build."""
    fingerprint = [model.fingerprint, method]
    start, known = _measured_before(previous, fingerprint, catalog.digests)
    wanted, done = np.flatnonzero(~known).tolist(), 0
    task = partial(_measure_records, model=model, method=method)
    for records, future in streamed(executor, task, batched(map(catalog.record, wanted), _BATCH)):
        start[wanted[done : done + len(records)]] = future.result()
        progress("Rating pages", done := done + len(records), len(wanted))
    kept = {"fingerprint": pack_json(fingerprint), "digests": catalog.digests, "start": start}
    save_arrays(folder, kept)
    return start


def _measure_records(records: list[Record], model: LanguageModel, method: str) -> Array:
    return measure([record.page() for record in records], model, method)


def _measured_before(
    previous: Path | None, fingerprint: list[str], digests: Array
) -> tuple[Array, Array]:
    """What the last build measured of these pages in the same way, and which pages those are."""
    start, known = np.full(len(digests), np.nan, np.float32), np.zeros(len(digests), bool)
    if previous is not None:
        old = map_arrays(previous)
        if unpack_json(old["fingerprint"]) == fingerprint:
            known = np.isin(digests, old["digests"])
            order = old["digests"].argsort()
            start[known] = old["start"][order[old["digests"][order].searchsorted(digests[known])]]
    return start, known
