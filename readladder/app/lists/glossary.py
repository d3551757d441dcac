"""The glossary of a sheet."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from readladder.core.page import Block
from readladder.ranker.answers.definitions import glossary
from readladder.ranker.build import Build
from readladder.ranker.results import GlossaryEntry

_MOST = 20
_KNOWN = 2  # levels below the reader's, from where a concept needs no entry


def glossary_of(build: Build, blocks: Iterable[Block], level: float | None) -> list[GlossaryEntry]:
    """The concepts that the blocks use most, of those that have a definition, alphabetically."""
    uses = Counter(
        concept for block in blocks for _, _, concept in build.lookups.matcher.spans(block.text)
    )
    entries = (
        entry
        for concept, _ in uses.most_common()
        if not (level and build.levels.of_concepts[concept] <= level - _KNOWN)
        for entry in glossary(build, level, [concept])
    )
    return sorted(islice(entries, _MOST), key=lambda entry: entry.concept.casefold())
