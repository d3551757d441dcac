"""The words that a sheet defines: in its glossary, and beside a text that is too hard."""

from collections import Counter
from collections.abc import Container, Sequence

from readladder.core.page import Block
from readladder.core.scale import HARDEST, step
from readladder.ranker.answers.definitions import definition_near
from readladder.ranker.answers.hard_concepts import hard_concepts
from readladder.ranker.build import Build
from readladder.ranker.lists.locating import Text
from readladder.ranker.lists.passages import words_in
from readladder.ranker.results import Definition, GlossaryEntry
from readladder.text.alphabet import alphabetical

_FEWEST, _MOST = 5, 20  # entries that there is room for
_WORDS_AN_ENTRY = 100  # so that the glossary stays well shorter than the reading
_WORDS_A_NOTE = 50  # so that the notes are no taller than the text beside them
_KNOWN = 2  # levels below the easiest text, from where a concept needs no entry


def hard_words(build: Build, text: Text, level: int | None) -> dict[int, GlossaryEntry]:
    """By concept, for a text above its group's level: those it uses and doesn't define."""
    if not (level and text.level and step(text.level) > level):
        return {}
    spans, own = build.lookups.matcher.spans, "\n\n".join(block.text for block in text.blocks)
    used = {concept for x in text.blocks if not x.picture for _, _, concept in spans(x.text)}
    found = [
        (each.number, _entry(each.concept.concept, defined))
        for each in hard_concepts(build, text.place.page, max(level - 1, 1), used)
        if (defined := each.definition) and defined.sentence not in own
    ]
    return dict(found[: _room(text.words // _WORDS_A_NOTE)])


def _entry(concept: str, found: Definition) -> GlossaryEntry:
    """A line from a book's glossary opens with the term, which stands above it here."""
    term, colon, rest = found.sentence.partition(": ")
    is_repeated = colon and term.casefold() == concept.casefold()
    return GlossaryEntry(concept, rest if is_repeated else found.sentence, found.page)


def _room(entries: int) -> int:
    return min(max(entries, _FEWEST), _MOST)


def glossary_of(
    build: Build, blocks: Sequence[Block], levels: list[float], left_out: Container[str]
) -> list[GlossaryEntry]:
    """The concepts that texts at these levels use most, of those defined within their reach."""
    spans = build.lookups.matcher.spans
    uses = Counter(concept for block in blocks for _, _, concept in spans(block.text))
    level, hardest = min(levels, default=None), step(max(levels, default=HARDEST)) + 1
    entries: list[GlossaryEntry] = []
    room = _room(words_in(blocks) // _WORDS_AN_ENTRY)
    for number, _ in uses.most_common():
        if len(entries) == room:
            break
        if level and build.levels.of_concepts[number] <= level - _KNOWN:
            continue
        if found := definition_near(build, number, level, hardest):
            name = build.graph.summary(number).concept
            entries.append(_entry(name, found))
    kept = (entry for entry in entries if entry.concept not in left_out)
    return sorted(kept, key=lambda entry: alphabetical(build.manifest.language)(entry.concept))
