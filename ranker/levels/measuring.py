"""What a build measures of each page's text."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from readladder.core.arrays import Array
from readladder.core.method_names import FROM_FLESCH
from readladder.core.page import Page
from readladder.indexer.cache import PageWork
from readladder.indexer.store.records import Record
from readladder.ranker.levels.sections import section_offsets
from readladder.ranker.models.fingerprints import fingerprint
from readladder.ranker.models.interface import LanguageModel, model_for, shipped_digest
from readladder.text.identification import read_as

_VERSION = 2  # of `section_offsets`, `fingerprint` and `read_as`; a model has its own
_HEAD = np.dtype([("start", "<f4"), ("marks", "<i8")])  # A page's offsets follow it.


class Measures(NamedTuple):
    start: Array  # each page's language level
    marks: Array  # each page's `fingerprint`, as a number
    offsets: Array  # how much harder than its page each section is

    @classmethod
    def joined(cls, results: Sequence[bytes]) -> "Measures":
        """From what `measuring` gave for each page."""
        heads = np.frombuffer(b"".join(each[: _HEAD.itemsize] for each in results), _HEAD)
        offsets = np.frombuffer(b"".join(each[_HEAD.itemsize :] for each in results), "<f4")
        return cls(heads["start"], heads["marks"], offsets)


def measure(pages: Sequence[Page], model: LanguageModel, method: str = "default") -> Array:
    """The language levels from which a method starts. Nothing else needs the pages' text."""
    if method in FROM_FLESCH:
        from readladder.ranker.levels.published import flesch_levels  # Workers do without SciPy.

        return flesch_levels(pages, model.language).astype(np.float32)
    return model.measure(pages)[:, 0].astype(np.float32)


def measuring(model: LanguageModel, method: str) -> PageWork:
    version = f"{_VERSION} {model.language} {model.fingerprint} {shipped_digest()} {method}"
    task = partial(_measure_records, model=model, method=method)
    return PageWork("measures", version, "Rating pages", task)


def _measure_records(records: list[Record], model: LanguageModel, method: str) -> list[bytes]:
    pages = [record.page() for record in records]
    languages, results = [read_as(page, model.language) for page in pages], [b""] * len(pages)
    for language in set(languages):
        rate = partial(measure, model=model_for(language, model), method=method)
        own = [at for at, each in enumerate(languages) if each == language]
        for at, start in zip(own, rate([pages[at] for at in own]), strict=True):
            head = np.array((start, int(fingerprint(pages[at]), 16)), _HEAD)
            results[at] = head.tobytes() + section_offsets(pages[at], rate).astype("<f4").tobytes()
    return results
