"""Labelled JSON Lines: a source of pages whose rows also have a `level`, higher being harder."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from readladder.core.arrays import Array
from readladder.core.errors import BadInput
from readladder.core.page import Page
from readladder.crawler.formats.jsonl import page_of, rows


@dataclass(frozen=True)
class Labelled:
    pages: tuple[Page, ...]
    levels: Array  # NaN for a row with no label
    fields: tuple[Mapping[str, Any], ...]  # each row's fields, but for its text

    def __len__(self) -> int:
        return len(self.pages)

    def __iter__(self) -> Iterator[tuple[Page, float, Mapping[str, Any]]]:
        return zip(self.pages, self.levels.tolist(), self.fields, strict=True)

    def column(self, name: str) -> Array:
        """A field of every row as text, for grouping. It is "" where the row lacks it."""
        values = (row.get(name) for row in self.fields)
        return np.array(["" if value is None else str(value) for value in values], np.str_)

    def labelled(self) -> "Labelled":
        """The rows that have a level."""
        return self.take(~np.isnan(self.levels))

    def take(self, chosen: Array) -> "Labelled":
        """The rows that a mask or an array of numbers picks."""
        numbers = np.arange(len(self))[chosen]
        return Labelled(
            tuple(self.pages[number] for number in numbers),
            self.levels[numbers],
            tuple(self.fields[number] for number in numbers),
        )


def read_labelled(*paths: Path) -> Labelled:
    """The rows of these files, in order. Some rows may lack a level, but not all of a file's."""
    pages: list[Page] = []
    levels: list[float] = []
    fields: list[Mapping[str, Any]] = []
    for path in paths:
        first = len(pages)
        for line, row in rows(path):
            place = f"{path}, line {line}"
            page = page_of(row, place)
            pages.append(replace(page, id=page.digest) if page.id == place else page)
            levels.append(_level(row.get("level"), place))
            fields.append({name: value for name, value in row.items() if name != "text"})
        if all(map(math.isnan, levels[first:])):
            raise BadInput(f'No row of {path} has a "level": add one, a number, higher for harder.')
    return Labelled(tuple(pages), np.array(levels), tuple(fields))


def _level(value: object, place: str) -> float:
    text = "" if value is None else str(value).strip()
    if not text:
        return math.nan
    try:
        level = float(text.replace(",", "."))
    except ValueError:
        level = math.inf
    if math.isinf(level):
        raise BadInput(
            f"{place}: the level {text[:40]!r} is no number; "
            "give one, higher for harder, or leave it out."
        )
    return level
