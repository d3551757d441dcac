"""Replacing a domain's concept list, and saying what that loses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from readladder.app.builds.stages import concepts_in
from readladder.app.intake.changes import ConceptChange
from readladder.app.storage.writer import Writer
from readladder.core.concept import Concept


def compare(before: Sequence[Concept], after: Sequence[Concept]) -> ConceptChange | None:
    """What a new list does to an old one, or None if it loses no concept and no alias."""
    names = {name.casefold() for concept in after for name in concept.names}
    old = (each.aliases if each.name.casefold() in names else [each.name] for each in before)
    lost = tuple(name for name in chain.from_iterable(old) if name.casefold() not in names)
    return ConceptChange(len(before), len(after), lost) if lost else None


def replace_concepts(writer: Writer, concepts: Sequence[Concept]) -> ConceptChange | None:
    listed = writer.store.concepts()
    before = listed or served_concepts(writer)
    writer.store.set_concepts(concepts)
    change = compare(before, concepts)
    return change and replace(change, extracted=not listed)


def served_concepts(writer: Writer) -> list[Concept]:
    """Those of the published build; none if it is missing or can't be read."""
    try:
        return concepts_in(served) if (served := writer.folder.served()) else []
    except (OSError, ValueError, KeyError):
        return []
