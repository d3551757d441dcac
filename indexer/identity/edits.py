"""What has become of a text, where both it and its successor are at hand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from enum import Enum, auto
from textwrap import shorten

from readladder.core.page import Page
from readladder.indexer.identity.sketches import RUN, words_of

_REVISED, _REWRITTEN = 0.5, 0.3  # shares of their runs; of their words, where the titles are equal
_RECUT = 0.3  # the share of the shorter one's runs by which a new part carries on an old one
_DIFFERENCES, _LONGEST = 3, 120  # that are quoted; characters of each
_COMPARED = 4000  # words on each side, after the opening and the ending that they share


class Edit(Enum):
    REVISED = auto()
    CUT_SHORT = auto()  # as by a paywall, or in a half-copied file
    UNRELATED = auto()


def edit_between(old: Page, new: Page) -> Edit:
    if not _is_revision(old, new):
        return Edit.UNRELATED
    return Edit.CUT_SHORT if len(new.text) < len(old.text) / 3 else Edit.REVISED


def carried_on(old: Sequence[Page], new: Sequence[Page]) -> list[list[str]]:
    """For each old part of a document, the ids of the new parts that have much of its text."""
    runs, holders = [*map(_runs, new)], defaultdict(list)
    for place, own in enumerate(runs):
        for run in own:
            holders[run].append(place)
    found = []
    for own in map(_runs, old):
        shared = Counter(place for run in own for place in holders.get(run, ()))
        places = (at for at, n in shared.items() if n >= _RECUT * min(len(own), len(runs[at])))
        found.append([new[place].id for place in sorted(places)])
    return found


def differences(one: str, other: str) -> tuple[list[str], list[str]]:
    """The first few stretches of words that only the one text has, and that only the other has."""
    a, b = one.split(), other.split()
    for _ in range(2):  # From the start, and then from the end.
        pairs = enumerate(zip(a, b, strict=False))
        same = next((at for at, (x, y) in pairs if x != y), min(len(a), len(b)))
        a, b = a[same:][::-1], b[same:][::-1]
    a, b = a[:_COMPARED], b[:_COMPARED]
    edits = [each for each in SequenceMatcher(None, a, b).get_opcodes() if each[0] != "equal"]
    return _quoted([a[x[1] : x[2]] for x in edits]), _quoted([b[x[3] : x[4]] for x in edits])


def _quoted(stretches: list[list[str]]) -> list[str]:
    first = [*filter(None, stretches)][:_DIFFERENCES]
    return [shorten(" ".join(words), _LONGEST, placeholder="…") for words in first]


def _is_revision(old: Page, new: Page) -> bool:
    """With the same title, or too few words to have runs, a common vocabulary is enough."""
    first, second = _runs(old), _runs(new)
    overlap = len(first & second) / max(1, min(len(first), len(second)))
    if old.digest == new.digest or overlap >= _REVISED:
        return True
    before, after = ({word for word in words_of(page.text) if len(word) > 3} for page in (old, new))
    # A notice of a few words, one of which echoes the title, is no summary of a long page.
    shared = len(before & after) / max(1, min(len(before), len(after)), len(before) / 4)
    if old.title == new.title:
        return shared >= _REWRITTEN
    return max(len(before), len(after)) < 4 * RUN and shared > _REVISED


def _runs(page: Page) -> set[tuple[bytes, ...]]:
    words = words_of(page.text)
    return set(zip(*(words[offset:] for offset in range(RUN)), strict=False))
