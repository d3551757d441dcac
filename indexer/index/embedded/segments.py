"""Whoosh segments: indexing a batch of pages, and joining the batches into one index.

Pages are analysed before Whoosh sees them, so the schema needs nothing from readladder, and
`whoosh.index.open_dir` opens the index anywhere.
"""

import pickle
from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from whoosh.analysis import SpaceSeparatedTokenizer, StopFilter
from whoosh.fields import TEXT, Schema
from whoosh.filedb.filestore import FileStorage
from whoosh.index import create_in

from readladder.indexer.index.term_vectors import TermVectors, Zone
from readladder.indexer.store.records import Record

_HOLE = "_"  # takes up a position and is then dropped; no word has this sign


class Written(NamedTuple):
    """A segment on its way from a worker."""

    name: str
    file: bytes
    entry: bytes  # Whoosh's description of the segment, pickled as in its table of contents
    vectors: TermVectors  # as Whoosh returns them


def write_segment(records: Sequence[Record], language: str) -> Written:
    """Runs in a worker. Whoosh unpickles what it reads, so it reads only what it just wrote."""
    text = TermVectors.of(map(Record.page, records), range(len(records)), language)
    spelt = np.array([_HOLE, *text.vocabulary[1:]], object)
    with TemporaryDirectory(prefix="readladder-") as folder:
        # Whoosh's own part of a segment's name repeats if a program has seeded `random`.
        # A mapped file stays open, and Windows could then not delete the folder.
        index = FileStorage(folder, supports_mmap=False).create_index(_schema(), uuid4().hex)
        with index.writer() as writer:
            for start, end in pairwise(text.bounds.tolist()):
                words, zones = text.words[start:end], text.zones[start:end]
                # The fields share one run of positions, so each has holes for the others' words.
                runs = {zone: np.trim_zeros(words * (zones == zone), "b") for zone in Zone}
                writer.add_document(**{z.name.lower(): " ".join(spelt[runs[z]]) for z in Zone})
        with index.reader() as reader:
            entry, vectors = pickle.dumps(reader.segment()), _term_vectors(reader)
        (file,) = Path(folder).glob("*.seg")
        return Written(file.stem, file.read_bytes(), entry, vectors)


def join_segments(folder: Path, entries: Iterable[tuple[bytes, Iterable[int]]]) -> None:
    """Make one index of the segments in a folder, given each one's entry and deleted rows."""
    segments = []
    for entry, deleted in entries:
        segments.append(pickle.loads(entry))
        for row in deleted:
            segments[-1].delete_document(row)
    # A merge policy returns the segments that the index is to have.
    create_in(str(folder), _schema()).writer().commit(mergetype=lambda *_: segments)


def _schema() -> Any:
    analyzer = SpaceSeparatedTokenizer() | StopFilter([_HOLE], minsize=1, renumber=False)
    return Schema(**{zone.name.lower(): TEXT(analyzer, vector=True) for zone in Zone})


def _term_vectors(reader: Any) -> TermVectors:
    rows = range(reader.doc_count_all())
    entries: list[int] = []  # the row, the zone and the frequency of each word of each vector
    words: list[str] = []
    positions: list[int] = []
    for row, zone in product(rows, Zone):
        if reader.has_vector(row, field := zone.name.lower()):
            for word, places in reader.vector_as("positions", row, field):
                entries += row, zone, len(places)
                words.append(word)
                positions += places
    row_of, zone_of, counts = np.array(entries, np.int32).reshape(-1, 3).T
    return TermVectors.from_columns(rows, row_of, zone_of, words, counts, np.array(positions, int))
