"""What a build measures of each page's text. Only pages that the last build lacks are measured."""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array, map_arrays, pack_json, save_arrays, unpack_json
from readladder.core.tasks import Progress, batched, streamed
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.store.records import Record
from readladder.ranker.levels.methods import measure
from readladder.ranker.levels.sections import section_offsets
from readladder.ranker.models.fingerprints import fingerprint
from readladder.ranker.models.interface import LanguageModel

_BATCH = 128  # pages a task


class Measures(NamedTuple):
    start: Array  # each page's language level
    marks: Array  # each page's `mark`, as a number
    offsets: Array  # how much harder than its page each section is


def measure_pages(
    folder: Path,
    previous: Path | None,
    catalog: Catalog,
    model: LanguageModel,
    method: str,
    executor: Executor,
    progress: Progress,
) -> Measures:
    """The measures, which are also kept in `folder`. `previous` is that of the last build."""
    fingerprint, bounds = [model.fingerprint, method], catalog.section_bounds
    found = Measures(
        np.full(len(catalog), np.nan, np.float32),
        np.zeros(len(catalog), np.int64),
        np.zeros(bounds[-1], np.float32),
    )

    def fill(pages: Array, measures: Measures) -> None:
        found.start[pages], found.marks[pages] = measures.start, measures.marks
        found.offsets[_sections(bounds, pages)] = measures.offsets

    wanted, done = np.arange(len(catalog)), 0
    old = map_arrays(previous) if previous else None
    if old and unpack_json(old["fingerprint"]) == fingerprint:
        known, order = np.isin(catalog.digests, old["digests"]), old["digests"].argsort()
        at = order[old["digests"][order].searchsorted(catalog.digests[known])]
        offsets = old["offsets"][_sections(old["section_bounds"], at)]
        fill(wanted[known], Measures(old["start"][at], old["marks"][at], offsets))
        wanted = wanted[~known]
    task = partial(_measure_records, model=model, method=method)
    batches = batched(map(catalog.record, wanted.tolist()), _BATCH)
    for records, future in streamed(executor, task, batches):
        fill(wanted[done : done + len(records)], future.result())
        progress("Rating pages", done := done + len(records), len(wanted))
    kept = {"fingerprint": pack_json(fingerprint), "digests": catalog.digests}
    save_arrays(folder, {**kept, "section_bounds": bounds, **found._asdict()})
    return found


def _measure_records(records: list[Record], model: LanguageModel, method: str) -> Measures:
    pages = [record.page() for record in records]
    rate = partial(measure, model=model, method=method)
    marks = np.array([int(fingerprint(page), 16) for page in pages])
    return Measures(rate(pages), marks, np.concatenate([section_offsets(p, rate) for p in pages]))


def _sections(bounds: Array, pages: Array) -> Array:
    """The numbers of these pages' sections, end to end."""
    sizes = bounds[pages + 1] - bounds[pages]
    return np.asarray(np.repeat(bounds[pages + 1] - sizes.cumsum(), sizes) + np.arange(sizes.sum()))
