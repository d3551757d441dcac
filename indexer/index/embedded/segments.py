"""Whoosh segments: writing one from a batch of pages, and reading its term vectors back.

This goes through Whoosh's codec, below `add_document`, which would analyse each page twice and
handle postings one at a time. The files are ordinary ones: `whoosh.index.open_dir` reads them.
"""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from whoosh.analysis import SpaceSeparatedTokenizer
from whoosh.codec.whoosh3 import W3Codec, W3PostingsWriter, W3Segment
from whoosh.fields import FieldType, Schema
from whoosh.filedb.filestore import FileStorage
from whoosh.formats import Positions
from whoosh.index import TOC

from readladder.core.arrays import Array
from readladder.indexer.catalog.pages import Record
from readladder.indexer.index.embedded.postings import run_starts
from readladder.indexer.index.term_vectors import TermVectors, Zone

_INDEX = "MAIN"  # Whoosh's default name for an index
_FIELDS = {zone: zone.name.lower() for zone in sorted(Zone, key=lambda zone: zone.name)}

Posting = tuple[int, int, bytes, int]  # row, frequency, encoded positions, the field's length


class PackedPositions(Positions):  # type: ignore[misc]
    """Positions as four bytes each, where Whoosh's own format has a pickle for each posting."""

    def encode(self, positions: Sequence[int]) -> bytes:
        return array("I", positions).tobytes()

    def decode_positions(self, packed: bytes) -> Sequence[int]:
        return array("I", packed)

    def decode_frequency(self, packed: bytes) -> int:
        return len(packed) // 4


class _OneBlock(W3PostingsWriter):  # type: ignore[misc]
    """Writes a list of postings as one block. A segment is too small for skipping to pay."""

    def __init__(self, file: Any, byteids: bool) -> None:
        # Most lists are short, and zlib takes longer to start than they take to write.
        super().__init__(file, blocklimit=None, byteids=byteids, compression=int(byteids))
        self._pending: list[tuple[Any, ...]] = []

    def add_posting(self, *posting: Any) -> None:
        self._pending.append(posting)

    def finish_postings(self) -> Any:
        self._ids, frequencies, self._values, *lengths = zip(*self._pending, strict=True)
        self._pending.clear()
        self._weights, self._maxweight = array("f", frequencies), max(frequencies)
        if lengths:  # a term vector has none
            self._minlength, self._maxlength = min(*lengths), max(*lengths)
        return super().finish_postings()


class _Codec(W3Codec):  # type: ignore[misc]
    def postings_writer(self, dbfile: Any, byteids: bool = False) -> Any:
        return _OneBlock(dbfile, byteids)


class Written(NamedTuple):
    """A segment on its way from a worker."""

    name: str
    file: bytes
    lengths: dict[str, int]  # the words in each field
    vectors: TermVectors  # as Whoosh returns them


class Listed(NamedTuple):
    """A segment as the index's table of contents has it."""

    name: str
    lengths: dict[str, int]
    rows: int
    deleted: set[int]


def file_name(segment: str) -> str:
    return f"{_INDEX}_{segment}.seg"


def write_segment(records: Sequence[Record], language: str) -> Written:
    """Runs in a worker. Whoosh unpickles what it reads, so it reads only what it just wrote."""
    analysed = TermVectors.of(map(Record.page, records), range(len(records)), language)
    segment = W3Segment(W3Codec(), _INDEX, len(records), uuid4().hex)
    with TemporaryDirectory(prefix="readladder-") as folder:
        storage = FileStorage(folder, supports_mmap=False)
        _write(storage, segment, analysed)
        vectors = _term_vectors(storage, segment)
        segment.create_compound_file(storage)
        file = Path(folder, file_name(segment.segid)).read_bytes()
    return Written(segment.segid, file, dict(segment._fieldlengths), vectors)


def write_contents(folder: Path, listed: Sequence[Listed]) -> None:
    """Make one Whoosh index of the segments in a folder."""
    segments = []
    for name, lengths, rows, deleted in listed:
        segment = W3Segment(W3Codec(), _INDEX, rows, name, deleted or None)
        segment.compound, segment._fieldlengths = True, lengths
        segments.append(segment)
    TOC(_schema(), segments, 0).write(FileStorage(str(folder)), _INDEX)


def _schema() -> Any:
    field = FieldType(PackedPositions(), SpaceSeparatedTokenizer(), scorable=True, vector=True)
    return Schema(**dict.fromkeys(_FIELDS.values(), field))


def _write(storage: Any, segment: Any, analysed: TermVectors) -> None:
    field = _schema()["text"]
    postings: dict[Zone, dict[str, list[Posting]]] = {zone: defaultdict(list) for zone in _FIELDS}

    pages = _Codec().per_document_writer(storage, segment)
    for row, (start, end) in enumerate(pairwise(analysed.bounds.tolist())):
        words, zones = analysed.words[start:end], analysed.zones[start:end]
        pages.start_doc(row)
        for zone, name in _FIELDS.items():
            slots = np.flatnonzero((zones == zone.value) & (words != 0))
            if length := len(slots):
                vector, inverted = _vector(analysed.vocabulary, words, slots), postings[zone]
                for word, frequency, positions in vector:
                    inverted[word].append((row, frequency, positions, length))
                pages.add_field(name, field, None, length)
                pages.add_vector_items(name, field, vector)
        pages.finish_doc()
    pages.close()

    terms = _Codec().field_writer(storage, segment)
    for zone, name in _FIELDS.items():
        terms.start_field(name, field)
        for word, found in sorted(postings[zone].items()):
            terms.start_term(word.encode())
            for posting in found:
                terms.add(*posting)
            terms.finish_term()
        terms.finish_field()
    terms.close()


def _vector(vocabulary: Sequence[str], words: Array, slots: Array) -> list[tuple[str, int, bytes]]:
    """The words in these slots, in alphabetical order, each with its frequency and positions."""
    slots = slots[words[slots].argsort(kind="stable")]
    packed, grouped = slots.astype(np.uintc).tobytes(), words[slots]
    starts = run_starts(grouped)
    stretches = pairwise([*starts.tolist(), len(slots)])
    return sorted(
        (vocabulary[word], end - start, packed[4 * start : 4 * end])
        for word, (start, end) in zip(grouped[starts].tolist(), stretches, strict=True)
    )


def _term_vectors(storage: Any, segment: Any) -> TermVectors:
    layout, rows = PackedPositions(), segment.doc_count_all()
    words: list[str] = []
    packed: list[bytes] = []
    vectors = []  # each one's row, zone and number of words
    with closing(segment.codec().per_document_reader(storage, segment)) as reader:
        for row, (zone, name) in product(range(rows), _FIELDS.items()):
            if reader.has_vector(row, name):
                block = reader.vector(row, name, layout)
                block._read_ids()
                block._read_values()
                words += block._ids
                packed += block._values
                vectors.append((row, zone, len(block._ids)))

    of_vectors = np.array(vectors, np.int32).reshape(-1, 3)
    row_of, zone_of, _ = of_vectors.repeat(of_vectors[:, 2], axis=0).T
    frequencies = np.fromiter(map(len, packed), np.intp) // 4
    positions = np.frombuffer(b"".join(packed), np.uintc)
    return TermVectors.from_columns(range(rows), row_of, zone_of, words, frequencies, positions)
