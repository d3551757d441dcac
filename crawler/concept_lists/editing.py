"""Concept lists that a program gives, and adding or removing concepts and aliases singly."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from readladder.core.concept import Concept
from readladder.core.errors import BadInput, NotFound, OverLimit
from readladder.core.settings import ReadingSettings
from readladder.crawler.concept_lists.reader import LONGEST_TERM, read_concepts
from readladder.text.characters import tidy


def list_of(given: Iterable[str | Concept], settings: ReadingSettings) -> tuple[Concept, ...]:
    """A program's list, tidied and checked. A repeated name counts once, with all its aliases."""
    merged: dict[str, Concept] = {}
    for each in given:
        new = _tidied(each if isinstance(each, Concept) else Concept(each))
        old = merged.get(key := new.name.casefold(), new)
        merged[key] = Concept(old.name, tuple(dict.fromkeys(old.aliases + new.aliases)))
        _check_length(len(merged), settings.max_concepts)
    return tuple(merged.values())


def concepts_from(
    given: Path | Sequence[Concept] | None, settings: ReadingSettings
) -> Sequence[Concept]:
    return read_concepts(given, settings) if isinstance(given, Path) else given or ()


def edited(
    concepts: Sequence[Concept], add: Iterable[Concept], remove: Iterable[Concept], most: int
) -> list[Concept]:
    """With these concepts or aliases added, and those concepts, or just their aliases, removed."""
    concepts = list(concepts)
    for concept in remove:
        _remove(concepts, _tidied(concept))
    for concept in add:
        _add(concepts, _tidied(concept))
    _check_length(len(concepts), most)
    return concepts


def _check_length(length: int, most: int) -> None:
    if length > most:
        raise OverLimit(f"A list holds {most:,} concepts at most: raise reading.max_concepts.")


def _tidied(concept: Concept) -> Concept:
    name, *aliases = names = [tidy(name) for name in concept.names]
    for each in names:
        if not any(map(str.isalnum, each)) or len(each) > LONGEST_TERM:
            raise BadInput(
                f"{each[:80]!r} can't name a concept: give 1 to {LONGEST_TERM} characters."
            )
    return Concept(name, tuple(aliases))


def _place(concepts: list[Concept], name: str) -> int | None:
    """Of the concept with this name or alias."""
    key = name.casefold()
    places = (n for n, each in enumerate(concepts) if key in map(str.casefold, each.names))
    return next(places, None)


def _add(concepts: list[Concept], new: Concept) -> None:
    if (place := _place(concepts, new.name)) is None:
        place = len(concepts)
        concepts.append(Concept(new.name))
    for alias in new.aliases:
        own = concepts[place]
        if (owner := _place(concepts, alias)) is None:
            concepts[place] = Concept(own.name, (*own.aliases, alias))
        elif owner != place:
            raise BadInput(
                f"{alias!r} already names {concepts[owner].name!r}: remove it there first."
            )


def _remove(concepts: list[Concept], old: Concept) -> None:
    """A name that is only an alias takes the alias away, and leaves its concept."""
    if (place := _place(concepts, old.name)) is None:
        raise NotFound(f"There is no concept {old.name!r}: check its spelling.")
    own = concepts[place]
    if not old.aliases and old.name.casefold() == own.name.casefold():
        del concepts[place]
        return
    dropped = {alias.casefold() for alias in old.aliases or [old.name]}
    if unknown := dropped.difference(map(str.casefold, own.aliases)):
        raise NotFound(f"{own.name!r} has no alias {min(unknown)!r}: check its spelling.")
    kept = tuple(alias for alias in own.aliases if alias.casefold() not in dropped)
    concepts[place] = Concept(own.name, kept)
