"""What a search looks up besides the index, whichever index the build has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from readladder.core.arrays import Array, map_arrays, save_arrays
from readladder.core.concept import Concept
from readladder.indexer.catalog.languages import PageLanguages
from readladder.indexer.catalog.pages import Catalog
from readladder.indexer.concepts.matcher import ConceptMatcher
from readladder.indexer.index.tagging import with_tag
from readladder.indexer.index.term_vectors import TermVectors
from readladder.indexer.lookups.completions import Completions
from readladder.indexer.lookups.names import ConceptNames
from readladder.indexer.lookups.spellings import Spellings
from readladder.indexer.lookups.titles import Titles
from readladder.indexer.lookups.vocabulary import Vocabulary, word_counts

if TYPE_CHECKING:  # It brings SciPy, which a search does without.
    from readladder.indexer.concepts.mentions import Mentions


_OTHERS = "others"  # the folder with a folder for each language but the main one


@dataclass(frozen=True)
class Lookups:
    """Those of one language. Only the main one's have concepts, and `others`."""

    matcher: ConceptMatcher
    names: ConceptNames
    vocabulary: Vocabulary
    spellings: Spellings
    titles: Titles
    completions: Completions
    languages: PageLanguages
    others: Mapping[str, "Lookups"]

    @classmethod
    def open(cls, folder: Path, by_step: Path, language: str) -> "Lookups":
        """`by_step` has what `write_steps` wrote."""
        languages = PageLanguages(map_arrays(folder / "languages"), language)

        def of(code: str) -> "Lookups":
            own, steps = (_place(each, code, languages) for each in (folder, by_step))
            return cls(
                ConceptMatcher(map_arrays(own / "matcher"), code),
                ConceptNames(map_arrays(own / "names"), code),
                Vocabulary(map_arrays(own / "vocabulary"), code),
                Spellings(map_arrays(own / "spellings"), code),
                Titles(map_arrays(own / "titles"), code),
                Completions(map_arrays(own / "completions") | map_arrays(steps), code),
                languages,
                {},
            )

        return replace(of(language), others={code: of(code) for code in languages.others})


def write_lookups(
    folder: Path,
    catalog: Catalog,
    vectors: Sequence[TermVectors],
    concepts: Sequence[Concept],
    matcher: ConceptMatcher,
    mentions: "Mentions",
    languages: PageLanguages,
) -> None:
    from readladder.indexer.concepts.mentions import count_mentions
    from readladder.indexer.lookups.offers import offers

    save_arrays(folder / "languages", languages.arrays)
    for code in languages.main, *languages.others:
        place, own = _place(folder, code, languages), vectors
        if languages.others:
            own = [with_tag(each, code * (code != languages.main)) for each in vectors]
        if code != languages.main:
            concepts, matcher = [], ConceptMatcher.of([], code)
            mentions = count_mentions(own, matcher, len(catalog))
        held = [languages.read_as(languages.of_page(n)) == code for n in range(len(catalog))]
        titles = [catalog.head(n).title if is_held else "" for n, is_held in enumerate(held)]
        sections = (batch.sectioned(catalog.section_bounds) for batch in own)
        size, counts = int(np.diff(catalog.section_bounds) @ held), word_counts(own)
        save_arrays(place / "matcher", matcher.arrays)
        save_arrays(place / "names", ConceptNames.of(concepts, code).arrays)
        save_arrays(place / "vocabulary", Vocabulary.of(counts, sections, code, size).arrays)
        save_arrays(place / "spellings", Spellings.of(counts, code).arrays)
        save_arrays(place / "titles", Titles.of(titles, code).arrays)
        save_arrays(place / "completions", offers(concepts, mentions, titles, own, code))


def write_steps(folder: Path, lookups: Path, steps: Array, language: str) -> None:
    """For each completion among the `lookups`, its pages at each step."""
    from readladder.indexer.lookups.offers import pages_by_step

    languages = PageLanguages(map_arrays(lookups / "languages"), language)
    for code in language, *languages.others:
        offered = map_arrays(_place(lookups, code, languages) / "completions")
        save_arrays(_place(folder, code, languages), pages_by_step(offered, steps))


def _place(folder: Path, code: str, languages: PageLanguages) -> Path:
    return folder if code == languages.main else folder / _OTHERS / code
