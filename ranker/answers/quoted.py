"""Whether readers are shown a text as a definition or as a passage to judge."""

from readladder.core.scale import STEPS
from readladder.ranker.answers.definitions import definitions_of, quoted
from readladder.ranker.answers.find_level import passages_at
from readladder.ranker.build import Build


def is_quoted(build: Build, text: str) -> bool:
    """Differences in white space don't count."""
    words = text.split()
    # A glossary's entry need not name its term, so the concepts that the text names only go first.
    named = [number for _, _, number in build.lookups.matcher.spans(text)]

    def defines(concept: int) -> bool:
        return any(
            quoted(build, x).sentence.split() == words for x in definitions_of(build, concept)
        )

    return (
        any(map(defines, named))
        or any(each.text.split() == words for step in STEPS for each in passages_at(build, step))
        or any(map(defines, range(len(build.graph))))
    )
