"""The levels of one build. Pages are measured once; the cheap iteration always runs in full."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np

from readladder.core.arrays import Array, map_arrays, pack_json, save_arrays, unpack_json
from readladder.core.concept import Concept
from readladder.core.settings import LevelSettings
from readladder.core.tasks import Progress, batched, streamed
from readladder.indexer.catalog.pages import Catalog, Record
from readladder.indexer.concepts.mentions import Mentions
from readladder.ranker.levels.methods import levels_by, measure
from readladder.ranker.levels.published import SelectionOptions
from readladder.ranker.levels.table import Levels, Pins
from readladder.ranker.models.interface import LanguageModel

_BATCH = 128  # pages a task


def start_rating(
    folder: Path,
    previous: Path | None,
    catalog: Catalog,
    model: LanguageModel,
    settings: LevelSettings,
    executor: Executor,
    progress: Progress,
) -> Callable[[Mentions, Sequence[Concept], Pins], Levels]:
    """Set the workers measuring pages, and return what finishes rating them into `folder`.

    The caller counts concepts meanwhile. `previous` is the same folder of the last build.
    """
    fingerprint = [model.fingerprint, settings.method]
    start, known = _measured_before(previous, fingerprint, catalog.digests)
    wanted = np.flatnonzero(~known).tolist()
    task = partial(_measure_records, model=model, method=settings.method)
    batches = ([catalog.record(number) for number in batch] for batch in batched(wanted, _BATCH))
    measuring = streamed(executor, task, batches)
    first = list(islice(measuring, 1))  # which submits a window of tasks

    def finish(mentions: Mentions, concepts: Sequence[Concept], pins: Pins) -> Levels:
        done = 0
        for records, future in chain(first, measuring):
            start[wanted[done : done + len(records)]] = future.result()
            done += len(records)
            progress("Rating pages", done, len(wanted))
        options = SelectionOptions(settings.share, catalog.ranks)
        levels = levels_by(
            settings.method, start, mentions, concepts, model.language, pins, options
        )
        levels.save(folder)
        save_arrays(
            folder,
            {"fingerprint": pack_json(fingerprint), "digests": catalog.digests, "start": start},
        )
        return Levels.open(folder)

    return finish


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
