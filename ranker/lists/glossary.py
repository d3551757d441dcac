"""The glossary of a sheet."""

from collections import Counter
from collections.abc import Container, Iterable

from readladder.core.page import Block
from readladder.core.scale import HARDEST, step
from readladder.ranker.answers.definitions import definition_near
from readladder.ranker.build import Build
from readladder.ranker.results import GlossaryEntry

_MOST = 20
_KNOWN = 2  # levels below the easiest text, from where a concept needs no entry


def glossary_of(
    build: Build, blocks: Iterable[Block], levels: list[float], left_out: Container[str]
) -> list[GlossaryEntry]:
    """The concepts that texts at these levels use most, of those defined within their reach."""
    spans = build.lookups.matcher.spans
    uses = Counter(concept for block in blocks for _, _, concept in spans(block.text))
    level, hardest = min(levels, default=None), step(max(levels, default=HARDEST)) + 1
    entries: list[GlossaryEntry] = []
    for number, _ in uses.most_common():
        if len(entries) == _MOST:
            break
        if level and build.levels.of_concepts[number] <= level - _KNOWN:
            continue
        if found := definition_near(build, number, level, hardest):
            name = build.graph.summary(number).concept
            entries.append(GlossaryEntry(name, found.sentence, found.page))
    kept = (entry for entry in entries if entry.concept not in left_out)
    return sorted(kept, key=lambda entry: entry.concept.casefold())
