"""What a search looks up besides the index, whichever index the build has."""

from dataclasses import dataclass
from pathlib import Path

from indexer.arrays import map_arrays
from indexer.names import ConceptNames
from ranker.search.vocabulary import Vocabulary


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
