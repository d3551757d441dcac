"""Whoosh segments: indexing a batch of pages, and joining the batches into one index.

Pages are analysed before Whoosh sees them, so the joined index's schema needs nothing from
readladder, and `whoosh.index.open_dir` opens it anywhere.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from whoosh.analysis import SpaceSeparatedTokenizer
from whoosh.codec.whoosh3 import W3Codec
from whoosh.fields import TEXT, Schema
from whoosh.filedb.filestore import FileStorage
from whoosh.formats import Positions

from readladder.indexer.index.term_vectors import TermVectors, Zone
from readladder.indexer.store.records import Record

Posting = tuple[str, int, float, bytes]  # a word, its frequency and weight, and its positions


class Written(NamedTuple):
    """A batch's own index, of one segment, on its way from a worker."""

    name: str
    files: dict[str, bytes]  # Each one's name has the index's in it.
    vectors: TermVectors  # as Whoosh returns them


class _Analysed(Positions):  # type: ignore[misc]
    """Whoosh's format for positions, given postings in place of a text to analyse twice."""

    def word_values(self, value: list[Posting], analyzer: Any, **_: Any) -> list[Posting]:
        return value


_ANALYSED = _Analysed()


def write_segment(records: Sequence[Record], language: str) -> Written:
    """Runs in a worker."""
    text = TermVectors.of(map(Record.page, records), range(len(records)), language)
    schema, name = _schema(), uuid4().hex
    for _, field in schema.items():
        field.format = field.vector = _ANALYSED
    with TemporaryDirectory(prefix="readladder-") as folder:
        index = _storage(folder).create_index(schema, name)
        with index.writer(codec=_codec()) as writer:
            for start, end in pairwise(text.bounds.tolist()):
                writer.add_document(**_postings(text, slice(start, end)))
        with index.reader() as reader:
            vectors = _term_vectors(reader)
        kept = (file for file in Path(folder).iterdir() if file.suffix in (".seg", ".toc"))
        return Written(name, {file.name: file.read_bytes() for file in kept}, vectors)


def join_segments(folder: Path, deleted: Iterable[tuple[str, Iterable[int]]]) -> None:
    """Make one index of those in a folder, given each one's name and its rows to delete."""
    storage, segments = _storage(folder), []
    for name, rows in deleted:
        with storage.open_index(name).reader() as reader:
            segments.append(reader.segment())
        for row in rows:
            segments[-1].delete_document(row)
    # A merge policy returns the segments that the index is to have.
    storage.create_index(_schema()).writer().commit(mergetype=lambda *_: segments)


def _storage(folder: str | Path) -> Any:
    """A mapped file would stay open, and Windows could then not delete its folder."""
    return FileStorage(str(folder), supports_mmap=False)


def _codec() -> Any:
    """Quick to write. Without its blocks' lengths, Whoosh scores the same and skips fewer."""
    codec = W3Codec(blocklimit=1024, compression=1)
    codec.length_stats = False
    return codec


def _schema() -> Any:
    return Schema(**{x.name.lower(): TEXT(SpaceSeparatedTokenizer(), vector=True) for x in Zone})


def _postings(text: TermVectors, slots: slice) -> dict[str, list[Posting]]:
    """One page's, for each field. The fields share one run of positions, which gaps take up too."""
    places: list[defaultdict[int, list[int]]] = [defaultdict(list) for _ in Zone]
    zoned = zip(text.zones[slots].tolist(), text.words[slots].tolist(), strict=True)
    for position, (zone, word) in enumerate(zoned):
        places[zone][word].append(position)
    return {
        zone.name.lower(): [
            (text.vocabulary[word], len(own), len(own), _encoded(*own))
            for word, own in places[zone].items()
            if word
        ]
        for zone in Zone
    }


def _term_vectors(reader: Any) -> TermVectors:
    rows = range(reader.doc_count_all())
    entries: list[int] = []  # the row, the zone and the frequency of each word of each vector
    words: list[str] = []
    positions: list[int] = []
    for row, zone in product(rows, Zone):
        if reader.has_vector(row, field := zone.name.lower()):
            for word, value in reader.vector(row, field).all_items():
                places = _decoded(value)
                entries += row, zone, len(places)
                words.append(word)
                positions += places
    row_of, zone_of, counts = np.array(entries, np.int32).reshape(-1, 3).T
    return TermVectors.from_columns(rows, row_of, zone_of, words, counts, np.array(positions, int))


# Most words stand once in a page, so the same few lists of positions come again and again.
@lru_cache(1 << 12)
def _encoded(*positions: int) -> bytes:
    return bytes(_ANALYSED.encode(positions))


_decoded = lru_cache(1 << 12)(_ANALYSED.decode_positions)
