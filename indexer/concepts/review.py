"""The operator's review of a domain's concepts, which holds whatever the pages come to teach."""

from collections.abc import Iterable, Mapping, Sequence

from readladder.core.concept import Concept
from readladder.text.words import name_key


def reviewed(
    concepts: Sequence[Concept], struck: Iterable[str], merged: Mapping[str, str], language: str
) -> list[Concept]:
    """Without the `struck`, and with each key of `merged` as another name of its value."""
    names = [[*each.names] for each in concepts]
    owners = {name_key(name, language): own for own in reversed(names) for name in own}

    def owner(name: str) -> list[str]:
        return owners.get(name_key(name, language), [])

    for name, into in merged.items():
        moved, kept = owner(name), owner(into)
        if kept and moved is not kept:
            kept += moved or [name]
            owners |= {name_key(each, language): kept for each in (name, *moved)}
            moved.clear()
    for name in struck:
        owner(name).clear()
    return [Concept(own[0], tuple(own[1:])) for own in names if own]
