"""Writing a build's lookups."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from readladder.core.arrays import save_arrays
from readladder.indexer.concepts.names import ConceptNames
from readladder.indexer.index.term_vectors import TermVectors, numbering
from readladder.indexer.lookups.vocabulary import Vocabulary
from readladder.text.words import GAP


def write_lookups(folder: Path, vectors: Iterable[TermVectors], names: ConceptNames) -> None:
    save_arrays(folder / "names", names.arrays)
    save_arrays(folder / "vocabulary", Vocabulary.of(_word_counts(vectors), names.language).arrays)


def _word_counts(vectors: Iterable[TermVectors]) -> dict[str, int]:
    vocabulary = numbering(GAP)
    tallies = [
        (
            np.fromiter(map(vocabulary.__getitem__, batch.vocabulary), np.int32),
            np.bincount(batch.words, minlength=len(batch.vocabulary)),
        )
        for batch in vectors
    ]
    totals = np.zeros(len(vocabulary), np.int64)
    for words, counts in tallies:
        totals[words] += counts
    return {
        word: count
        for word, count in zip(vocabulary, totals.tolist(), strict=True)
        if word and count
    }
