"""A build's own copy of its pages. Everything else in a build knows a page by its number here.

Pages are numbered in the order of their keys, so the numbers don't depend on the order in which
pages were added, and the first n of them are a fair sample.
"""

import json
import os
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from zlib import crc32

import numpy as np

from readladder.core.arrays import Array, Arrays, Strings, map_arrays, pack_strings, save_arrays
from readladder.core.errors import NotFound
from readladder.core.hosts import host_of
from readladder.core.messages import message
from readladder.core.page import Block, Page
from readladder.indexer.catalog.sections import Section, sections_of
from readladder.indexer.store.records import Record, blocks_as_json


class _Bodies:
    """Each section's blocks as JSON, with a comma after each block.

    They are read, not mapped: a server would come to hold all their text.
    """

    def __init__(self, path: Path, bounds: Array) -> None:
        self._file = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)
        self._bounds = bounds.data
        self._seeking = threading.Lock()

    def listed(self, first: int, stop: int) -> str:
        """The blocks of a run of sections, as a JSON list."""
        return f"[{self._read(self._bounds[first], self._bounds[stop])[:-1]}]"

    def sizes(self, firsts: Array, stops: Array) -> Array:
        bounds = np.asarray(self._bounds)
        return np.asarray(bounds[stops] - bounds[firsts])

    def _read(self, start: int, end: int) -> str:
        if sys.platform != "win32":  # Forked processes share a file's position, so none is used.
            return os.pread(self._file.fileno(), end - start, start).decode()
        with self._seeking:
            self._file.seek(start)
            return self._file.read(end - start).decode()


@dataclass(frozen=True)
class Catalog:
    keys: Array  # uint64, ascending
    digests: Array  # uint64: what an earlier build worked out for a digest still holds
    indexed: Array  # the same for what an index holds, which includes the file's name
    ranks: Array  # 0 for a page that no provider ranked
    source_of: Array  # indexes `sources`
    sources: Strings
    host_of: Array  # indexes `hosts`; a page with no URL has the host ""
    hosts: Strings
    section_bounds: Array  # page n has the sections numbered from [n] up to [n + 1]
    page_of: Array  # for each section
    _heads: Strings
    _sections: Strings
    _bodies: _Bodies
    mask: Array | None = None  # `shown`, if pages have been withdrawn since the build

    @classmethod
    def open(cls, folder: Path) -> "Catalog":
        arrays = map_arrays(folder)
        return cls(
            arrays["keys"], arrays["digests"], arrays["indexed"], arrays["ranks"],
            arrays["source_of"], Strings(arrays, "sources"),
            arrays["host_of"], Strings(arrays, "hosts"), arrays["section_bounds"],
            arrays["page_of"], Strings(arrays, "heads"), Strings(arrays, "sections"),
            _Bodies(folder / "bodies", arrays["bodies_bounds"]),
        )  # fmt: skip

    @cached_property
    def shown(self) -> Array:
        """For each page, whether it may be shown. Any other has no number, and can't be read."""
        return np.ones(len(self), bool) if self.mask is None else self.mask

    @cached_property
    def shown_sources(self) -> list[str]:
        return [self.sources[code] for code in np.unique(self.source_of[self.shown]).tolist()]

    @cached_property
    def folders(self) -> tuple[list[str], Array]:
        """The different folders in pages' paths, and each page's place among them."""
        paths = (Record._make(json.loads(head)).path or "" for head in self._heads)
        names, places = np.unique([path.rpartition("/")[0] for path in paths], return_inverse=True)
        return names.tolist(), places

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, number: int) -> Page:
        return self.record(number).page()

    def __iter__(self) -> Iterator[Page]:
        return map(self.__getitem__, np.flatnonzero(self.shown).tolist())

    def record(self, number: int) -> Record:
        blocks = self._bodies.listed(*self.section_bounds[number : number + 2].tolist())
        return self.head(number)._replace(blocks=blocks)

    def section(self, number: int) -> tuple[Section, tuple[Block, ...]]:
        """A section, by its number in the whole catalog, and its blocks. No other is read."""
        self._check_shown(self.page_of.item(number))
        blocks = json.loads(self._bodies.listed(number, number + 1))
        return Section(*json.loads(self._sections[number])), tuple(map(Block.unpacked, blocks))

    def sizes(self, pages: Array) -> Array:
        """About how many bytes of text each of these pages has."""
        return self._bodies.sizes(self.section_bounds[pages], self.section_bounds[pages + 1])

    def heading(self, section: int) -> str | None:
        return Section(*json.loads(self._sections[section])).heading

    def head(self, number: int) -> Record:
        """A page's record without its blocks."""
        self._check_shown(number)
        return Record._make(json.loads(self._heads[number]))

    def number(self, key: str) -> int | None:
        """The number of the page with this key. Any string may be asked for."""
        number = place_of(key, self.keys)
        return number if number is not None and self.shown[number] else None

    def _check_shown(self, number: int) -> None:
        if self.mask is not None and not self.mask[number]:
            raise NotFound(message("That page is no longer shown: search for another."))


def place_of(key: str, keys: Array) -> int | None:
    """Where a page's key is among these, which ascend."""
    if len(key) != 16 or key.strip("0123456789abcdef"):
        return None
    place = int(keys.searchsorted(wanted := np.uint64(int(key, 16))))
    return place if place < len(keys) and keys[place] == wanted else None


def write_catalog(folder: Path, records: Iterable[Record]) -> Catalog:
    """Lay out records, which come in the order of their keys, without holding their text."""
    folder.mkdir(parents=True)
    heads: list[Record] = []
    bounds, counts, host = [0], [], cache(host_of)
    sections: list[Section] = []
    with (folder / "bodies").open("wb") as bodies:
        for record in records:
            blocks = record.page().blocks
            own = sections_of(blocks)
            for start, end, *_ in own:
                listed = blocks_as_json(blocks[start:end]) if own[1:] else record.blocks
                body = f"{listed[1:-1]}," if end else ""
                bounds.append(bounds[-1] + bodies.write(body.encode()))
            sections += own
            counts.append(len(own))
            heads.append(Record(*record[:-1], ""))
    save_arrays(
        folder,
        {
            "keys": np.array([int(head.key, 16) for head in heads], np.uint64),
            "digests": np.array([int(head.digest, 16) for head in heads], np.uint64),
            "indexed": np.array([*map(_indexed_digest, heads)], np.uint64),
            "ranks": np.array([head.rank or 0 for head in heads], np.int32),
            "section_bounds": np.cumsum([0, *counts]),
            "page_of": np.arange(len(heads), dtype=np.int32).repeat(counts),
            **pack_strings("sections", map(json.dumps, sections)),
            "bodies_bounds": np.array(bounds, np.int64),
            **pack_strings("heads", (json.dumps(head) for head in heads)),
            **coded("source", [head.source for head in heads]),
            **coded("host", [host(url_origin(head.url)) for head in heads]),
        },
    )
    return Catalog.open(folder)


def file_name(path: str | None, title: str) -> str:
    """The name that a page's file is searched by; empty if its title says as much."""
    name = PurePosixPath(path).stem if path else ""
    return "" if name.casefold().replace("_", " ").replace("-", " ") in title.casefold() else name


def _indexed_digest(head: Record) -> int:
    return int(head.digest, 16) ^ crc32(file_name(head.path, head.title).encode(errors="replace"))


def url_origin(url: str | None) -> str:
    """A URL without its path. Many pages share one, and it need be parsed only once."""
    return "/".join(url.split("/", 3)[:3]) if url else ""


def coded(name: str, values: list[str]) -> Arrays:
    """The different values as strings, and each one's place among them."""
    codes = {value: code for code, value in enumerate(sorted(set(values)))}
    return {
        f"{name}_of": np.array([codes[value] for value in values], np.int32),
        **pack_strings(f"{name}s", codes),
    }
