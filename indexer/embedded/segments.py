"""Whoosh segments: writing one from a batch of pages, and reading its term vectors back.

This goes through Whoosh's codec, below `add_document`, which would analyse each page twice and sort
postings one tuple at a time. The files are ordinary ones: `whoosh.index.open_dir` reads them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from whoosh.analysis import SpaceSeparatedTokenizer
from whoosh.codec.whoosh3 import W3Codec, W3Segment
from whoosh.fields import TEXT, Schema
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC

from indexer.catalog import Record
from indexer.vectors import TermVectors, Zone

_INDEX = "MAIN"  # Whoosh's default name for an index
_FIELDS = {zone: zone.name.lower() for zone in sorted(Zone, key=lambda zone: zone.name)}

Posting = tuple[int, int, bytes, int]  # row, frequency, encoded positions, the field's length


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
        vectors = TermVectors.from_positions(_term_vectors(storage, segment))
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
    analyzer = SpaceSeparatedTokenizer()
    return Schema(**{name: TEXT(analyzer, vector=True) for name in _FIELDS.values()})


def _write(storage: Any, segment: Any, analysed: TermVectors) -> None:
    schema = _schema()
    encode = cache(schema["text"].format.encode)  # most words stand once, at a small position
    postings: dict[Zone, dict[str, list[Posting]]] = {zone: defaultdict(list) for zone in _FIELDS}

    pages = segment.codec().per_document_writer(storage, segment)
    for row, zones in enumerate(_positions(analysed)):
        pages.start_doc(row)
        for zone, words in zones.items():
            name, inverted = _FIELDS[zone], postings[zone]
            length = sum(map(len, words.values()))
            vector = [(word, len(at), encode(tuple(at))) for word, at in sorted(words.items())]
            for word, frequency, positions in vector:
                inverted[word].append((row, frequency, positions, length))
            pages.add_field(name, schema[name], None, length)
            pages.add_vector_items(name, schema[name], vector)
        pages.finish_doc()
    pages.close()

    terms = segment.codec().field_writer(storage, segment)
    for zone, name in _FIELDS.items():
        terms.start_field(name, schema[name])
        for word, found in sorted(postings[zone].items()):
            terms.start_term(word.encode())
            for posting in found:
                terms.add(*posting)
            terms.finish_term()
        terms.finish_field()
    terms.close()


def _positions(vectors: TermVectors) -> Iterator[dict[Zone, dict[str, list[int]]]]:
    """For each page, by zone, where each word stands."""
    vocabulary = vectors.vocabulary
    for start, end in pairwise(vectors.bounds.tolist()):
        words, zones = vectors.words[start:end], vectors.zones[start:end]
        page = {}
        for zone in _FIELDS:
            slots = np.flatnonzero((zones == zone) & (words != 0))
            positions = defaultdict(list)
            for position, word in zip(slots.tolist(), words[slots].tolist(), strict=True):
                positions[vocabulary[word]].append(position)
            page[zone] = dict(positions)
        yield page


def _term_vectors(storage: Any, segment: Any) -> Iterator[tuple[int, list[Any]]]:
    layout = _schema()["text"].vector
    decode = cache(layout.decode_positions)
    reader = segment.codec().per_document_reader(storage, segment)
    try:
        for row in range(segment.doc_count_all()):
            entries = []
            for zone, name in _FIELDS.items():
                if reader.has_vector(row, name):
                    vector = reader.vector(row, name, layout).all_items()
                    entries += [(zone, word, decode(positions)) for word, positions in vector]
            yield row, entries
    finally:
        reader.close()
