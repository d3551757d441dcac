"""The language of each of a build's pages."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from readladder.core.arrays import Array, Arrays, Strings
from readladder.core.page import Page
from readladder.indexer.cache import PageWork
from readladder.indexer.catalog.pages import coded
from readladder.indexer.store.records import Record
from readladder.text.identification import VERSION, language_of
from readladder.text.languages import LANGUAGES


@dataclass(frozen=True)
class PageLanguages:
    arrays: Arrays
    main: str

    @classmethod
    def of(cls, codes: Sequence[str], main: str) -> "PageLanguages":
        return cls(coded("language", [*codes]), main)

    @cached_property
    def codes(self) -> list[str]:
        return [*Strings(self.arrays, "languages")]

    @cached_property
    def others(self) -> list[str]:
        """Those besides the main one whose pages are read by their own rules."""
        return [code for code in self.codes if code != self.main and code in LANGUAGES]

    def of_page(self, number: int) -> str:
        return self.codes[int(self.arrays["language_of"].item(number))]

    def read_as(self, code: str) -> str:
        return code if code in self.others else self.main

    def pages_in(self, *codes: str) -> Array:
        """For each page, whether it is in one of these."""
        return np.array([code in codes for code in self.codes], bool)[self.arrays["language_of"]]

    def counts(self, shown: Array) -> dict[str, int]:
        """How many of the shown pages each language has, the most first."""
        counts = np.bincount(self.arrays["language_of"][shown], minlength=len(self.codes))
        return {self.codes[at]: int(counts[at]) for at in np.argsort(-counts) if counts[at]}


def identifying(main: str) -> PageWork:
    task = partial(_identify_records, main=main)
    return PageWork("languages", f"{VERSION} {main}", "Telling languages apart", task)


def main_language(pages: Iterable[Page]) -> str:
    """That of most of the pages, among those that can be read. English wins a tie."""
    counts = Counter(language_of(page, "en") for page in pages)
    readable = sorted(code for code in counts if code in LANGUAGES)
    return max(["en", *readable], key=counts.__getitem__)


def _identify_records(records: list[Record], main: str) -> list[bytes]:
    return [language_of(record.page(), main).encode() for record in records]
