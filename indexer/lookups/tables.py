"""What a search looks up besides the index, whichever index the build has."""

from dataclasses import dataclass
from pathlib import Path

from readladder.core.arrays import map_arrays
from readladder.indexer.concepts.names import ConceptNames
from readladder.indexer.lookups.vocabulary import Vocabulary


@dataclass(frozen=True)
class Lookups:
    names: ConceptNames
    vocabulary: Vocabulary

    @classmethod
    def open(cls, folder: Path, language: str) -> "Lookups":
        return cls(
            ConceptNames(map_arrays(folder / "names"), language),
            Vocabulary(map_arrays(folder / "vocabulary"), language),
        )
