"""What a search looks up besides the index, whichever index the build has."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from readladder.core.arrays import map_arrays, save_arrays
from readladder.core.concept import Concept
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.index.term_vectors import TermVectors
from readladder.indexer.lookups.completions import Completions
from readladder.indexer.lookups.names import ConceptNames
from readladder.indexer.lookups.spellings import Spellings
from readladder.indexer.lookups.titles import Titles
from readladder.indexer.lookups.vocabulary import Vocabulary, word_counts

if TYPE_CHECKING:  # It brings SciPy, which a search does without.
    from readladder.indexer.concepts.mentions import Mentions


@dataclass(frozen=True)
class Lookups:
    matcher: ConceptMatcher
    names: ConceptNames
    vocabulary: Vocabulary
    spellings: Spellings
    titles: Titles
    completions: Completions

    @classmethod
    def open(cls, folder: Path, by_step: Path, language: str) -> "Lookups":
        """`by_step` has what `pages_by_step` gave."""
        return cls(
            ConceptMatcher(map_arrays(folder / "matcher"), language),
            ConceptNames(map_arrays(folder / "names"), language),
            Vocabulary(map_arrays(folder / "vocabulary"), language),
            Spellings(map_arrays(folder / "spellings"), language),
            Titles(map_arrays(folder / "titles"), language),
            Completions(map_arrays(folder / "completions") | map_arrays(by_step), language),
        )


def write_lookups(
    folder: Path,
    catalog: Catalog,
    vectors: Sequence[TermVectors],
    concepts: Sequence[Concept],
    matcher: ConceptMatcher,
    mentions: "Mentions",
) -> None:
    from readladder.indexer.lookups.offers import offers

    language = matcher.language
    titles = [catalog.head(number).title for number in range(len(catalog))]
    sections = (batch.sectioned(catalog.section_bounds) for batch in vectors)
    save_arrays(folder / "matcher", matcher.arrays)
    save_arrays(folder / "names", ConceptNames.of(concepts, language).arrays)
    counts = word_counts(vectors)
    save_arrays(folder / "vocabulary", Vocabulary.of(counts, sections, language).arrays)
    save_arrays(folder / "spellings", Spellings.of(counts, language).arrays)
    save_arrays(folder / "titles", Titles.of(titles, language).arrays)
    save_arrays(folder / "completions", offers(concepts, mentions, titles, vectors, language))
