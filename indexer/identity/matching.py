"""The matcher: which of the texts that have come are the pages that have gone.

A page's *identity* outlasts its id and its edits. Pins, given levels, hides and reading lists refer
to it. Where the evidence is too weak to say that a newcomer *is* the old page, it may still inherit
that one's corrections. A list never follows such a guess, and a hide always does.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import PurePath

import numpy as np

from readladder.core.arrays import Array
from readladder.indexer.identity.signatures import marked_apart
from readladder.indexer.identity.sketches import near_copies, resemblance

EDITED = 1 / 3  # the resemblance of two texts of one length that share half of their runs


@dataclass(frozen=True)
class Departure:
    """A text that has left its id."""

    identity: str
    id: str
    source: str
    signature: Array
    recent: bool = True  # It left in the change that is being settled.
    revised: bool = False  # Its id has an edited text now.
    successors: Sequence[str] = ()  # the ids that its address leads to, or that have its parts
    watched: bool = True  # A pin, a hide or a list refers to it.


@dataclass(frozen=True)
class Arrival:
    """A text that has come to an id, or one that was there already and may be a copy."""

    id: str
    source: str
    signature: Array
    named: bool = False  # The operator gave it this id, so it is no address that was rewritten.
    new: bool = True
    watched: bool = False  # Then it keeps the identity that it has.


class Inherits(Enum):
    IDENTITY = auto()
    CORRECTIONS = auto()
    HIDE = auto()


@dataclass(frozen=True)
class Match:
    departure: Departure
    arrival: Arrival
    inherits: Inherits


def match(gone: Sequence[Departure], come: Sequence[Arrival]) -> list[Match]:
    """`gone` has the latest first. No identity passes to two pages, and no page takes two."""
    found: list[Match] = []
    given: set[str] = set()
    taken: set[str] = set()
    for departure, arrival, inherits in _evidence(gone, come, given, taken):
        if inherits is Inherits.IDENTITY:
            if departure.identity in given or arrival.id in taken or arrival.watched:
                inherits = Inherits.CORRECTIONS
            else:
                given.add(departure.identity)
                taken.add(arrival.id)
        found.append(Match(departure, arrival, inherits))
    return found


def _evidence(
    gone: Sequence[Departure], come: Sequence[Arrival], given: set[str], taken: set[str]
) -> Iterator[tuple[Departure, Arrival, Inherits]]:
    """The strongest first. `given` and `taken` grow as identities pass."""
    by_id, by_text = {each.id: each for each in come}, defaultdict(list)
    for each in sorted(come, key=lambda each: not each.new):
        for key in _keys(each.signature):
            by_text[key].append(each)

    # The same text, under its own id if it is there.
    copies = [(old, [*_copies(old, by_text)]) for old in gone]
    for own_id in (True, False):
        for old, found in copies:
            free = (x for x in found if x.id not in taken and (x.id == old.id) == own_id)
            if old.identity not in given and (new := next(free, None)):
                yield old, new, Inherits.IDENTITY

    # The id's last text.
    for old in {each.id: each for each in reversed(gone)}.values():
        if (new := by_id.get(old.id)) and new.new and new.id not in taken:
            back = resemblance(old.signature["sketch"], new.signature["sketch"]) >= EDITED
            if old.revised or back:
                yield old, new, Inherits.IDENTITY
            elif not new.named:
                yield old, new, Inherits.CORRECTIONS

    # An edited text under another id.
    rest = [each for each in come if each.new and each.id not in taken]
    sketches = np.array([each.signature["sketch"] for each in rest])
    lost = [old for old in gone if old.watched and old.identity not in given and rest]
    moves = [
        (alike[at], old, rest[at])
        for old in lost
        for alike in [resemblance(old.signature["sketch"], sketches)]
        for at in np.flatnonzero(alike >= EDITED).tolist()
        if old.recent and _is_move(old, rest[at])
    ]
    for _, old, new in sorted(moves, key=lambda move: -move[0]):
        if old.identity not in given and new.id not in taken:
            yield old, new, Inherits.IDENTITY
    for old in lost:
        for at in np.flatnonzero(near_copies(old.signature["sketch"], sketches)).tolist():
            if old.identity not in given and rest[at].id not in taken:
                yield old, rest[at], Inherits.CORRECTIONS

    for old in gone:
        yield from ((old, by_id[each], Inherits.HIDE) for each in old.successors if each in by_id)


def _copies(old: Departure, by_text: Mapping[int, list[Arrival]]) -> Iterator[Arrival]:
    for key in _keys(old.signature):
        yield from (x for x in by_text.get(key, ()) if not marked_apart(old.signature, x.signature))


def _keys(signature: Array) -> list[int]:
    return [
        *filter(None, dict.fromkeys([int(signature["digest"]), *signature["wording"].tolist()]))
    ]


def _is_move(old: Departure, new: Arrival) -> bool:
    same_name = PurePath(old.id).name == PurePath(new.id).name
    return old.source == new.source or same_name or new.id in old.successors
