"""What a search looks up besides the index, whichever index the build has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from readladder.core.arrays import map_arrays, save_arrays
from readladder.core.concept import Concept
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.index.term_vectors import TermVectors
from readladder.indexer.lookups.names import ConceptNames
from readladder.indexer.lookups.vocabulary import Vocabulary


@dataclass(frozen=True)
class Lookups:
    matcher: ConceptMatcher
    names: ConceptNames
    vocabulary: Vocabulary

    @classmethod
    def open(cls, folder: Path, language: str) -> "Lookups":
        return cls(
            ConceptMatcher(map_arrays(folder / "matcher"), language),
            ConceptNames(map_arrays(folder / "names"), language),
            Vocabulary(map_arrays(folder / "vocabulary"), language),
        )


def write_lookups(
    folder: Path,
    vectors: Iterable[TermVectors],
    concepts: Sequence[Concept],
    matcher: ConceptMatcher,
) -> None:
    counts = Counter[str]()
    for batch in vectors:
        uses = np.bincount(batch.words, minlength=len(batch.vocabulary)).tolist()
        counts.update({w: n for w, n in zip(batch.vocabulary, uses, strict=True) if w and n})
    save_arrays(folder / "matcher", matcher.arrays)
    save_arrays(folder / "names", ConceptNames.of(concepts, matcher.language).arrays)
    save_arrays(folder / "vocabulary", Vocabulary.of(counts, matcher.language).arrays)
